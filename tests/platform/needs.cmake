target_link_libraries(test_platform PRIVATE SDL3::SDL3)
