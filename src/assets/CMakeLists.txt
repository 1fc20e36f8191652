rondo_layer(assets USES formats platform)
