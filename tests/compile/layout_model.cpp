#include "compile/layout_model.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rondo::test::model {

static bool is_number(const Type& type) { return type.kind <= Kind::Enum; }
static bool is_text(const Type& type) { return type.kind == Kind::Chars || type.kind == Kind::String; }
static bool is_list(const Type& type) { return type.kind == Kind::Plain || type.kind == Kind::Array; }

Value default_value(const Type& type) {
    if (type.initialiser) return *type.initialiser;
    Value value;
    if (type.kind == Kind::Plain) value.parts.assign(type.capacity, default_value(type.parts[0]));
    if (type.kind == Kind::Struct) std::ranges::transform(type.parts, std::back_inserter(value.parts), default_value);
    return value;
}

static const std::string* name_of(const Type& type, long double number) {
    for (const auto& [name, value] : type.enumerators) {
        if (value == number) return &name;
    }
    return nullptr;
}

static std::optional<int> number_of(const Type& type, const std::string& wanted) {
    for (const auto& [name, value] : type.enumerators) {
        if (name == wanted) return value;
    }
    return {};
}

static long double convert(const Type& from, long double number, const Type& to, const std::string& path) {
    if (to.kind == Kind::Bool) return number != 0;
    if (to.kind == Kind::Float) return to.bits == 32 ? static_cast<float>(number) : static_cast<double>(number);
    if (const std::string* name = name_of(from, number); name && to.kind == Kind::Enum) {
        if (const std::optional<int> followed = number_of(to, *name)) return *followed;
        const std::string* new_name = name_of(to, number);
        if (!new_name || number_of(from, *new_name)) throw Refusal{path};
    }
    number = std::trunc(number);
    const long double limit = std::ldexp(1.0L, (to.bit_field ? to.bit_field : to.bits) - to.is_signed);
    if (number >= limit || number < (to.is_signed ? -limit : 0)) throw Refusal{path};
    return number == 0 ? 0 : number;
}

static void migrate_elements(const Type& from, const Value& source, const Type& to, Value& destination,
                             const std::string& path) {
    const size_t kept = std::min<size_t>(source.parts.size(), to.capacity);
    for (size_t i = kept; i < source.parts.size(); ++i) {
        if (!source.parts[i].is_dead && (from.kind != Kind::Plain || to.kind != Kind::Plain)) throw Refusal{path};
    }
    if (to.kind != Kind::Plain) destination.parts.assign(kept, default_value(to.parts[0]));
    for (size_t i = 0; i < kept; ++i) {
        destination.parts[i].is_dead = source.parts[i].is_dead;
        if (source.parts[i].is_dead) continue;
        migrate(from.parts[0], source.parts[i], to.parts[0], destination.parts[i],
                path + "[" + std::to_string(i) + "]");
    }
}

void migrate(const Type& from, const Value& source, const Type& to, Value& destination, const std::string& path) {
    if (is_number(from) && is_number(to)) {
        destination.number = convert(from, source.number, to, path);
    } else if (is_text(from) && is_text(to)) {
        destination.text = source.text.substr(0, to.capacity);
        if (destination.text != source.text && (from.kind == Kind::String || to.kind == Kind::String))
            throw Refusal{path};
    } else if ((is_list(from) && is_list(to)) || (from.kind == Kind::Pool && to.kind == Kind::Pool)) {
        migrate_elements(from, source, to, destination, path);
    } else if (from.kind == Kind::Struct && to.kind == Kind::Struct) {
        for (size_t i = 0; i < to.parts.size(); ++i) {
            const auto old = std::ranges::find(from.parts, to.parts[i].field_name, &Type::field_name);
            if (old == from.parts.end()) continue;
            migrate(*old, source.parts[old - from.parts.begin()], to.parts[i], destination.parts[i],
                    path + "." + old->field_name);
        }
    } else {
        throw Refusal{path};
    }
}

static std::string digits(auto number) {
    char text[32];
    return {text, std::to_chars(text, text + sizeof text, number).ptr};
}

