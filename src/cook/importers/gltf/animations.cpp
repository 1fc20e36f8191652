#include <algorithm>

#include "cook/importers/gltf/nodes.h"

namespace rondo::gltf {
namespace {

struct Keys {
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times = {};
    std::vector<float> values = {};
};

std::optional<AnimatedProperty> property_called(const std::string& path) {
    if (path == "translation") return AnimatedProperty::Position;
    if (path == "rotation") return AnimatedProperty::Rotation;
    if (path == "scale") return AnimatedProperty::Scale;
    if (path == "weights") return AnimatedProperty::Weights;
    return std::nullopt;
}

Interpolation interpolation_called(const std::string& name) {
    return name == "STEP" ? Interpolation::Step : name == "CUBICSPLINE" ? Interpolation::Cubic : Interpolation::Linear;
}

bool all_finite(const std::vector<float>& numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

Keys read_keys(File& file, const tinygltf::AnimationSampler& sampler, size_t width, const char* animation) {
    Keys keys = {interpolation_called(sampler.interpolation), read_numbers(file, sampler.input).values,
                 read_numbers(file, sampler.output).values};
    const auto require = [&](bool condition, const char* fault) {
        if (!condition) refuse("animation \"%.200s\" %s; export it again", animation, fault);
    };
    require(!keys.times.empty(), "has a channel without keys");
    require(all_finite(keys.times) && all_finite(keys.values), "has a key that is not finite");
    require(std::is_sorted(keys.times.begin(), keys.times.end()), "has keys out of order");
    require(keys.values.size() == keys.times.size() * width * static_cast<size_t>(values_per_key(keys.interpolation)),
            "has a channel whose values do not match its times");
    return keys;
}

// Rotations that were stored as integers are only near unit length.
void normalize_rotations(std::vector<float>& values) {
    for (size_t i = 0; i < values.size(); i += 4) {
        const Quat unit = normalize(Quat{values[i], values[i + 1], values[i + 2], values[i + 3]});
        const float numbers[] = {unit.x, unit.y, unit.z, unit.w};
        std::copy_n(numbers, 4, &values[i]);
    }
}

// Exporters key every property of every bone in every frame, and most never change.
void shorten_if_constant(Keys& keys, size_t width) {
    std::vector<float>& values = keys.values;
    if (!std::equal(values.begin() + static_cast<ptrdiff_t>(width), values.end(), values.begin())) return;
    keys.interpolation = Interpolation::Step;
    keys.times = {0};
    values.resize(width);
}

AnimationData read_animation(File& file, const Scene& scene, const tinygltf::Animation& source, const char* name) {
    std::map<std::pair<int, AnimatedProperty>, const tinygltf::AnimationSampler*> samplers;
    for (const tinygltf::AnimationChannel& channel : source.channels) {
        const std::optional<AnimatedProperty> property = property_called(channel.target_path);
        if (!property) continue;
        const int node = item_at(scene.node_of_source, channel.target_node, "node");
        if (node >= 0) samplers[{node, *property}] = &item_at(source.samplers, channel.sampler, "sampler");
    }

    float duration = 0;
    std::map<std::vector<float>, std::vector<AnimationChannel>> channels_by_times;
    for (const auto& [target, sampler] : samplers) {
        const auto [node, property] = target;
        const size_t width = value_width(property, scene.nodes[node].weight_count);
        if (width == 0) continue;
        Keys keys = read_keys(file, *sampler, width, name);
        duration = std::max(duration, keys.times.back());
        if (keys.interpolation != Interpolation::Cubic) {
            if (property == AnimatedProperty::Rotation) normalize_rotations(keys.values);
            shorten_if_constant(keys, width);
        }
        channels_by_times[keys.times].push_back({node, property, keys.interpolation, {}, keep(file, keys.values)});
    }

    std::vector<AnimationChannel> channels;
    for (const auto& [times, group] : channels_by_times) {
        const Span<const float> shared = keep(file, times);
        for (const AnimationChannel& channel : group) channels.emplace_back(channel).times = shared;
    }
    return {name, duration, keep(file, channels)};
}

}  // namespace

std::vector<AnimationData> read_animations(File& file, const Scene& scene) {
    std::vector<AnimationData> animations;
    for (const tinygltf::Animation& source : file.animations) {
        // Games ask for an animation by name, so each must have one.
        const std::string name = source.name.empty() ? std::to_string(animations.size()) : source.name;
        animations.push_back(read_animation(file, scene, source, keep(file, name)));
    }
    for (const Json animation : list_of(file, "animations")) {
        for (const Json channel : animation["channels"].items()) {
            const Json target = channel["target"];
            if (!property_called(std::string(target["path"].text_or("")))) {
                warn(file.import, "animations of anything but transforms and morph weights are left out");
            } else if (target["node"]) {
                // tinygltf drops a malformed channel in silence, where these refuse it.
                target["node"].whole();
                channel["sampler"].whole();
            }
        }
    }
    return animations;
}

}  // namespace rondo::gltf
