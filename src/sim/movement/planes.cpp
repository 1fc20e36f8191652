#include "sim/movement/planes.h"

namespace rondo {

// The answer lies on at most three of the planes, so trying each choice is exact. Projecting on one plane after
// another would creep, and shake in an acute corner.
bool find_allowed(Vec3 wanted, const Limits& limits, float tolerance, Vec3& found) {
    float best = __builtin_inff();
    const auto consider = [&](Vec3 candidate) {
        const float cost = dot(candidate - wanted, candidate - wanted);
        if (!(cost < best)) return;
        for (const Limit& limit : limits) {
            if (dot(candidate, limit.normal) < limit.least - tolerance) return;
        }
        best = cost;
        found = candidate;
    };
    consider(wanted);
    for (int i = 0; i < limits.count && best > 0; ++i) {
        const Limit& a = limits[i];
        const Vec3 on_plane = wanted + a.normal * (a.least - dot(wanted, a.normal));
        consider(on_plane);
        for (int j = 0; j < i; ++j) {
            const Limit& b = limits[j];
            const Vec3 crease = cross(a.normal, b.normal);
            if (dot(crease, crease) < 1e-8f) continue;
            const Vec3 inward = cross(crease, a.normal);
            const Vec3 on_crease = on_plane + inward * ((b.least - dot(on_plane, b.normal)) / dot(inward, b.normal));
            consider(on_crease);
            for (int k = 0; k < j; ++k) {
                const Limit& c = limits[k];
                const float approach = dot(crease, c.normal);
                if (absolute(approach) < 1e-6f) continue;
                consider(on_crease + crease * ((c.least - dot(on_crease, c.normal)) / approach));
            }
        }
    }
    return best < __builtin_inff();
}

Vec3 deflected(Vec3 wanted, const Limits& limits) {
    if (limits.count == 0) return wanted;
    const float rounding = 1e-4f * length(wanted);
    Vec3 found = {};
    return find_allowed(wanted, limits, rounding, found) && length(found) > rounding ? found : Vec3{};
}

}  // namespace rondo
