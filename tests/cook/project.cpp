#include "project.h"

#include "platform/files.h"

namespace rondo::test {

static std::string big_endian(uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

static std::string chunk(const std::string& type, const std::string& data) {
    uint32_t crc = ~0u;
    for (const char byte : type + data) {
        crc ^= static_cast<uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return big_endian(static_cast<uint32_t>(data.size())) + type + data + big_endian(~crc);
}

// As a zlib stream of one block that is not compressed.
static std::string deflated(const Pixels& bytes) {
    uint32_t sum = 1;
    uint32_t sum_of_sums = 0;
    for (const uint8_t byte : bytes) sum_of_sums = (sum_of_sums + (sum = (sum + byte) % 65521)) % 65521;
    const size_t size = bytes.size();
    return std::string{0x78,
                       1,
                       1,
                       static_cast<char>(size),
                       static_cast<char>(size >> 8),
                       static_cast<char>(~size),
                       static_cast<char>(~size >> 8)} +
           std::string(bytes.begin(), bytes.end()) + big_endian(sum_of_sums << 16 | sum);
}

std::string png(const PngDesc& desc) {
    const std::string format = {static_cast<char>(desc.depth), static_cast<char>(desc.color_type), 0, 0, 0};
    std::string file = "\x89PNG\r\n\x1a\n" + chunk("IHDR", big_endian(desc.width) + big_endian(desc.height) + format);
    if (!desc.palette.empty()) file += chunk("PLTE", {desc.palette.begin(), desc.palette.end()});
    if (!desc.transparency.empty()) file += chunk("tRNS", {desc.transparency.begin(), desc.transparency.end()});
    return file + chunk("IDAT", deflated(desc.rows)) + chunk("IEND", "");
}

Pack CookedProject::pack() {
    Bytes bytes;
    Pack result;
    Error error;
    EXPECT_TRUE(read_file(desc.pack_path.c_str(), arena, bytes, error) &&
                read_pack(bytes, "pack", arena, result, error))
        << error.message;
    return result;
}

ImageData CookedProject::image(uint64_t id) {
    const PackEntry* entry = find_entry(pack(), id);
    ImageData result;
    Error error;
    EXPECT_TRUE(entry && read_image_file(entry->file, arena, result, error)) << error.message;
    return result;
}

ModelData CookedProject::model(const char* name) {
    const PackEntry* entry = find_entry(pack(), detail::hash_name(name));
    ModelData result;
    Error error;
    EXPECT_TRUE(entry && read_model_file(entry->file, arena, result, error)) << name << ": " << error.message;
    return result;
}

}  // namespace rondo::test
