// Types and values as trees, with the rules of docs/state.md written a second time over them. It shares
// no code with the engine, and knows nothing of bytes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/random.h"

namespace rondo::test::model {

enum class Kind { Bool, Integer, Float, Enum, Struct, Plain, Array, Pool, Chars, String };

struct Value {
    long double number = 0;
    std::string text = {};
    std::vector<Value> parts = {};  ///< Fields or elements.
    bool is_dead = false;           ///< In a pool.
};

struct Type {
    Kind kind = Kind::Bool;
    std::string name = {};  ///< Of a struct or enum.
    int bits = 0;           ///< Of a number's type.
    bool is_signed = false;
    std::vector<std::pair<std::string, int>> enumerators = {};
    std::vector<Type> parts = {};  ///< Fields, or the one element type.
    int inherited = 0;             ///< How many of the first fields are in a base class.
    int capacity = 0;              ///< For text, in characters.

    // When it is a field.
    std::string field_name = {};
    int bit_field = 0;
    std::optional<Value> initialiser = {};
};

struct Refusal {
    std::string path;
};

Value default_value(const Type& type);

/// `destination` starts as the default. Throws a `Refusal`.
void migrate(const Type& from, const Value& source, const Type& to, Value& destination, const std::string& path);

std::string json(const Type& type, const Value& value);

struct Generator {
    Random random;
    int names = 0;
};

Type random_struct(Generator& generator, int depth);
Value random_value(Generator& generator, const Type& type);

/// What a programmer might turn `type` into between two builds.
Type edited(Generator& generator, const Type& type);

/// Appends the definitions that `type` needs, and returns its name.
std::string declare(const Type& type, std::string& source);

/// Statements that give `place` the value.
std::string assignments(const std::string& place, const Type& type, const Value& value);

}  // namespace rondo::test::model
