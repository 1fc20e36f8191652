// Clean-up written beside the set-up.
#pragma once

#include <rondo/core.h>

/// Runs the statement when the scope ends, latest first: `RONDO_DEFER(fclose(file));`
#define RONDO_DEFER(...) const ::rondo::detail::Deferred RONDO_JOIN(deferred_, __COUNTER__)([&] { __VA_ARGS__; })

namespace rondo::detail {

template <class Function>
struct Deferred {
    Function function;

    explicit Deferred(Function to_run) : function(to_run) {}
    Deferred(const Deferred&) = delete;
    ~Deferred() { function(); }
};

}  // namespace rondo::detail
