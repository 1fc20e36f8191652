find_package(TinyGLTF REQUIRED CONFIG)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(meshoptimizer REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(pugixml REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_library(FLAC_LIBRARY FLAC REQUIRED)
find_library(MPG123_LIBRARY mpg123 REQUIRED)
find_library(SNDFILE_LIBRARY sndfile REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

rondo_layer(cook TOOL USES formats platform
            LINKS Freetype::Freetype meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json pugixml::pugixml
                  Threads::Threads TinyGLTF::TinyGLTF ZLIB::ZLIB ${FLAC_LIBRARY} ${MPG123_LIBRARY}
                  ${SNDFILE_LIBRARY} ${STB_LIBRARY} ${ZSTD_LIBRARY})
target_link_libraries(rondo_cook PRIVATE JPEG::JPEG PNG::PNG)
# g++ 12 takes the alternatives that a moved std::variant does not hold for uninitialised.
target_compile_options(rondo_cook PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
