include("${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake")
rondo_shader(test_gpu strip_shader "${CMAKE_CURRENT_LIST_DIR}/strip.glsl")
