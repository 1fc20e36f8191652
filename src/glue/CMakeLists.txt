# What is linked into every reloadable game in place of the engine.

file(GLOB public_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/rondo/*.h")
set(api "${PROJECT_BINARY_DIR}/generated/api")
add_custom_command(OUTPUT "${api}/api_table.h" "${api}/api_engine.cpp" "${api}/api_forwarders.cpp"
                   COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/generate_api.py"
                           "${PROJECT_SOURCE_DIR}/include/rondo" "${api}"
                   DEPENDS ${public_headers} "${PROJECT_SOURCE_DIR}/tools/generate_api.py"
                   COMMENT "Generating the table of engine functions" VERBATIM)
add_custom_target(rondo_api_sources DEPENDS "${api}/api_table.h")
add_dependencies(rondo_generated rondo_api_sources)

add_library(rondo_glue STATIC entry.cpp assert_linux.cpp exit_linux.cpp thread_local_linux.cpp
                              "${api}/api_forwarders.cpp")
# Games are built by the user's compiler and with no sanitizer, whatever built the engine.
target_compile_options(rondo_glue PRIVATE -O2 -g0 -fPIC -fvisibility=hidden -fno-sanitize=all)
set_target_properties(rondo_glue PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/rondo")
configure_file(exports.map "${PROJECT_BINARY_DIR}/lib/rondo/exports.map" COPYONLY)

# The engine's end of the table.
add_library(rondo_api STATIC "${api}/api_engine.cpp")
target_link_libraries(rondo_api PUBLIC rondo_sim rondo_render rondo_assets)

foreach(target rondo_glue rondo_api)
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src" "${api}")
    add_dependencies(${target} rondo_api_sources)
endforeach()
