# rondo_embed(TARGET NAME FILE)
#
# Adds the content of FILE to TARGET, whose code declares it as `extern const Bytes NAME;`.
function(rondo_embed target name file)
    set(script "${PROJECT_SOURCE_DIR}/tools/embed_file.py")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    add_custom_command(OUTPUT "${output}" COMMAND Python3::Interpreter "${script}" "${file}" "${output}"
                       DEPENDS "${script}" "${file}" VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