std::string json(const Type& type, const Value& value) {
    if (type.kind == Kind::Bool) return value.number != 0 ? "true" : "false";
    if (type.kind == Kind::Float)
        return type.bits == 32 ? digits(static_cast<float>(value.number)) : digits(static_cast<double>(value.number));
    if (const std::string* name = name_of(type, value.number)) return '"' + *name + '"';
    if (is_number(type)) return digits(static_cast<int64_t>(value.number));
    if (is_text(type)) return '"' + value.text + '"';

    const bool is_struct = type.kind == Kind::Struct;
    std::string list;
    for (size_t i = 0; i < value.parts.size(); ++i) {
        if (value.parts[i].is_dead) continue;
        if (!list.empty()) list += ',';
        if (is_struct) list += '"' + type.parts[i].field_name + "\":";
        list += json(type.parts[is_struct ? i : 0], value.parts[i]);
    }
    return is_struct ? '{' + list + '}' : '[' + list + ']';
}

static std::string literal(const Type& type, const Value& value) {
    if (is_text(type)) return '"' + value.text + '"';
    if (type.kind == Kind::Enum) return type.name + "(" + digits(static_cast<int>(value.number)) + ")";
    return type.kind == Kind::Float ? digits(static_cast<double>(value.number))
                                    : digits(static_cast<int64_t>(value.number));
}

std::string assignments(const std::string& place, const Type& type, const Value& value) {
    if (type.kind == Kind::Chars) return "__builtin_strcpy(" + place + ", " + literal(type, value) + ");\n";
    if (is_number(type) || is_text(type)) return place + " = " + literal(type, value) + ";\n";
    std::string code;
    std::string deaths;
    if (type.kind == Kind::Array) code = place + ".count = " + digits(value.parts.size()) + ";\n";
    if (type.kind == Kind::Pool) code = "refill(" + place + ", " + digits(value.parts.size()) + ");\n";
    for (size_t i = 0; i < value.parts.size(); ++i) {
        const bool is_struct = type.kind == Kind::Struct;
        const std::string step =
            is_struct ? "." + type.parts[i].field_name : (type.kind == Kind::Plain ? "[" : ".items[") + digits(i) + "]";
        code += assignments(place + step, type.parts[is_struct ? i : 0], value.parts[i]);
        if (value.parts[i].is_dead) deaths += "destroy_at(" + place + ", " + digits(i) + ");\n";
    }
    return code + deaths;
}

static std::string declare_struct(const Type& type, std::string& source) {
    std::string members[2];
    std::string constructor;
    for (size_t i = 0; i < type.parts.size(); ++i) {
        const Type& field = type.parts[i];
        std::string line = declare(field, source) + " " + field.field_name;
        if (field.bit_field) line += " : " + digits(field.bit_field);
        if (field.initialiser && field.parts.empty()) line += " = " + literal(field, *field.initialiser);
        if (field.initialiser && !field.parts.empty())
            constructor += assignments(field.field_name, field, *field.initialiser);
        members[static_cast<int>(i) >= type.inherited] += line + ";\n";
    }
    if (!constructor.empty()) members[1] += type.name + "() {\n" + constructor + "}\n";
    if (type.inherited) source += "struct Base" + type.name + " {\n" + members[0] + "};\n";
    source += "struct " + type.name + (type.inherited ? " : Base" + type.name : "") + " {\n" + members[1] + "};\n";
    return type.name;
}

std::string declare(const Type& type, std::string& source) {
    std::string integer = (type.is_signed ? "int" : "uint") + digits(type.bits) + "_t";
    const std::string capacity = digits(type.capacity);
    switch (type.kind) {
        case Kind::Bool: return "bool";
        case Kind::Integer: return integer;
        case Kind::Float: return type.bits == 32 ? "float" : "double";
        case Kind::Struct: return declare_struct(type, source);
        case Kind::Plain: return "Plain<" + declare(type.parts[0], source) + ", " + capacity + ">";
        case Kind::Array: return "Array<" + declare(type.parts[0], source) + ", " + capacity + ">";
        case Kind::Pool: return "Pool<" + declare(type.parts[0], source) + ", " + capacity + ">";
        case Kind::Chars: return "Plain<char, " + capacity + " + 1>";
        case Kind::String: return "String<" + capacity + ">";
        case Kind::Enum: break;
    }
    source += "enum class " + type.name + " : " + integer + " {";
    for (const auto& [name, value] : type.enumerators) source += name + " = " + digits(value) + ", ";
    source += "};\n";
    return type.name;
}

}  // namespace rondo::test::model
