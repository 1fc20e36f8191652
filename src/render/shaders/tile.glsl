// The tiles of a map. With PICTURE, an image layer, a background or an overview.
//
// Corners only say which pixels a tile may get. Each pixel then finds its own point of the layer from its whole
// coordinates, by the same sums in every tile, so neighbours can never disagree on where one ends.
#version 450

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

layout(binding = 0, std140) uniform LayerUniforms {
    mat4 to_clip;
    vec4 from_pixel[3];
    vec4 tint;
    vec2 pixels;
    float is_upright;
    float is_hard;
    vec2 repeats;
    float interlocks;  // The tiles meet along slanted edges of their pictures.
    float margin;      // By which a tile's corners reach past it, for its pixels to decide. 0 in 3D.
} layer;

layout(binding = 1, std140) uniform PartUniforms {
    vec2 low;  // For tiles, the offset of their chunk.
    vec2 high;
    vec2 origin;
    vec2 texels_per_unit;
    vec2 source_corner;
    vec2 source_size;
    vec2 texture_size;
} part;

layout(location = 0) VARYING vec3 on_screen;  // In pixels from the top left, before the divide.
#ifndef PICTURE
layout(location = 1) flat VARYING vec4 origin_and_looks;  // Then its opacity, and whether it is turned.
layout(location = 2) flat VARYING vec4 to_texels;
layout(location = 3) flat VARYING vec4 source;  // The height is negative for the nearest filter.
layout(location = 4) flat VARYING vec4 bounds;
#endif

// Settles what lies exactly on the centre of a pixel as `pixel_edge` does, so that sprites keep in step with tiles.
const float TIE = 1.0 / 512.0;

#ifdef VERTEX

void place(vec2 point) {
    vec4 clip = layer.to_clip * vec4(point, 0.0, 1.0);
    vec2 pixel = vec2(clip.w + clip.x, clip.w - clip.y) * layer.pixels / 2.0;
    if (layer.is_upright != 0.0) {
        // A tile may be far larger than the view, and a GPU that cuts it loses precision.
        pixel = clamp(ceil(pixel - (0.5 + TIE)), vec2(0.0), layer.pixels);
        clip.xy = (pixel / layer.pixels * 2.0 - 1.0) * vec2(1.0, -1.0);
    }
    on_screen = vec3(pixel, clip.w);
    gl_Position = clip;
}

vec2 pick_corner(vec2 low, vec2 high) {
    return vec2((gl_VertexIndex & 1) == 0 ? low.x : high.x, gl_VertexIndex < 2 ? low.y : high.y);
}

#ifdef PICTURE

void main() { place(pick_corner(part.low, part.high)); }

#else

layout(binding = 1) uniform sampler2D tiles;

layout(location = 0) in vec4 box;
layout(location = 1) in vec4 origin_tile_and_opacity;
layout(location = 2) in vec4 to_unit;

void main() {
    int tile = int(origin_tile_and_opacity.z);
    source = texelFetch(tiles, ivec2(tile & 1023, tile >> 10), 0);
    to_texels = to_unit * abs(source.zwzw);
    float opacity = source.z > 0.0 ? origin_tile_and_opacity.w : 0.0;
    origin_and_looks = vec4(origin_tile_and_opacity.xy + part.low, opacity, to_unit.x * to_unit.y);
    bounds = box + part.low.xyxy;
    place(pick_corner(bounds.xy - layer.margin, bounds.zw + layer.margin));
}

#endif
#else

layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 result;

vec2 point_at(vec2 pixel) {
    vec3 point = layer.from_pixel[0].xyz * pixel.x + layer.from_pixel[1].xyz * pixel.y + layer.from_pixel[2].xyz;
    return point.xy / point.z;
}

// It is never on the edge of a texel, so later rounding cannot carry it over one.
vec2 hard_point_at(vec2 pixel) { return (floor(point_at(pixel + TIE) * 256.0) + 0.5) / 256.0; }

#ifdef PICTURE

void main() {
    vec2 pixel = floor(on_screen.xy / on_screen.z) + 0.5;
    vec2 texel = (point_at(pixel) - part.origin) * part.texels_per_unit;
    vec2 step_x = dFdx(texel) / part.texture_size;
    vec2 step_y = dFdy(texel) / part.texture_size;
    if (layer.is_hard != 0.0) texel = floor((hard_point_at(pixel) - part.origin) * part.texels_per_unit) + 0.5;
    vec2 inside = clamp(texel, vec2(0.5), part.source_size - 0.5);
    texel = vec2(layer.repeats.x != 0.0 ? texel.x : inside.x, layer.repeats.y != 0.0 ? texel.y : inside.y);
    result = layer.tint * textureGrad(image, (part.source_corner + texel) / part.texture_size, step_x, step_y);
}

#else

const float LAST_LEVEL = 4.0;

// Keeps half a texel of the level inside the tile.
vec4 sample_level(vec2 texel, vec2 size, float level) {
    vec2 margin = vec2(exp2(level - 1.0));
    texel = clamp(texel, margin, max(size - margin, margin));
    return textureLod(image, (source.xy + texel) / vec2(textureSize(image, 0)), level);
}

void main() {
    vec2 pixel = floor(on_screen.xy / on_screen.z) + 0.5;
    vec2 size = abs(source.zw);
    mat2 turn = mat2(to_texels.xy, to_texels.zw);
    vec2 texel = turn * (point_at(pixel) - origin_and_looks.xy);
    vec2 point = hard_point_at(pixel);
    vec2 hard = floor(turn * (point - origin_and_looks.xy));
    float level = log2(max(max(length(dFdx(texel)), length(dFdy(texel))), 1.0));

    vec2 inside = clamp(hard, vec2(0.0), max(size - 1.0, 0.0));
    vec4 color = texelFetch(image, ivec2(source.xy + inside), 0);
    // Pixel art stays sharp until it is halved, and is filtered after that, as it would sparkle.
    if (layer.is_hard == 0.0 && (source.w > 0.0 || level > 0.99)) {
        level = min(level, min(LAST_LEVEL, ceil(log2(max(max(size.x, size.y), 1.0)))));
        vec4 soft = sample_level(texel, size, floor(level));
        if (fract(level) > 0.0) soft = mix(soft, sample_level(texel, size, ceil(level)), fract(level));
        // Two soft edges that meet do not add up to a solid, and would let the background through.
        bool is_thinned = layer.interlocks != 0.0 && soft.a < color.a;
        color = !is_thinned ? soft : soft.a > 0.05 ? soft * (color.a / soft.a) : color;
    }
    bool is_past_box = any(lessThan(point, bounds.xy)) || any(greaterThanEqual(point, bounds.zw));
    bool is_outside = (layer.margin > 0.0 && is_past_box) || (origin_and_looks.w != 0.0 && inside != hard);
    result = is_outside ? vec4(0.0) : layer.tint * color * origin_and_looks.z;
}

#endif
#endif
