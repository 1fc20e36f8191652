// The one header that a game includes.
#pragma once

#include <rondo/actions.h>
#include <rondo/arena_block.h>
#include <rondo/array.h>
#include <rondo/assets.h>
#include <rondo/camera.h>
#include <rondo/canvas.h>
#include <rondo/color.h>
#include <rondo/core.h>
#include <rondo/debug.h>
#include <rondo/defer.h>
#include <rondo/draw_2d.h>
#include <rondo/draw_3d.h>
#include <rondo/fixed_string.h>
#include <rondo/game.h>
#include <rondo/input.h>
#include <rondo/log.h>
#include <rondo/matrix.h>
#include <rondo/pool.h>
#include <rondo/quaternion.h>
#include <rondo/random.h>
#include <rondo/scalar.h>
#include <rondo/scratch.h>
#include <rondo/ticks.h>
#include <rondo/vector.h>
#include <rondo/window.h>
