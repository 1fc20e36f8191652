// Numbers from one type to another. A value is never wrapped or clamped to make it fit.
#include <inttypes.h>
#include <stdio.h>

#include "layout/migration_plan.h"
#include "layout/value.h"

namespace rondo {
namespace {

/// Any value of an `int64_t` or a `uint64_t`.
struct Whole {
    uint64_t bits = 0;
    bool is_negative = false;
};

struct Digits {
    char text[32] = "";
};

}  // namespace

static Whole whole_of(const Type& type, uint64_t bits) { return {bits, type.is_signed && bits >> 63 != 0}; }

static Digits spell(Whole number) {
    Digits digits;
    snprintf(digits.text, sizeof digits.text, "%s%" PRIu64, number.is_negative ? "-" : "",
             number.is_negative ? -number.bits : number.bits);
    return digits;
}

static Digits spell(double number) {
    Digits digits;
    snprintf(digits.text, sizeof digits.text, "%g", number);
    return digits;
}

static bool refuse(Error& error, const Digits& number, const Field& to) {
    const PathText name = short_name(*to.type);
    if (!to.bit_count) return fail(error, "holds %s, which does not fit %s", number.text, name.text);
    return fail(error, "holds %s, which does not fit %d bits of %s", number.text, to.bit_count, name.text);
}

static bool fits(Whole number, const Field& to) {
    if (number.is_negative && !to.type->is_signed) return false;
    const int bits = width_in_bits(to) - to.type->is_signed;
    return bits >= 64 || (number.is_negative ? ~number.bits : number.bits) >> bits == 0;
}

static const Enumerator* find_enumerator_named(const Type& type, const char* name) {
    for (const Enumerator& enumerator : type.enumerators) {
        if (strcmp(enumerator.name, name) == 0) return &enumerator;
    }
    return nullptr;
}

const Enumerator* follow_enumerator(const Type& from, const Enumerator& old, const Type& to) {
    if (const Enumerator* same = find_enumerator_named(to, old.name)) return same;
    // A new name for the number of one that has gone is a rename.
    for (const Enumerator& enumerator : to.enumerators) {
        if (enumerator.value == old.value && !find_enumerator_named(from, enumerator.name)) return &enumerator;
    }
    return nullptr;
}

/// A number may have several names, and one that is still there counts for more than a rename.
static const Enumerator* follow_number(const Type& from, uint64_t number, const Type& to) {
    const Enumerator* renamed = nullptr;
    for (const Enumerator& old : from.enumerators) {
        const Enumerator* now = old.value == number ? follow_enumerator(from, old, to) : nullptr;
        if (now && strcmp(now->name, old.name) == 0) return now;
        if (!renamed) renamed = now;
    }
    return renamed;
}

/// Whether the enumerators are bits and combinations of them, and not 1, 2, 3 and so on.
static bool holds_flags(const Type& type) {
    uint64_t highest = 0;
    for (const Enumerator& enumerator : type.enumerators) {
        if (!whole_of(type, enumerator.value).is_negative) highest = max(highest, enumerator.value);
    }
    for (uint64_t number = 1; number < highest; ++number) {
        if (!find_enumerator(type, number)) return true;
    }
    return highest < 3;
}

static bool refuse_gone(Error& error, const Type& from, const Enumerator& gone) {
    return fail(error, "holds %s::%s, which is gone", short_name(from).text, gone.name);
}

static uint64_t named_bits(const Type& type) {
    uint64_t bits = 0;
    for (const Enumerator& enumerator : type.enumerators) {
        if (__builtin_popcountll(enumerator.value) == 1) bits |= enumerator.value;
    }
    return bits;
}

static bool follow_flags(const Type& from, const Type& to, Whole& number, Error& error) {
    uint64_t flags = 0;
    for (uint64_t bit = 1; bit != 0; bit <<= 1) {
        if (!(number.bits & bit)) continue;
        const Enumerator* now = follow_number(from, bit, to);
        if (!now) return refuse_gone(error, from, *find_enumerator(from, bit));
        flags |= now->value;
    }
    number = whole_of(to, flags);
    return true;
}

static bool follow_enum(const Type& from, const Type& to, Whole& number, Error& error) {
    if (const Enumerator* now = follow_number(from, number.bits, to)) {
        number = whole_of(to, now->value);
        return true;
    }
    const bool is_combination = number.bits != 0 && (number.bits & ~named_bits(from)) == 0 && holds_flags(from);
    if (is_combination) return follow_flags(from, to, number, error);
    const Enumerator* gone = find_enumerator(from, number.bits);
    return !gone || refuse_gone(error, from, *gone);
}

template <class Number>
static void store_float(const Field& to, uint8_t* owner, Number number) {
    if (to.type->size == sizeof(float)) return store(owner + to.offset, static_cast<float>(number));
    if (to.type->size == sizeof(long double)) return store(owner + to.offset, static_cast<long double>(number));
    store(owner + to.offset, static_cast<double>(number));
}

static bool convert_whole(Whole number, const Field& to, uint8_t* owner, Error& error) {
    if (to.type->kind == TypeKind::Float) {
        if (number.is_negative) store_float(to, owner, static_cast<int64_t>(number.bits));
        if (!number.is_negative) store_float(to, owner, number.bits);
        return true;
    }
    if (to.type->kind == TypeKind::Bool) number = {number.bits != 0};
    if (!fits(number, to)) return refuse(error, spell(number), to);
    store_whole_number(to, owner, number.bits);
    return true;
}

static bool convert_float(double number, const Field& to, uint8_t* owner, Error& error) {
    if (to.type->kind == TypeKind::Float) {
        const bool overflows = __builtin_isfinite(number) && __builtin_fabs(number) > __FLT_MAX__;
        if (to.type->size == sizeof(float) && overflows) return refuse(error, spell(number), to);
        store_float(to, owner, number);
        return true;
    }
    if (to.type->kind == TypeKind::Bool && !__builtin_isnan(number))
        return convert_whole({number != 0}, to, owner, error);
    if (!(number >= -0x1p63 && number < 0x1p64)) return refuse(error, spell(number), to);
    const Whole truncated = number <= -1 ? Whole{static_cast<uint64_t>(static_cast<int64_t>(number)), true}
                                         : Whole{static_cast<uint64_t>(number)};
    return fits(truncated, to) ? convert_whole(truncated, to, owner, error) : refuse(error, spell(number), to);
}

bool convert_number(const Field& from, const uint8_t* old_owner, const Field& to, uint8_t* new_owner, Error& error) {
    if (from.type->kind == TypeKind::Float) {
        return convert_float(load_float(*from.type, old_owner + from.offset), to, new_owner, error);
    }
    Whole number = whole_of(*from.type, load_whole_number(from, old_owner));
    const bool are_enums = from.type->kind == TypeKind::Enum && to.type->kind == TypeKind::Enum;
    if (are_enums && !follow_enum(*from.type, *to.type, number, error)) return false;
    return convert_whole(number, to, new_owner, error);
}

}  // namespace rondo
