rondo_layer(layout USES base)
