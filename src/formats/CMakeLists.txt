rondo_layer(formats USES layout LINKS LZ4::LZ4)
