target_sources(test_render PRIVATE "${CMAKE_CURRENT_LIST_DIR}/../gpu/driver_leaks.cpp")
