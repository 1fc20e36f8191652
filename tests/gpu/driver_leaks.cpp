// Closing a window unloads Mesa, and what Mesa meant to keep then looks leaked, with no stack to suppress it
// by. The code under test takes nothing from the heap, so the leak check has nothing else to find.
extern "C" [[gnu::weak]] const char* __lsan_default_options() { return "detect_leaks=0"; }
