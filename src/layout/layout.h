// The types of a game's state, as tables: enough to hash, print and convert a value by field name.
#pragma once

#include "base/arena.h"

namespace rondo {

/// Layout files hold these values, so kinds are only ever appended.
enum class TypeKind : uint8_t {
    Bool,
    Char,  ///< Plain `char`, whose arrays are text. `int8_t` and `uint8_t` are integers.
    Integer,
    Float,
    Enum,
    Struct,
    Union,
    PlainArray,  ///< `T[N]` and `std::array`.
    Array,
    Pool,
    String,
    Text,  ///< `const char*`.
    Pointer,
    FunctionPointer,
    Opaque,    ///< Bytes that mean nothing to the engine, such as an `__int128`.
    Optional,  ///< `std::optional`. Its fields are the flag, then the value.
    Variant,   ///< `std::variant`. Its fields are the index, then the alternatives.
    Bitset,    ///< `std::bitset`, of `capacity` bits.
};

/// Marks the two structs that name something which is stored elsewhere.
enum class Reference : uint8_t { None, Handle, Block };

struct Type;

/// The fields of base classes and anonymous structs count as the struct's own.
struct Field {
    const char* name = "";  ///< Empty for an anonymous union, and for an anonymous struct inside a union.
    const Type* type = nullptr;
    size_t offset = 0;
    uint8_t first_bit = 0;  ///< Of a bit-field, within the byte at `offset`.
    uint8_t bit_count = 0;  ///< 0 unless it is a bit-field.
};

struct Enumerator {
    const char* name = "";
    uint64_t value = 0;  ///< Sign-extended if the enum is signed.
};

struct ByteRange {
    size_t offset = 0;
    size_t size = 0;
};

/// What `find_traits` works out once, so that walks over values can skip whole subtrees.
struct TypeTraits {
    uint64_t fingerprint = 0;  ///< Equal for types whose bytes mean the same.
    int depth = 0;             ///< How many types are nested inside one another.
    bool is_dense = false;     ///< Whether hashing it field by field gives its own bytes, unless one is a NaN.
    bool has_floats = false;
    bool has_pointers = false;
    bool has_blocks = false;
    bool has_large_container = false;
    Span<const ByteRange> shared = {};  ///< Of a union: the bytes that hold a number whichever member is in use.
};

struct Type {
    const char* name = "";  ///< With its namespaces, spelt alike whichever compiler built it.
    TypeKind kind = TypeKind::Opaque;
    size_t size = 0;
    bool is_signed = false;
    bool is_widened = false;  ///< An integer that is wider on other platforms, so it is hashed as 8 bytes.

    Span<const Field> fields = {};
    Span<const Enumerator> enumerators = {};

    // Plain arrays, `Array`, `Pool` and `String`.
    const Type* element = nullptr;
    int capacity = 0;
    size_t items_offset = 0;

    Reference reference = Reference::None;
    const Type* target = nullptr;  ///< The `T` of a `Handle<T>` or `ArenaBlock<T>`; null if the game never defines it.

    uint64_t key = 0;  ///< One for which `find_type` gives this type, or 0 if it is never stored on its own.
    TypeTraits traits = {};
};

struct KeyedType {
    uint64_t key = 0;
    const Type* type = nullptr;
};

/// Everything that it points to lives in one arena.
struct Layout {
    Span<const Type* const> types = {};  ///< Each comes after the types that it contains.
    Span<const KeyedType> keys = {};     ///< Sorted. Several keys may give one type.
};

/// `key` is from `detail::describe`, in the build that `layout` was read from. Returns null if unknown.
const Type* find_type(const Layout& layout, uint64_t key);

/// Returns null if there is none.
const Type* find_type_named(const Layout& layout, const char* name);

/// Whether a value of one type can be kept, byte for byte, as a value of the other.
inline bool same_layout(const Type& a, const Type& b) { return a.traits.fingerprint == b.traits.fingerprint; }

/// Whether every key gives the same layout in both, so that no state needs to migrate.
bool same_layouts(const Layout& a, const Layout& b);

/// Returns null if the build has no function that makes a default value of `type`.
const detail::TypeRecord* find_record(const Type& type, const detail::TypeRecord* records);

/// Gives `count` values their default member initialisers, which runs game code. The memory must be
/// zero already: it is not cleared here, so that untouched capacity costs no pages.
void construct_default(const Type& type, const detail::TypeRecord* records, void* zeroed, int count = 1);

/// Zeroes the memory, then calls `construct_default`.
void make_default(const Type& type, const detail::TypeRecord* records, void* values, int count = 1);

/// For those who make layouts. The types that `type` contains must have their traits already.
TypeTraits find_traits(const Type& type, Arena& arena);

}  // namespace rondo
