# Convex shapes are checked against two peers. Bullet's build in doubles is exact enough to judge by.
find_path(BULLET_INCLUDE_DIR btBulletCollisionCommon.h PATH_SUFFIXES bullet REQUIRED)
find_library(BULLET_COLLISION_DOUBLE_LIBRARY BulletCollision-float64 REQUIRED)
find_library(BULLET_MATH_DOUBLE_LIBRARY LinearMath-float64 REQUIRED)
find_library(BOX2D_LIBRARY box2d REQUIRED)
target_include_directories(test_sim SYSTEM PRIVATE "${BULLET_INCLUDE_DIR}")
target_link_libraries(test_sim PRIVATE "${BULLET_COLLISION_DOUBLE_LIBRARY}" "${BULLET_MATH_DOUBLE_LIBRARY}"
                                       "${BOX2D_LIBRARY}")
set_source_files_properties(sim/convex_peers_test.cpp PROPERTIES COMPILE_DEFINITIONS BT_USE_DOUBLE_PRECISION)
# Colliders are also made from files as the cooker leaves them.
target_link_libraries(test_sim PRIVATE rondo_cook)
