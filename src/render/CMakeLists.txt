include("${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake")

rondo_layer(render USES assets text gpu)
rondo_shader(rondo_render quad_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/quad.glsl")
rondo_shader(rondo_render edged_quad_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/quad.glsl" EDGES)
rondo_shader(rondo_render mesh_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/mesh.glsl")
rondo_shader(rondo_render cut_out_mesh_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/mesh.glsl" CUT_OUT)
