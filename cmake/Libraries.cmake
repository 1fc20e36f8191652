# The pinned libraries, which tools/pinned builds once for all checkouts.

if(NOT RONDO_INSTALLED_LIBRARIES)
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/tools/pinned" sdl3 freetype lz4
                    OUTPUT_VARIABLE prefixes OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" prefixes "${prefixes}")
    list(PREPEND CMAKE_PREFIX_PATH ${prefixes})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tools/pinned)
    # A new pin has a new folder, so where the last search ended must not be remembered.
    foreach(found SDL3_DIR FREETYPE_INCLUDE_DIR_ft2build FREETYPE_INCLUDE_DIR_freetype2 FREETYPE_LIBRARY_RELEASE
                  LZ4_INCLUDE_DIR LZ4_LIBRARY)
        unset(${found} CACHE)
    endforeach()
endif()

find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(SDL3 3.2 REQUIRED CONFIG)
find_package(Freetype REQUIRED)

find_path(LZ4_INCLUDE_DIR lz4.h REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
add_library(LZ4::LZ4 UNKNOWN IMPORTED)
set_target_properties(LZ4::LZ4 PROPERTIES IMPORTED_LOCATION "${LZ4_LIBRARY}"
                                          INTERFACE_INCLUDE_DIRECTORIES "${LZ4_INCLUDE_DIR}")
