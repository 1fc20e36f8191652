// An exception that nobody caught, as a terminate handler finds it.
#pragma once

#include "base/error.h"

namespace rondo {

/// Gives its type and its message, and disposes of it while the code that threw it is still loaded.
Error describe_uncaught_exception();

}  // namespace rondo
