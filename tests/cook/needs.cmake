find_package(meshoptimizer REQUIRED CONFIG)
target_link_libraries(test_cook PRIVATE meshoptimizer::meshoptimizer)
