// The light that a point of a mesh sends to the eye. A light of intensity 1 shows a white matt surface that
// faces it as white, so the pi of the usual formulas cancels.

const int CASCADES = 3;
const ivec2 LIGHT_TILES = ivec2(16, 9);

layout(binding = 2, std140) uniform LightUniforms {
    vec3 to_sun;
    float exposure;
    vec3 sun;
    float smooths_highlights;
    vec3 sky;
    int light_tiles;  // Where they start in the tables.
    vec3 ground;
    float shadow_side;  // Of one cascade, in texels. They lie in a row.
    vec4 fog_color;
    vec4 fog_ramp;            // The fog at a distance d is x * d + y.
    vec4 cascades[CASCADES];  // The depths at which it starts to fade and has faded, and the size of its texels.
    mat4 to_cascade[CASCADES];
} light;

layout(binding = 7) uniform sampler2DShadow shadow_map;

struct Surface {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;
    vec3 reflectance;  // Seen head on.
    float roughness;
};

// A tent filter three texels wide, from four bilinear comparisons. It changes smoothly with the place.
float filtered_shadow(vec3 place) {
    vec2 size = vec2(CASCADES, 1) * light.shadow_side;
    vec2 corner = floor(place.xy * size + 0.5);
    vec2 past = place.xy * size + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * past;
    vec2 high_weight = 1.0 + 2.0 * past;
    vec2 low = (corner - 1.5 + (2.0 - past) / low_weight) / size;
    vec2 high = (corner + 0.5 + past / high_weight) / size;
    return (low_weight.x * low_weight.y * textureLod(shadow_map, vec3(low, place.z), 0.0) +
            high_weight.x * low_weight.y * textureLod(shadow_map, vec3(high.x, low.y, place.z), 0.0) +
            low_weight.x * high_weight.y * textureLod(shadow_map, vec3(low.x, high.y, place.z), 0.0) +
            high_weight.x * high_weight.y * textureLod(shadow_map, vec3(high, place.z), 0.0)) / 16.0;
}

// Each cascade fades into the next, and the last into full sun.
float sun_visibility(vec3 facing) {
    float depth = -dot(from_eye, camera.backward);
    int cascade = int(depth > light.cascades[0].y) + int(depth > light.cascades[1].y);
    float visible = 0.0;
    float undecided = 1.0;
    do {
        vec4 range = light.cascades[cascade];
        // Looking from a little above the surface keeps it from shadowing itself.
        vec3 lifted = from_eye + facing * range.z * 1.2;
        float share = undecided * clamp((range.y - depth) / (range.y - range.x), 0.0, 1.0);
        visible += share * filtered_shadow((light.to_cascade[cascade] * vec4(lifted, 1.0)).xyz);
        undecided -= share;
    } while (++cascade < CASCADES && undecided > 0.0);
    return visible + undecided;
}

// glTF's BRDF: GGX, with Smith's correlated masking and Schlick's Fresnel term.
vec3 reflected(Surface surface, vec3 to_light) {
    float to_light_cosine = max(dot(surface.normal, to_light), 0.0);
    if (!GLOSSY) return surface.diffuse * to_light_cosine;

    vec3 halfway = unit(to_light + surface.to_eye);
    float to_eye_cosine = max(dot(surface.normal, surface.to_eye), 1e-4);
    float halfway_cosine = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float alpha = surface.roughness * surface.roughness;
    float alpha2 = alpha * alpha;
    float spread = mix(1.0, alpha2, halfway_cosine * halfway_cosine);
    float masking = 0.5 / (to_light_cosine * sqrt(mix(to_eye_cosine * to_eye_cosine, 1.0, alpha2)) +
                           to_eye_cosine * sqrt(mix(to_light_cosine * to_light_cosine, 1.0, alpha2)));
    float slant = clamp(1.0 - dot(surface.to_eye, halfway), 0.0, 1.0);
    float grazing = slant * slant * slant * slant * slant;
    vec3 specular = mix(surface.reflectance, vec3(1.0), grazing) * masking * alpha2 / (spread * spread);
    return (surface.diffuse * 0.96 * (1.0 - grazing) + specular) * to_light_cosine;
}

// The surroundings are the sky over the ground. A smooth surface mirrors their horizon, and a rough one blurs it.
vec3 ambient_light(Surface surface) {
    vec3 matt = surface.diffuse * mix(light.ground, light.sky, 0.5 + 0.5 * surface.normal.y);
    if (!GLOSSY) return matt;

    vec3 bounce = reflect(-surface.to_eye, surface.normal);
    float height = mix(bounce.y, surface.normal.y, surface.roughness * surface.roughness);
    vec3 mirrored = mix(light.ground, light.sky, clamp(0.5 + 0.5 * height / surface.roughness, 0.0, 1.0));
    float slant = 1.0 - clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    vec3 at_edge = max(surface.reflectance, 1.0 - surface.roughness);
    vec3 fresnel = mix(surface.reflectance, at_edge, slant * slant * slant * slant * slant);
    return matt * (1.0 - fresnel) + mirrored * fresnel;
}

vec3 point_light(Surface surface) {
    vec4 clip = camera.to_clip * vec4(from_eye, 1.0);
    ivec2 tile = clamp(ivec2((clip.xy / clip.w * 0.5 + 0.5) * vec2(LIGHT_TILES)), ivec2(0), LIGHT_TILES - 1);
    ivec2 list = ivec2(table(light.light_tiles + tile.y * LIGHT_TILES.x + tile.x).xy);
    vec3 sum = vec3(0.0);
    for (int at = list.x; at < list.y; at += 2) {
        vec4 place = table(at);  // From the eye, and its range.
        vec3 offset = place.xyz - from_eye;
        float squared = max(dot(offset, offset), 1e-4);
        float reach = squared / (place.w * place.w);
        // The falloff of KHR_lights_punctual.
        float falloff = clamp(1.0 - reach * reach, 0.0, 1.0) / squared;
        sum += table(at + 1).rgb * falloff * reflected(surface, offset * inversesqrt(squared));
    }
    return sum;
}

// Up to the knee a colour is untouched. Beyond, it keeps its hue as it nears 1, and then pales.
vec3 tone_map(vec3 shade) {
    const float knee = 0.8;
    float peak = max(max(shade.r, shade.g), max(shade.b, knee));
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    vec3 smoothed = mix(vec3(mapped), shade * mapped / peak, 1.0 / (0.15 * (peak - mapped) + 1.0));
    return mix(shade, smoothed, light.smooths_highlights);
}
