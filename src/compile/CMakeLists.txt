find_path(DWARF_INCLUDE_DIR libdwarf.h PATH_SUFFIXES libdwarf libdwarf-0 libdwarf-2 REQUIRED)
find_library(DWARF_LIBRARY dwarf REQUIRED)

rondo_layer(compile TOOL USES platform formats layout LINKS "${DWARF_LIBRARY}")
target_include_directories(rondo_compile SYSTEM PRIVATE "${DWARF_INCLUDE_DIR}")
