# Builds a pinned library that is a few source files, for tools/pinned. Its arguments are:
#
#   NAME      makes libNAME.a
#   SOURCES   from the top of the library's folder, ROOT
#   HEADERS   a pattern for the public headers, which are installed in include/NAME
#   FLAGS     for the compiler
cmake_minimum_required(VERSION 3.20)
project(${NAME} C CXX)

list(TRANSFORM SOURCES PREPEND "${ROOT}/")
file(GLOB headers "${ROOT}/${HEADERS}")
add_library(${NAME} STATIC ${SOURCES})
target_include_directories(${NAME} PRIVATE "${ROOT}/Headers" "${ROOT}/Source")
target_compile_options(${NAME} PRIVATE ${FLAGS} -DNDEBUG -ffunction-sections -fdata-sections
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>")
install(TARGETS ${NAME})
install(FILES ${headers} DESTINATION include/${NAME})
