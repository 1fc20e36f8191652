# These tests read the layouts of their own types from the test program.
target_link_libraries(test_layout PRIVATE rondo_compile)
target_compile_options(test_layout PRIVATE -g2 "$<$<CXX_COMPILER_ID:Clang>:-fstandalone-debug>"
                                           "$<$<CXX_COMPILER_ID:GNU>:-fno-lifetime-dse>")
