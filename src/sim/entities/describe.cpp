#include "sim/entities/describe.h"

#include "layout/hash_value.h"
#include "sim/entities/engine_types.h"

namespace rondo {

static Type with_traits(Type type) {
    Arena unused;  // Only a union needs one.
    type.traits = find_traits(type, unused);
    return type;
}

Type enum_type(const char* name, const Type& underlying, Span<const Enumerator> enumerators) {
    return with_traits({.name = name,
                        .kind = TypeKind::Enum,
                        .size = underlying.size,
                        .is_signed = underlying.is_signed,
                        .enumerators = enumerators});
}

Type struct_type(const char* name, size_t size, Span<const Field> fields) {
    return with_traits({.name = name, .kind = TypeKind::Struct, .size = size, .fields = fields});
}

Type container_type(TypeKind kind, size_t size, const Type& element, int capacity, size_t items_offset) {
    return with_traits({.name = kind == TypeKind::String ? "text" : "array",
                        .kind = kind,
                        .size = size,
                        .element = &element,
                        .capacity = capacity,
                        .items_offset = items_offset});
}

Type with_key(Type type, uint64_t key) {
    type.key = key;
    return type;
}

Type component_type(Type type, uint64_t key) {
    type.name += sizeof "rondo::" - 1;
    return with_key(type, key);
}

#define RONDO_DESCRIBE_NUMBER(Name, kind, is_signed)                                            \
    const Type& type_of(const Name*) {                                                          \
        static const Type type = with_traits({#Name, TypeKind::kind, sizeof(Name), is_signed}); \
        return type;                                                                            \
    }

RONDO_DESCRIBE_NUMBER(bool, Bool, false)
RONDO_DESCRIBE_NUMBER(char, Char, true)
RONDO_DESCRIBE_NUMBER(int8_t, Integer, true)
RONDO_DESCRIBE_NUMBER(uint8_t, Integer, false)
RONDO_DESCRIBE_NUMBER(int16_t, Integer, true)
RONDO_DESCRIBE_NUMBER(uint16_t, Integer, false)
RONDO_DESCRIBE_NUMBER(int, Integer, true)
RONDO_DESCRIBE_NUMBER(uint32_t, Integer, false)
RONDO_DESCRIBE_NUMBER(int64_t, Integer, true)
RONDO_DESCRIBE_NUMBER(uint64_t, Integer, false)
RONDO_DESCRIBE_NUMBER(float, Float, false)
RONDO_DESCRIBE_NUMBER(double, Float, false)

void hash_floats(Hasher& hasher, const void* floats, int count) { hash_value(hasher, type_of<float>(), floats, count); }

}  // namespace rondo
