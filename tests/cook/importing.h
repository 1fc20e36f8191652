// One file through its importer, without a project around it.
#pragma once

#include <gmock/gmock.h>

#include "base/random.h"
#include "cook/importers/table.h"
#include "support/files.h"

namespace rondo::test {

/// The low `size` bytes of a number, little-endian.
inline std::string little(uint64_t number, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
    return bytes;
}

struct Importing : testing::Test {
    TemporaryFolder folder;
    TemporaryArena arena;
    ImportSettings settings;
    Import import;
    Error error;

    /// The cooked file, which lasts as long as the test.
    Bytes cook(const std::string& name, std::string_view content) {
        import = {folder.path, name, settings, true};
        const Buffer source(content.begin(), content.end());
        const Buffer cooked = choose_importer(name, view_of(source)).cook(import, view_of(source));
        ByteWriter writer = {arena};
        write_bytes(writer, cooked.data(), cooked.size());
        return written_bytes(writer);
    }

    /// Empty if it cooks.
    std::string refusal(const std::string& name, std::string_view content) {
        try {
            cook(name, content);
        } catch (const std::runtime_error& cause) {
            return cause.what();
        }
        return "";
    }

    template <class T = int64_t>
    T fact(std::string_view key) const {
        for (const Fact& found : import.facts) {
            if (found.key == key) return std::get<T>(found.value);
        }
        ADD_FAILURE() << "no fact " << key;
        return {};
    }

    void expect_every_cut_refused(const std::string& name, std::string_view whole, size_t step = 1) {
        ASSERT_EQ(refusal(name, whole), "");
        for (size_t cut = 1; cut < whole.size(); cut += step) {
            EXPECT_NE(refusal(name, whole.substr(0, whole.size() - cut)), "") << name << " less " << cut << " bytes";
        }
    }

    /// Changes a few bytes of the file, time after time. Whatever still cooks must be read back.
    template <class Data>
    void expect_damage_survived(const std::string& name, const std::string& whole,
                                bool (*read)(Bytes, Arena&, Data&, Error&), int rounds = 300) {
        Random random = seeded_random(4);
        for (int round = 0; round < rounds; ++round) {
            std::string damaged = whole;
            for (int change = 0; change <= round % 3; ++change) {
                const uint32_t place = next_below(random, static_cast<uint32_t>(whole.size()));
                damaged[place] = static_cast<char>(next_bits(random));
            }
            if (!refusal(name, damaged).empty()) continue;
            Data data;
            EXPECT_TRUE(read(cook(name, damaged), arena, data, error)) << "round " << round << ": " << error.message;
        }
    }
};

}  // namespace rondo::test
