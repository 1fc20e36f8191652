// Loading cooked assets against decoding their sources, and what a cook costs when little or nothing changed.
#include "cook/cook.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <tiny_gltf.h>

#include <ctime>
#include <thread>

#include "assets/assets.h"
#include "base/os.h"
#include "harness.h"

namespace rondo::bench {
namespace {

const fs::path repository = RONDO_SOURCE_DIR;

CookDesc describe(const fs::path& folder) { return {folder / "assets", folder / "cache", folder / "game.pack"}; }

/// Returns the milliseconds that it took.
double cook(const fs::path& folder, int cooked, int unchanged) {
    const int64_t start = now_ns();
    const CookResult result = cook_project(describe(folder));
    const double ms = static_cast<double>(now_ns() - start) / ns_per_ms;
    if (!result.errors.empty()) give_up(result.errors[0]);
    if (result.cooked != cooked || result.unchanged != unchanged) give_up("the cooker did not do what was needed");
    return ms;
}

/// The showcase's art, and its screenshots as JPEG to stand for photographs.
Words copy_sources(const fs::path& assets) {
    fs::create_directories(assets);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(repository / "examples/showcase/assets")) {
        const std::string name = entry.path().parent_path().stem().string() + "-" + entry.path().filename().string();
        if (name.ends_with(".png") || name.ends_with(".glb")) fs::copy_file(entry.path(), assets / name);
    }
    for (const std::string name : {"showcase-2d", "showcase-3d"}) {
        int width = 0;
        int height = 0;
        stbi_uc* pixels =
            stbi_load((repository / "docs/images" / (name + ".png")).c_str(), &width, &height, nullptr, 3);
        if (!pixels) give_up(name + ".png is missing from docs/images");
        stbi_write_jpg((assets / (name + ".jpg")).c_str(), width, height, 3, pixels, 90);
        stbi_image_free(pixels);
    }
    Words names;
    for (const fs::directory_entry& entry : fs::directory_iterator(assets)) names.push_back(entry.path().filename());
    return names;
}

bool is_model(const std::string& name) { return name.ends_with(".glb"); }

/// Both sides count the pixels of images and the triangles of models, and keep all until the end, as a game would.
int64_t load_cooked(const fs::path& folder, const Words& names) {
    if (Error error; !mount_pack(describe(folder).pack_path.c_str(), error)) give_up(error.message);
    int64_t count = 0;
    for (const std::string& name : names) {
        if (is_model(name)) {
            const ModelData& model = model_data(load_model(name.c_str()));
            for (const MeshData& mesh : model.meshes) count += mesh.indices.count / 3;
            for (const MaterialData& material : model.materials) {
                for (const auto slot : texture_slots) image_size((material.*slot).image);
            }
        } else {
            const Vec2 size = image_size(load_image(name.c_str()));
            count += static_cast<int64_t>(size.x * size.y);
        }
    }
    return count;
}

std::vector<std::shared_ptr<void>> decoded;

int64_t decode_sources(const fs::path& folder, const Words& names) {
    int64_t count = 0;
    for (const std::string& name : names) {
        const fs::path path = folder / "assets" / name;
        if (is_model(name)) {
            const auto model = std::make_shared<tinygltf::Model>();
            if (std::string problem; !tinygltf::TinyGLTF().LoadBinaryFromFile(model.get(), &problem, &problem, path))
                give_up(problem);
            for (const tinygltf::Mesh& mesh : model->meshes) {
                for (const tinygltf::Primitive& part : mesh.primitives) {
                    const int corners = part.indices >= 0 ? part.indices : part.attributes.at("POSITION");
                    count += static_cast<int64_t>(model->accessors[static_cast<size_t>(corners)].count / 3);
                }
            }
            decoded.push_back(model);
        } else {
            int width = 0;
            int height = 0;
            decoded.emplace_back(stbi_load(path.c_str(), &width, &height, nullptr, 4), stbi_image_free);
            count += int64_t{width} * height;
        }
    }
    return count;
}

// Processor time, of all threads, so that Rondo gains nothing by using several.
void compare_loading(Bench& bench, const std::string& row, const fs::path& folder, const Words& names) {
    if (!wants(bench, row)) return;
    int64_t counts[2] = {};
    const auto timed = [&](int64_t& count, auto load) {
        return [&count, &folder, &names, load] {
            const std::clock_t start = std::clock();
            count = load(folder, names);
            const std::clock_t end = std::clock();
            unmount_pack();
            decoded.clear();
            return 1000.0 * static_cast<double>(end - start) / CLOCKS_PER_SEC;
        };
    };
    const std::vector<double> ms = best_of(15, {timed(counts[0], load_cooked), timed(counts[1], decode_sources)});
    if (counts[0] != counts[1]) give_up("the cooked assets and their sources differ in pixels or triangles");
    report(bench, {row, ms[0], ms[1], "stb_image and tinygltf", "ms"});
}

void measure_loading(Bench& bench) {
    const fs::path folder = bench.folder / "load";
    const Words names = copy_sources(folder / "assets");
    cook(folder, static_cast<int>(names.size()), 0);
    Words images;
    Words models;
    for (const std::string& name : names) (is_model(name) ? models : images).push_back(name);
    compare_loading(bench, "cook/load-vs-source", folder, names);
    compare_loading(bench, "cook/load-images-vs-source", folder, images);
    compare_loading(bench, "cook/load-models-vs-source", folder, models);
}

/// Sprites of 128 x 128 pixels, each different, in folders of a hundred.
fs::path make_sprites(const Bench& bench, int count) {
    constexpr int side = 128;
    fs::path folder = bench.folder / std::to_string(count);
    std::vector<Color> pixels(size_t{side} * side);
    for (int i = 0; i < count; ++i) {
        for (int at = 0; at < side * side; ++at) {
            const int row = at / side;
            const Vec2 from_middle = {static_cast<float>(at % side) - 63.5f, static_cast<float>(row) - 63.5f};
            pixels[static_cast<size_t>(at)] = {static_cast<uint8_t>(at % side + i),
                                               static_cast<uint8_t>(at / side + i / 256),
                                               static_cast<uint8_t>(length(from_middle) * 3),
                                               static_cast<uint8_t>(clamp(60 - length(from_middle), 0, 1) * 255)};
        }
        const fs::path path = folder / "assets" / std::to_string(i / 100) / (std::to_string(i) + ".png");
        fs::create_directories(path.parent_path());
        stbi_write_png(path.c_str(), side, side, 4, pixels.data(), 0);
    }
    // The cooker does not trust the time of a file that was written a moment ago.
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return folder;
}

std::function<double()> full_cook(const fs::path& folder, int count) {
    return [=] {
        fs::remove_all(describe(folder).cache_folder);
        fs::remove(describe(folder).pack_path);
        return cook(folder, count, 0);
    };
}

void measure_cooking(Bench& bench) {
    const bool wants_unchanged = wants(bench, "cook/unchanged-vs-full");
    const bool wants_growth = wants(bench, "cook/tenfold-vs-twelve-times");
    if (!wants_unchanged && !wants_growth) return;
    const fs::path thousand = make_sprites(bench, 1000);
    if (wants_unchanged) {
        const std::vector<double> ms = best_of(5, {full_cook(thousand, 1000), [&] { return cook(thousand, 0, 1000); }});
        report(bench, {"cook/unchanged-vs-full", ms[1], ms[0], "a full cook", "ms"});
    }
    if (wants_growth) {
        const std::vector<double> ms =
            best_of(3, {full_cook(make_sprites(bench, 10000), 10000), full_cook(thousand, 1000)});
        report(bench, {"cook/tenfold-vs-twelve-times", ms[0], 12 * ms[1], "twelve cooks of a tenth", "ms"});
    }
}

}  // namespace

void measure_cook(Bench& bench) {
    measure_loading(bench);
    measure_cooking(bench);
}

}  // namespace rondo::bench
