#include "live/testing/expectation.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/suggestion.h"
#include "layout/value.h"

namespace rondo {
namespace {

using Json = nlohmann::ordered_json;

std::string did_you_mean(const Suggestion& suggestion) {
    return suggestion.best ? "; did you mean " + std::string(suggestion.best) + "?" : "";
}

// The next three follow the state's JSON through its types. A null type is one that is not known, as
// of a block whose elements the game never defines.

const Type* without_optional(const Type* type) {
    while (type && type->kind == TypeKind::Optional) type = alternatives_of(*type)[0].type;
    return type;
}

const Type* element_type(const Type* list) {
    static const Type bit_type = {.kind = TypeKind::Bool};
    list = without_optional(list);
    if (!list) return nullptr;
    if (list->kind == TypeKind::Bitset) return &bit_type;
    return list->reference == Reference::Block ? list->target : list->element;
}

const Type* field_type(const Type* owner, const std::string& name) {
    owner = without_optional(owner);
    if (!owner) return nullptr;
    for (const Field& field : owner->fields) {
        if (field.name[0] && field.name == name) return field.type;
        if (const Type* inner = field.name[0] ? nullptr : field_type(field.type, name)) return inner;
    }
    return nullptr;
}

/// Follows `position.x`, `enemies[2].health` or `enemies.count`. Returns a complaint, or nothing.
std::string follow_path(Json& value, const Type*& type, const std::string& path) {
    static const Type count_type = {.kind = TypeKind::Integer};
    for (size_t start = 0, end = 0; start < path.size(); start = path.find_first_not_of(".[]", end)) {
        end = std::min(path.find_first_of(".[]", start), path.size());
        const std::string step = path.substr(start, end - start);
        size_t index = 0;
        const bool is_index =
            !step.empty() && *std::from_chars(step.c_str(), step.c_str() + step.size(), index).ptr == 0;
        if (value.is_array() && step == "count") {
            value = value.size();
            type = &count_type;
        } else if (value.is_array() && is_index) {
            if (index >= value.size())
                return path + " is out of range: there are " + std::to_string(value.size()) + " elements";
            value = Json(std::move(value[index]));
            type = element_type(type);
        } else if (value.is_object() && value.contains(step)) {
            value = Json(std::move(value[step]));
            type = field_type(type, step);
        } else {
            Suggestion suggestion = {.typed = step.c_str()};
            for (auto field = value.begin(); value.is_object() && field != value.end(); ++field)
                consider(suggestion, field.key().c_str());
            return "the state has no " + path.substr(0, end + (path[end] == ']')) + did_you_mean(suggestion);
        }
    }
    return "";
}

/// The state spells an enum by name where it can, so a number becomes its name.
std::string fit_enumerator(Json& expected, const Type& type) {
    if (expected.is_number_integer()) {
        if (const Enumerator* named = find_enumerator(type, expected.get<uint64_t>())) expected = named->name;
        return "";
    }
    const std::string name = expected.is_string() ? expected.get<std::string>() : expected.dump();
    Suggestion suggestion = {.typed = name.c_str()};
    for (const Enumerator& enumerator : type.enumerators) {
        if (enumerator.name == name) return "";
        consider(suggestion, enumerator.name);
    }
    return name + " is not an enumerator of " + type.name + did_you_mean(suggestion);
}

bool names_every_field(const Json& expected, const Type& type) {
    return std::all_of(type.fields.begin(), type.fields.end(), [&](const Field& field) {
        return field.name[0] ? expected.contains(field.name) : names_every_field(expected, *field.type);
    });
}

std::string fit_to_type(Json& expected, const Type* type);

std::string demand(const Json& expected, bool fits, const char* what) {
    return fits ? "" : expected.dump() + " is not " + what;
}

std::string fit_list(Json& expected, const Type& type) {
    if (!expected.is_array()) return demand(expected, false, "a list");
    for (Json& element : expected) {
        if (std::string complaint = fit_to_type(element, element_type(&type)); !complaint.empty()) return complaint;
    }
    return "";
}

std::string fit_object(Json& expected, const Type& type) {
    if (!expected.is_object()) return demand(expected, false, "an object");
    for (auto field = expected.begin(); field != expected.end(); ++field) {
        const Type* its_type = field_type(&type, field.key());
        if (!its_type) return std::string(type.name) + " has no field " + field.key();
        if (std::string complaint = fit_to_type(*field, its_type); !complaint.empty()) return complaint;
    }
    if (type.kind == TypeKind::Variant) return demand(expected, expected.size() == 1, "one alternative");
    return demand(expected, names_every_field(expected, type), "the whole object; name every field");
}

/// Complains of a value that the type can never have, with which `!=` would hold whatever the game did.
std::string fit_to_type(Json& expected, const Type* type) {
    if (!type) return "";
    const TypeKind kind = type->kind;
    const bool is_block = type->reference == Reference::Block;
    if (expected.is_null() && (kind == TypeKind::Float || is_pointer(kind) || is_choice(kind) || is_block)) return "";
    if (kind == TypeKind::Optional) return fit_to_type(expected, without_optional(type));
    if (kind == TypeKind::Enum) return fit_enumerator(expected, *type);
    if (kind == TypeKind::Bool) return demand(expected, expected.is_boolean(), "true or false");
    if (is_whole_number(kind) || kind == TypeKind::Float) return demand(expected, expected.is_number(), "a number");
    // A `char[N]` that holds no text shows as a list, and a block that was shown already as its handle.
    if (expected.is_array() && (kind == TypeKind::PlainArray || is_block)) return fit_list(expected, *type);
    if (is_pointer(kind) || is_inline_text(*type) || kind == TypeKind::Opaque)
        return demand(expected, expected.is_string(), "text");
    return is_sequence(kind) || kind == TypeKind::Bitset ? fit_list(expected, *type) : fit_object(expected, *type);
}

/// Negative, zero or positive. Floats that differ in their last few digits count as equal.
int compare_numbers(const Json& actual, const Json& expected, double tolerance) {
    const double difference = actual.get<double>() - expected.get<double>();
    if (tolerance < 0 && !actual.is_number_float() && !expected.is_number_float())
        return actual < expected ? -1 : actual != expected;
    if (tolerance < 0) tolerance = expected == 0 ? 1e-6 : 1e-5 * std::abs(expected.get<double>());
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

Verdict check_value(const std::string& state, const Type& type, const ScriptCheck& check) {
    const Type* actual_type = &type;
    Json actual = Json::parse(state);
    if (std::string complaint = follow_path(actual, actual_type, check.path); !complaint.empty())
        return {"", complaint};

    Verdict verdict = {actual.dump(), ""};
    const std::string fact = std::string(check.path) + " is " + verdict.actual;
    if (!*check.expected)
        return {verdict.actual, fact + ", and the line expects nothing yet; run with --bless to take it"};
    // An enumerator may be written bare.
    Json expected = Json::parse(check.expected, nullptr, false);
    if (expected.is_discarded()) {
        const std::string_view word = check.expected;
        if (!std::all_of(word.begin(), word.end(), [](unsigned char c) { return std::isalnum(c) || c == '_'; }))
            return {verdict.actual, fact + ", and " + check.expected + " is not a value; write it as JSON"};
        expected = word;
    }
    if (const std::string complaint = fit_to_type(expected, actual_type); !complaint.empty())
        return {verdict.actual, fact + ", and " + complaint};
    if (!holds(actual, check.relation, expected, check.tolerance)) {
        const std::string relation = check.relation;
        verdict.complaint = fact + ", but should be " + (relation == "==" ? "" : relation + " ") + check.expected;
    }
    return verdict;
}

}  // namespace rondo
