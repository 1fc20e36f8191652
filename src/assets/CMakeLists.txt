rondo_layer(assets USES formats platform LINKS Threads::Threads)
