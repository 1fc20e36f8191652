rondo_layer(formats USES base LINKS LZ4::LZ4)
if(TARGET rondo_layout)
    target_link_libraries(rondo_formats PUBLIC rondo_layout)
endif()
