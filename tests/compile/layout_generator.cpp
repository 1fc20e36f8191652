// Random types, values and edits for the model.
#include <algorithm>
#include <cmath>
#include <utility>

#include "compile/layout_model.h"

namespace rondo::test::model {

static int between(Generator& generator, int low, int high) {
    return low + static_cast<int>(next_below(generator.random, high - low + 1));
}

static bool one_in(Generator& generator, int times) { return between(generator, 1, times) == 1; }

static std::string new_name(Generator& generator, const char* prefix) {
    return prefix + std::to_string(generator.names++);
}

template <class T>
static void swap_two(Generator& generator, std::vector<T>& items) {
    const int last = static_cast<int>(items.size()) - 1;
    const int first = between(generator, 0, last);
    std::swap(items[first], items[between(generator, 0, last)]);
}

/// Steps of 10 have no single bits, so no number is a combination of flags.
static void number_enumerators(Type& type) {
    int next = type.is_signed ? -10 : 0;
    for (auto& [name, value] : type.enumerators) value = std::exchange(next, next + 10);
}

static Type random_number(Generator& generator) {
    static constexpr Kind kinds[] = {Kind::Bool,  Kind::Integer, Kind::Integer, Kind::Integer,
                                     Kind::Float, Kind::Float,   Kind::Enum};
    Type type = {.kind = kinds[between(generator, 0, 6)],
                 .bits = 8 << between(generator, 0, 3),
                 .is_signed = !one_in(generator, 3)};
    if (type.kind == Kind::Float) type.bits = std::max(type.bits, 32);
    if (type.kind == Kind::Enum) {
        type.name = new_name(generator, "Enum");
        for (int i = between(generator, 2, 4); i > 0; --i) type.enumerators.emplace_back(new_name(generator, "E"), 0);
        number_enumerators(type);
    }
    return type;
}

static Type random_type(Generator& generator, int depth) {
    const int choice = between(generator, 0, depth > 0 ? 11 : 6);
    if (choice < 6) return random_number(generator);
    if (choice == 6)
        return {.kind = one_in(generator, 2) ? Kind::Chars : Kind::String, .capacity = between(generator, 2, 6)};
    if (choice <= 8) return random_struct(generator, depth - 1);
    const Kind kind = choice == 9 ? Kind::Plain : choice == 10 ? Kind::Array : Kind::Pool;
    const bool holds_structs = kind == Kind::Pool || one_in(generator, 2);
    return {.kind = kind,
            .parts = {holds_structs ? random_struct(generator, depth - 1) : random_type(generator, depth - 1)},
            .capacity = between(generator, 1, 3)};
}

static Type make_field(Generator& generator, Type type, const std::string& name) {
    type.field_name = name;
    type.bit_field = type.kind == Kind::Integer && one_in(generator, 3) ? between(generator, 4, type.bits) : 0;
    type.initialiser.reset();
    if (one_in(generator, type.parts.empty() ? 2 : 4)) type.initialiser = random_value(generator, type);
    return type;
}

static void add_field(Generator& generator, Type& type, int depth) {
    const std::string name = new_name(generator, "f");
    type.parts.push_back(make_field(generator, random_type(generator, depth), name));
}

Type random_struct(Generator& generator, int depth) {
    Type type = {.kind = Kind::Struct, .name = new_name(generator, "Struct")};
    for (int i = between(generator, 1, 3 + depth); i > 0; --i) add_field(generator, type, depth);
    if (one_in(generator, 3)) type.inherited = between(generator, 1, static_cast<int>(type.parts.size()));
    return type;
}

static long double random_integer(Generator& generator, const Type& type) {
    if (!one_in(generator, 8)) return between(generator, 0, 7);
    const int bits = std::min(62, (type.bit_field ? type.bit_field : type.bits) - type.is_signed);
    const long double limit = std::ldexp(1.0L, bits);
    return type.is_signed && one_in(generator, 2) ? -limit : limit - 1;
}

Value random_value(Generator& generator, const Type& type) {
    Value value;
    switch (type.kind) {
        case Kind::Bool: return {static_cast<long double>(one_in(generator, 2))};
        case Kind::Integer: return {random_integer(generator, type)};
        case Kind::Float: return {between(generator, -5, 40) / 4.0L};
        case Kind::Enum:
            value.number = type.enumerators[next_below(generator.random, type.enumerators.size())].second;
            break;
        case Kind::Chars:
        case Kind::String:
            for (int i = between(generator, 0, type.capacity); i > 0; --i)
                value.text += static_cast<char>(between(generator, 'a', 'z'));
            break;
        case Kind::Struct:
            for (const Type& field : type.parts) value.parts.push_back(random_value(generator, field));
            break;
        default:
            for (int i = between(generator, type.kind == Kind::Plain ? type.capacity : 0, type.capacity); i > 0; --i) {
                value.parts.push_back(random_value(generator, type.parts[0]));
                value.parts.back().is_dead = type.kind == Kind::Pool && one_in(generator, 3);
            }
    }
    return value;
}

static void edit_enum(Generator& generator, Type& type) {
    if (one_in(generator, 4)) type.enumerators.front().first = new_name(generator, "E");
    if (one_in(generator, 6)) type.enumerators.pop_back();
    if (one_in(generator, 2)) type.enumerators.emplace_back(new_name(generator, "E"), 0);
    if (one_in(generator, 2)) swap_two(generator, type.enumerators);
    number_enumerators(type);
}

static void edit_struct(Generator& generator, Type& type) {
    for (Type& field : type.parts) {
        if (!one_in(generator, 4)) field = make_field(generator, edited(generator, field), field.field_name);
    }
    if (one_in(generator, 2)) add_field(generator, type, 1);
    swap_two(generator, type.parts);
    if (type.parts.size() > 1 && one_in(generator, 3)) type.parts.pop_back();
    type.inherited = one_in(generator, 3) ? between(generator, 1, static_cast<int>(type.parts.size())) : 0;
}

static Kind other_form(Kind kind) {
    if (kind == Kind::Plain || kind == Kind::Array) return kind == Kind::Plain ? Kind::Array : Kind::Plain;
    if (kind == Kind::Chars || kind == Kind::String) return kind == Kind::Chars ? Kind::String : Kind::Chars;
    return kind;
}

Type edited(Generator& generator, const Type& type) {
    const bool is_number = type.kind <= Kind::Enum;
    if (one_in(generator, is_number ? 3 : 60)) return random_number(generator);
    Type result = type;
    if (type.kind == Kind::Enum) edit_enum(generator, result);
    if (type.kind == Kind::Struct) edit_struct(generator, result);
    if (type.kind > Kind::Struct) {
        if (one_in(generator, 3)) result.kind = other_form(type.kind);
        result.capacity = std::max(1, type.capacity + between(generator, -1, 2));
        if (!type.parts.empty()) result.parts[0] = edited(generator, type.parts[0]);
    }
    return result;
}

}  // namespace rondo::test::model
