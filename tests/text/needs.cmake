# FriBidi is LGPL, so only this test links it.
find_path(FRIBIDI_INCLUDE_DIR fribidi.h PATH_SUFFIXES fribidi REQUIRED)
find_library(FRIBIDI_LIBRARY fribidi REQUIRED)
target_include_directories(test_text SYSTEM PRIVATE "${FRIBIDI_INCLUDE_DIR}")
target_link_libraries(test_text PRIVATE "${FRIBIDI_LIBRARY}")
target_compile_definitions(test_text PRIVATE RONDO_FONT="${RONDO_FONT}")
if(RONDO_INSTALLED_LIBRARIES)
    target_compile_definitions(test_text PRIVATE RONDO_INSTALLED_LIBRARIES)
endif()
