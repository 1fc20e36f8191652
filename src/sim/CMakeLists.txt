rondo_layer(sim USES formats layout)
