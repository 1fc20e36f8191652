find_package(TinyGLTF REQUIRED CONFIG)
find_library(STB_LIBRARY stb REQUIRED)
rondo_layer(cook TOOL USES formats platform LINKS TinyGLTF::TinyGLTF ${STB_LIBRARY} Threads::Threads)
