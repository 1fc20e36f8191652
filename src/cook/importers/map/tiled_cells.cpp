// The encodings of a Tiled layer's cells.
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "cook/base64.h"
#include "cook/importers/map/tiled.h"

namespace rondo {

static bool is_space(char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }

Buffer decode_base64(const TiledNode& owner, std::string_view text) {
    std::optional<Buffer> bytes = decode_base64(text);
    if (!bytes) owner.refuse(nullptr, "holds data that is not base64; save the map again");
    return std::move(*bytes);
}

// Output grows only as it arrives, and stops one byte past what is wanted. So neither a false size nor a
// decompression bomb takes memory.
static bool make_room(Buffer& output, size_t used, size_t wanted) {
    if (used == output.size()) output.resize(std::min(std::max(used * 4, 64 * kilobyte), wanted + 1));
    return used <= wanted;
}

static std::optional<Buffer> unpack_zlib(const Buffer& input, size_t wanted) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {};
    stream.next_in = input.data();
    stream.avail_in = static_cast<uInt>(input.size());
    Buffer output;
    int status = inflateInit2(&stream, zlib_or_gzip);
    while (status == Z_OK && make_room(output, stream.total_out, wanted)) {
        stream.next_out = output.data() + stream.total_out;
        stream.avail_out = static_cast<uInt>(output.size() - stream.total_out);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    output.resize(stream.total_out);
    inflateEnd(&stream);
    if (status != Z_OK && status != Z_STREAM_END) return {};
    return output;
}

static std::optional<Buffer> unpack_zstd(const Buffer& input, size_t wanted) {
    const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    Buffer output;
    ZSTD_inBuffer from = {input.data(), input.size(), 0};
    ZSTD_outBuffer to = {};
    for (size_t unfinished = 1; unfinished && make_room(output, to.pos, wanted);) {
        to = {output.data(), output.size(), to.pos};
        unfinished = ZSTD_decompressStream(context.get(), &to, &from);
        const bool is_cut_short = unfinished && from.pos == from.size && to.pos < to.size;
        if (ZSTD_isError(unfinished) || is_cut_short) return {};
    }
    output.resize(to.pos);
    return output;
}

static std::vector<uint32_t> decode_binary(const TiledNode& data, const TiledNode& block, size_t count) {
    enum { None, Gzip, Zlib, Zstd };
    const int compression = data.choice("compression", {"", "gzip", "zlib", "zstd"});
    const Buffer packed = decode_base64(block, block.json ? block.text("data") : block.content());
    const std::optional<Buffer> bytes = compression == None   ? packed
                                        : compression == Zstd ? unpack_zstd(packed, count * 4)
                                                              : unpack_zlib(packed, count * 4);
    if (!bytes) block.refuse(nullptr, "holds compressed data that is damaged; save the map again");
    // A part of a cell counts as one too many.
    std::vector<uint32_t> ids(bytes->size() > count * 4 ? count + 1 : bytes->size() / 4);
    if (ids.size() == count && count > 0) memcpy(ids.data(), bytes->data(), count * 4);
    return ids;
}

static std::vector<uint32_t> decode_csv(const TiledNode& block) {
    std::vector<uint32_t> ids;
    const std::string_view text = block.content();
    const char* end = text.data() + text.size();
    const auto is_separator = [](char letter) { return letter == ',' || is_space(letter); };
    for (const char* next = text.data(); (next = std::find_if_not(next, end, is_separator)) != end;) {
        const auto [after, error] = std::from_chars(next, end, ids.emplace_back());
        if (error != std::errc())
            block.refuse(nullptr, "holds something that is not a tile's number in cell %zu", ids.size());
        next = after;
    }
    return ids;
}

std::vector<uint32_t> decode_tiled_cells(const TiledNode& data, const TiledNode& block, size_t count) {
    enum { Elements, Csv, Base64 };
    const int encoding = data.choice("encoding", {"", "csv", "base64"});
    std::vector<uint32_t> ids;
    if (encoding == Base64) {
        ids = decode_binary(data, block, count);
    } else if (block.json) {
        for (const Json id : (*block.json)["data"].items()) {
            ids.push_back(static_cast<uint32_t>(id.wide_whole(0, UINT32_MAX)));
        }
    } else if (encoding == Csv) {
        ids = decode_csv(block);
    } else {
        for (const TiledNode& tile : block.children("tile", nullptr)) {
            ids.push_back(static_cast<uint32_t>(tile.wide_whole("gid", 0, UINT32_MAX, 0)));
        }
    }
    if (ids.size() > count) block.refuse(nullptr, "has more than the %zu cells of its size; save the map again", count);
    if (ids.size() < count) block.refuse(nullptr, "has %zu of its %zu cells; save the map again", ids.size(), count);
    return ids;
}

}  // namespace rondo
