rondo_layer(platform USES base LINKS SDL3::SDL3 ${CMAKE_DL_LIBS})
