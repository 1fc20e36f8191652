#include "cook/ledger.h"

#include "formats/cooked_file.h"
#include "platform/files.h"

namespace rondo {

static constexpr uint16_t ledger_version = 1;
static constexpr size_t smallest_record_size = 26;
static constexpr size_t smallest_input_size = 17;

static std::string read_string(ByteReader& reader) {
    const Bytes bytes = read_bytes(reader, read_varint(reader));
    return {bytes.data, bytes.data + bytes.size};
}

Ledger read_ledger(const std::filesystem::path& path) {
    Error ignored;
    const Buffer file = read_buffer(path, ignored).value_or(Buffer{});
    WorkArena arena;
    ByteReader reader;
    if (!read_payload(view_of(file), CookedKind::Ledger, ledger_version, arena, reader.bytes, ignored)) return {};

    Ledger ledger;
    ledger.pack_stamp = read_number<uint64_t>(reader);
    ledger.records.resize(static_cast<size_t>(read_count(reader, smallest_record_size)));
    for (SourceRecord& record : ledger.records) {
        record.path = read_string(reader);
        record.recipe = read_number<uint64_t>(reader);
        record.bundle = read_number<uint64_t>(reader);
        record.failure = read_string(reader);
        record.warnings.resize(static_cast<size_t>(read_count(reader, 1)));
        for (std::string& warning : record.warnings) warning = read_string(reader);
        record.inputs.resize(static_cast<size_t>(read_count(reader, smallest_input_size)));
        for (InputFile& input : record.inputs) {
            input = {read_string(reader), read_number<uint64_t>(reader), read_number<uint64_t>(reader)};
        }
    }
    return reader.failed ? Ledger{} : ledger;
}

bool write_ledger(const std::filesystem::path& path, const Ledger& ledger, Error& error) {
    WorkArena arena;
    ByteWriter writer = {arena};
    write_number<uint64_t>(writer, ledger.pack_stamp);
    write_number<uint32_t>(writer, static_cast<uint32_t>(ledger.records.size()));
    for (const SourceRecord& record : ledger.records) {
        write_text(writer, record.path.c_str());
        write_number<uint64_t>(writer, record.recipe);
        write_number<uint64_t>(writer, record.bundle);
        write_text(writer, record.failure.c_str());
        write_number<uint32_t>(writer, static_cast<uint32_t>(record.warnings.size()));
        for (const std::string& warning : record.warnings) write_text(writer, warning.c_str());
        write_number<uint32_t>(writer, static_cast<uint32_t>(record.inputs.size()));
        for (const InputFile& input : record.inputs) {
            write_text(writer, input.path.c_str());
            write_number<uint64_t>(writer, input.stamp);
            write_number<uint64_t>(writer, input.content);
        }
    }
    return write_file(path.string().c_str(), finish_cooked_file(writer, CookedKind::Ledger, ledger_version), error);
}

}  // namespace rondo
