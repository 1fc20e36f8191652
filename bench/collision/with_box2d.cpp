// Box2D's broad phase and manifolds, used as its own contact manager uses them, without bodies or a solver.
#include <box2d/b2_broad_phase.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>

#include "collision/work.h"

namespace rondo::bench {
namespace {

struct Proxy {
    b2PolygonShape shape;
    b2Transform transform;
    int id = 0;
    std::vector<Proxy*> partners;  ///< Those after it with which it has a pair.
};

struct Pair {
    Proxy* a;
    Proxy* b;
    b2Manifold manifold;
};

b2AABB bounds_of(const Proxy& proxy) {
    b2AABB bounds;
    proxy.shape.ComputeAABB(&bounds, proxy.transform, 0);
    return bounds;
}

struct Box2dDetector final : Detector {
    b2BroadPhase broad_phase;
    std::vector<Proxy> proxies;
    std::vector<Pair> pairs;

    Box2dDetector(const std::vector<Thing>& things, const std::vector<Vec3>& positions) : proxies(things.size()) {
        for (size_t i = 0; i < things.size(); ++i) {
            Proxy& proxy = proxies[i];
            proxy.shape.SetAsBox(things[i].size.x / 2, things[i].size.y / 2);
            // Without its skin, a manifold has points only where the boxes penetrate.
            proxy.shape.m_radius = 0;
            proxy.transform.Set({positions[i].x, positions[i].y}, 0);
            proxy.id = broad_phase.CreateProxy(bounds_of(proxy), &proxy);
        }
    }

    // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it by this name.
    void AddPair(void* first, void* second) {
        Proxy* a = static_cast<Proxy*>(std::min(first, second));
        Proxy* b = static_cast<Proxy*>(std::max(first, second));
        if (std::find(a->partners.begin(), a->partners.end(), b) != a->partners.end()) return;
        a->partners.push_back(b);
        pairs.push_back({a, b, {}});
    }

    void step(const std::vector<Vec3>& positions) override {
        for (size_t i = 0; i < proxies.size(); ++i) {
            Proxy& proxy = proxies[i];
            const b2Vec2 before = proxy.transform.p;
            proxy.transform.p = {positions[i].x, positions[i].y};
            broad_phase.MoveProxy(proxy.id, bounds_of(proxy), proxy.transform.p - before);
        }
        broad_phase.UpdatePairs(this);
        for (size_t i = 0; i < pairs.size();) {
            auto& [a, b, manifold] = pairs[i];
            if (broad_phase.TestOverlap(a->id, b->id)) {
                b2CollidePolygons(&manifold, &a->shape, a->transform, &b->shape, b->transform);
                ++i;
            } else {
                std::erase(a->partners, b);
                pairs[i] = pairs.back();
                pairs.pop_back();
            }
        }
    }

    int count_contacts() const override {
        int count = 0;
        for (const Pair& pair : pairs) count += pair.manifold.pointCount > 0;
        return count;
    }
};

}  // namespace

std::unique_ptr<Detector> box2d_detector(const std::vector<Thing>& things, const std::vector<Vec3>& positions) {
    return std::make_unique<Box2dDetector>(things, positions);
}

}  // namespace rondo::bench
