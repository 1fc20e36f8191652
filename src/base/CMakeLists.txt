find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

rondo_layer(base LINKS Threads::Threads)
target_include_directories(rondo_base SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
