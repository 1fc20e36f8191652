include("${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake")

rondo_layer(render USES sim assets text gpu)
rondo_shader(rondo_render quad_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/quad.glsl")
rondo_shader(rondo_render edged_quad_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/quad.glsl" EDGES)
rondo_shader(rondo_render mesh_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/mesh.glsl")
rondo_shader(rondo_render hooked_mesh_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/mesh.glsl" HOOKED)
rondo_shader(rondo_render post_process_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/post_process.glsl")
rondo_shader(rondo_render picture_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/picture.glsl")
rondo_shader(rondo_render sky_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/sky.glsl")
rondo_shader(rondo_render line_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/line.glsl")
rondo_shader(rondo_render particle_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/particle.glsl")
rondo_shader(rondo_render tile_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/tile.glsl")
rondo_shader(rondo_render map_picture_shader "${CMAKE_CURRENT_SOURCE_DIR}/shaders/tile.glsl" PICTURE)

# What these include.
file(GLOB parts shaders/mesh_*.glsl shaders/hook.glsl)
foreach(name mesh hooked_mesh post_process)
    add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/generated/rondo_render/shaders/${name}_shader.h"
                       APPEND DEPENDS ${parts})
endforeach()
