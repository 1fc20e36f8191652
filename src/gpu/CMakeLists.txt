# Only the header is needed: the functions are looked up while running.
find_path(GL_INCLUDE_DIR GL/glcorearb.h REQUIRED)

rondo_layer(gpu USES base)
target_include_directories(rondo_gpu SYSTEM PRIVATE "${GL_INCLUDE_DIR}")
