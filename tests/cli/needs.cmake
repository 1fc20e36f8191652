add_dependencies(test_cli rondo)
target_compile_definitions(test_cli PRIVATE RONDO_CMAKE="${CMAKE_COMMAND}")
