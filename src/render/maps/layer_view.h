// How one view sees a layer of a map.
#pragma once

#include "render/canvas.h"
#include "sim/maps/geometry.h"

namespace rondo {

/// The GPU is given a layer's points as offsets from `origin`, so that they are exact however far out the view is.
struct LayerView {
    FarPoint origin = {};     ///< A whole point near the eye.
    Mat4 to_clip = {};        ///< From those offsets.
    Vec4 from_pixel[3] = {};  ///< The columns of the projection from the view's pixels to them.
    bool is_upright = false;  ///< The layer's axes lie along those of the pixels.
    bool has_perspective = false;

    FarBox box = {};        ///< Around all of the layer that may be in view.
    FarPoint nearest = {};  ///< The point of that box that is seen largest.
    double scale = 0;       ///< Pixels of the view to a unit of the layer there.
};

/// `to_world` takes the layer's points to the plane Z = 0 once `shift` has been added to them. It fails if the layer
/// is flat, edge on, or not at a finite place.
bool view_layer(const View& view, const Frame2D& to_world, FarPoint shift, LayerView& seen);

/// With perspective, leaves out what is further than `reach` from the nearest point.
void limit_reach(LayerView& seen, double reach);

}  // namespace rondo
