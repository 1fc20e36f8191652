rondo_layer(platform USES formats LINKS SDL3::SDL3 Threads::Threads ${CMAKE_DL_LIBS})
