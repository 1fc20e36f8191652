rondo_layer(sim USES assets formats layout text)
