#include "live/testing/expectation.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/suggestion.h"

namespace rondo {
namespace {

using Json = nlohmann::ordered_json;

/// Follows `position.x`, `enemies[2].health` or `enemies.count`. Returns a complaint, or nothing.
std::string follow_path(Json& value, const std::string& path) {
    for (size_t start = 0, end = 0; start < path.size(); start = path.find_first_not_of(".[]", end)) {
        end = std::min(path.find_first_of(".[]", start), path.size());
        const std::string step = path.substr(start, end - start);
        size_t index = 0;
        const bool is_index =
            !step.empty() && *std::from_chars(step.c_str(), step.c_str() + step.size(), index).ptr == 0;
        if (value.is_array() && step == "count") {
            value = value.size();
        } else if (value.is_array() && is_index) {
            if (index >= value.size())
                return path + " is out of range: there are " + std::to_string(value.size()) + " elements";
            value = Json(std::move(value[index]));
        } else if (value.is_object() && value.contains(step)) {
            value = Json(std::move(value[step]));
        } else {
            Suggestion suggestion = {.typed = step.c_str()};
            for (auto field = value.begin(); value.is_object() && field != value.end(); ++field)
                consider(suggestion, field.key().c_str());
            return "the state has no " + path.substr(0, end) +
                   (suggestion.best ? "; did you mean " + std::string(suggestion.best) + "?" : "");
        }
    }
    return "";
}

/// Negative, zero or positive. Floats that differ in their last few digits count as equal.
int compare_numbers(const Json& actual, const Json& expected, double tolerance) {
    const double difference = actual.get<double>() - expected.get<double>();
    if (tolerance < 0 && !actual.is_number_float() && !expected.is_number_float())
        return actual < expected ? -1 : actual != expected;
    if (tolerance < 0) tolerance = 1e-4 * std::max(1.0, std::abs(expected.get<double>()));
    return std::abs(difference) <= tolerance ? 0 : difference < 0 ? -1 : 1;
}

bool is_equal(const Json& actual, const Json& expected, double tolerance) {
    if (actual.is_number() && expected.is_number()) return compare_numbers(actual, expected, tolerance) == 0;
    if (!actual.is_structured() || actual.type() != expected.type() || actual.size() != expected.size())
        return actual == expected;
    size_t index = 0;
    for (auto part = actual.begin(); part != actual.end(); ++part, ++index) {
        if (actual.is_object() && !expected.contains(part.key())) return false;
        if (!is_equal(*part, actual.is_object() ? expected[part.key()] : expected[index], tolerance)) return false;
    }
    return true;
}

bool holds(const Json& actual, const std::string& relation, const Json& expected, double tolerance) {
    if (relation == "==" || relation == "!=") return is_equal(actual, expected, tolerance) == (relation == "==");
    if (!actual.is_number() || !expected.is_number()) return false;
    const int order = compare_numbers(actual, expected, std::max(tolerance, 0.0));
    return order == 0 ? relation.ends_with('=') : (order < 0) == relation.starts_with('<');
}

}  // namespace

Verdict check_value(const std::string& state, const ScriptCheck& check) {
    Json actual = Json::parse(state);
    if (std::string complaint = follow_path(actual, check.path); !complaint.empty()) return {"", complaint};

    Verdict verdict = {actual.dump(), ""};
    const std::string fact = std::string(check.path) + " is " + verdict.actual;
    if (!*check.expected)
        return {verdict.actual, fact + ", and the line expects nothing yet; run with --bless to take it"};
    // An enumerator may be written bare.
    Json expected = Json::parse(check.expected, nullptr, false);
    if (expected.is_discarded()) expected = check.expected;
    if (!holds(actual, check.relation, expected, check.tolerance)) {
        const std::string relation = check.relation;
        verdict.complaint = fact + ", but should be " + (relation == "==" ? "" : relation + " ") + check.expected;
    }
    return verdict;
}

}  // namespace rondo
