#include "compile/debug_info/unsafe_calls.h"

#include <algorithm>

namespace rondo {
namespace {

struct MathsFunction {
    std::string_view name;
    const char* replacement;
};

}  // namespace

static constexpr std::string_view random_functions[] = {
    "rand",      "srand",     "rand_r",  "random",  "srandom", "random_r",   "drand48",        "erand48",
    "lrand48",   "nrand48",   "mrand48", "jrand48", "srand48", "arc4random", "arc4random_buf", "arc4random_uniform",
    "getrandom", "getentropy"};

static constexpr std::string_view clock_functions[] = {"time",         "clock", "clock_gettime", "gettimeofday",
                                                       "timespec_get", "times", "ftime"};

static constexpr std::string_view standard_clocks[] = {"system_clock", "steady_clock"};

// Square roots, rounding and remainders are exact, and so the same everywhere.
static constexpr MathsFunction maths_functions[] = {
    {"sin", "sine"},         {"cos", "cosine"},       {"tan", "tangent"},      {"sincos", "sine and cosine"},
    {"asin", "arc_sine"},    {"acos", "arc_cosine"},  {"atan", "arc_tangent"}, {"atan2", "arc_tangent"},
    {"sinh", "exponential"}, {"cosh", "exponential"}, {"tanh", "exponential"}, {"asinh", "logarithm"},
    {"acosh", "logarithm"},  {"atanh", "logarithm"},  {"exp", "exponential"},  {"expm1", "exponential"},
    {"exp2", "raise_to"},    {"exp10", "raise_to"},   {"log", "logarithm"},    {"log1p", "logarithm"},
    {"log2", "logarithm"},   {"log10", "logarithm"},  {"pow", "raise_to"},     {"cbrt", "raise_to"},
    {"hypot", "length"}};

static UnsafeCall random_call(std::string_view name) {
    return {std::string(name),
            "is outside the world, so rewind and replay cannot repeat it; use random_range or random_int"};
}

static UnsafeCall clock_call(std::string_view name) {
    return {std::string(name),
            "reads a clock, which rewind and replay cannot repeat; use elapsed_seconds or tick_count"};
}

std::optional<UnsafeCall> find_unsafe_call(std::string_view symbol) {
    const auto is_in = [&](const auto& names) { return std::ranges::find(names, symbol) != std::end(names); };
    if (is_in(random_functions)) return random_call(symbol);
    if (is_in(clock_functions)) return clock_call(symbol);

    // A mangled name spells each of its parts after that part's length.
    const auto has = [&](std::string_view part) { return symbol.find(part) != std::string_view::npos; };
    if (symbol.starts_with("_ZNSt")) {
        if (has("13random_device") && (has("_M_getval") || has("clEv"))) return random_call("std::random_device");
        for (const std::string_view clock : standard_clocks) {
            if (has(clock) && has("3now")) return clock_call("std::chrono::" + std::string(clock));
        }
    }

    for (const MathsFunction& function : maths_functions) {
        if (!symbol.starts_with(function.name)) continue;
        const std::string_view precision = symbol.substr(function.name.size());
        if (!precision.empty() && precision != "f" && precision != "l") continue;
        // g++ merges a sine and a cosine of one angle into this.
        const std::string name = function.name == "sincos" ? "sin or cos" : std::string(symbol);
        return UnsafeCall{name,
                          std::string("gives different bits on different platforms, so replays can diverge; use ") +
                              function.replacement + " from Rondo"};
    }
    return {};
}

}  // namespace rondo
