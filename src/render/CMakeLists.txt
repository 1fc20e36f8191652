include("${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake")

rondo_layer(render USES sim assets text gpu)
rondo_shader(rondo_render quad_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/quad.glsl")
rondo_shader(rondo_render edged_quad_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/quad.glsl" EDGES)
rondo_shader(rondo_render mesh_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/mesh.glsl")
rondo_shader(rondo_render sky_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/sky.glsl")
rondo_shader(rondo_render line_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/line.glsl")

# What mesh.glsl includes.
file(GLOB mesh_parts shaders/mesh_*.glsl)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/generated/rondo_render/shaders/mesh_shader.h"
                   APPEND DEPENDS ${mesh_parts})
