find_program(RONDO_GLSLANG NAMES glslang glslangValidator REQUIRED)
find_program(RONDO_SPIRV_CROSS spirv-cross REQUIRED)

# rondo_shader(TARGET NAME FILE [DEFINE...])
#
# Lets TARGET include "shaders/NAME.h", which defines NAME: the GLSL of FILE, translated for every back end.
function(rondo_shader target name file)
    set(script "${PROJECT_SOURCE_DIR}/tools/translate_shader.py")
    set(folder "${PROJECT_BINARY_DIR}/generated/${target}")
    list(TRANSFORM ARGN PREPEND --define= OUTPUT_VARIABLE defines)
    add_custom_command(OUTPUT "${folder}/shaders/${name}.h"
                       COMMAND Python3::Interpreter "${script}" "${file}" "${folder}/shaders/${name}.h" ${defines}
                               --glslang "${RONDO_GLSLANG}" --spirv-cross "${RONDO_SPIRV_CROSS}"
                       DEPENDS "${script}" "${file}" VERBATIM)
    target_sources(${target} PRIVATE "${folder}/shaders/${name}.h")
    add_custom_target(${target}_${name} DEPENDS "${folder}/shaders/${name}.h")
    add_dependencies(${target} ${target}_${name})
    add_dependencies(rondo_generated ${target}_${name})
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
