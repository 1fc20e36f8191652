// Bullet's collision world with no dynamics: its tree broad phase, shapes shared where they are equal, pools large
// enough for every pair, and its own routine for a sphere against a box.
#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btSphereBoxCollisionAlgorithm.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "collision/work.h"

namespace rondo::bench {
namespace {

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

std::unique_ptr<btCollisionShape> make_shape(const Thing& thing) {
    const Vec3 size = thing.size;
    if (thing.solid == Solid::Sphere) return std::make_unique<btSphereShape>(size.x / 2);
    if (thing.solid == Solid::Capsule) return std::make_unique<btCapsuleShape>(size.x / 2, size.y - size.x);
    return std::make_unique<btBoxShape>(to_bullet(size / 2));
}

btDefaultCollisionConstructionInfo with_large_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 1 << 16;
    return info;
}

struct BulletWorld final : Detector, Target {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<btCollisionObject> objects;
    btSphereBoxCollisionAlgorithm::CreateFunc sphere_box;
    btSphereBoxCollisionAlgorithm::CreateFunc box_sphere;
    btDefaultCollisionConfiguration configuration{with_large_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};

    BulletWorld(const std::vector<Thing>& things, const std::vector<Vec3>& positions, bool is_static)
        : objects(things.size()) {
        box_sphere.m_swapped = true;
        dispatcher.registerCollisionCreateFunc(SPHERE_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE, &sphere_box);
        dispatcher.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE, &box_sphere);
        for (size_t i = 0; i < things.size(); ++i) {
            const Thing& thing = things[i];
            if (i == 0 || thing.solid != things[i - 1].solid || thing.size != things[i - 1].size)
                shapes.push_back(make_shape(thing));
            const Quat turn = thing.rotation;
            objects[i].setCollisionShape(shapes.back().get());
            objects[i].setWorldTransform(btTransform({turn.x, turn.y, turn.z, turn.w}, to_bullet(positions[i])));
            objects[i].setCollisionFlags(is_static ? btCollisionObject::CF_STATIC_OBJECT : 0);
            const int group = is_static ? btBroadphaseProxy::StaticFilter : btBroadphaseProxy::DefaultFilter;
            world.addCollisionObject(&objects[i], group, btBroadphaseProxy::DefaultFilter);
        }
        broad_phase.optimize();
    }

    void step(const std::vector<Vec3>& positions) override {
        for (size_t i = 0; i < objects.size(); ++i) objects[i].getWorldTransform().setOrigin(to_bullet(positions[i]));
        world.performDiscreteCollisionDetection();
    }

    int count_contacts() const override {
        int count = 0;
        for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
            const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
            bool penetrates = false;
            for (int j = 0; j < manifold.getNumContacts(); ++j)
                penetrates |= manifold.getContactPoint(j).getDistance() < 0;
            count += penetrates;
        }
        return count;
    }

    void cast(const std::vector<Segment>& rays, std::vector<float>& distances) const override {
        for (size_t i = 0; i < rays.size(); ++i) {
            const btVector3 from = to_bullet(rays[i].from);
            const btVector3 to = to_bullet(rays[i].from + rays[i].direction * rays[i].length);
            btCollisionWorld::ClosestRayResultCallback nearest(from, to);
            world.rayTest(from, to, nearest);
            distances[i] = nearest.hasHit() ? nearest.m_closestHitFraction * rays[i].length : -1;
        }
    }
};

}  // namespace

std::unique_ptr<Detector> bullet_detector(const std::vector<Thing>& things, const std::vector<Vec3>& positions) {
    return std::make_unique<BulletWorld>(things, positions, false);
}

std::unique_ptr<Target> bullet_target(const std::vector<Thing>& things, const std::vector<Vec3>& positions) {
    return std::make_unique<BulletWorld>(things, positions, true);
}

}  // namespace rondo::bench
