#include "live/guard/uncaught.h"

#include <cxxabi.h>
#include <rondo/defer.h>

#include <cstdlib>
#include <exception>
#include <typeinfo>

namespace rondo {

Error describe_uncaught_exception() {
    Error cause;
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (!type) {
        fail(cause, "std::terminate was called");
        return cause;
    }
    char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    RONDO_DEFER(std::free(name));
    fail(cause, "uncaught exception of type %s", name ? name : type->name());
    try {
        throw;
    } catch (const std::exception& exception) {
        fail(cause, "%s: %s", cause.message, exception.what());
    } catch (const char* text) {
        fail(cause, "%s: %s", cause.message, text);
    } catch (...) {
        // Its type is all there is to tell.
    }
    // The runtime counts an exception as caught before it calls the handler.
    abi::__cxa_end_catch();
    return cause;
}

}  // namespace rondo
