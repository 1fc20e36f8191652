#include <gmock/gmock.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/profile.h"
#include "base/utf8.h"
#include "support/files.h"

namespace rondo::test {
namespace {

TEST(Log, HidesLowLevelsFromTheTerminalButNotFromTheFile) {
    const TemporaryFolder folder;
    const std::string long_text(10000, 'x');
    ASSERT_TRUE(set_log_file((folder.path / "log.txt").c_str()));
    testing::internal::CaptureStderr();
    log_debug("quiet");
    log_info("%d%%", 50);
    log_warning("careful");
    log_error("%s", long_text.c_str());
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "50%\nwarning: careful\nerror: " + long_text + "\n");
    set_log_file(nullptr);
    EXPECT_THAT(read_all(folder.path / "log.txt"),
                testing::MatchesRegex(" *[0-9.]+ debug: quiet\n *[0-9.]+ 50%\n.*x\n"));
}

TEST(Error, MayQuoteItself) {
    Error error;
    fail(error, "cause");
    EXPECT_FALSE(fail(error, "file: %s", error.message));
    EXPECT_STREQ(error.message, "file: cause");
}

TEST(Profile, ScopesNestAndAddUp) {
    set_profiling(true);
    for (int i = 0; i < 3; ++i) {
        RONDO_PROFILE("outer");
        for (int j = 0; j < 2; ++j) {
            RONDO_PROFILE(std::string("inner").c_str());
        }
    }
    { RONDO_PROFILE("inner"); }
    const Span<const ProfileNode> nodes = profile_nodes();
    const ProfileNode& outer = nodes[nodes[0].first_child];
    const ProfileNode& inner = nodes[outer.first_child];
    EXPECT_STREQ(inner.name.text, "inner");
    EXPECT_EQ(outer.calls, 3);
    EXPECT_EQ(inner.calls, 6);
    EXPECT_GE(outer.total_ns, inner.total_ns);
    EXPECT_EQ(nodes[outer.next_sibling].calls, 1);
    set_profiling(false);
}

TEST(Utf8, DecodesEveryLengthAndReplacesWhatIsInvalid) {
    const auto decode = [](const char* text) {
        std::u32string characters;
        while (*text) characters += static_cast<char32_t>(next_character(text));
        return characters;
    };
    EXPECT_EQ(decode("a\u00e9\u20ac\U0001f41d"), U"a\u00e9\u20ac\U0001f41d");
    // A stray continuation, an overlong form, a surrogate, and a cut end.
    EXPECT_EQ(decode("\x80|\xe0\x80\xaf|\xed\xa0\x80|\xe2\x82"), U"\ufffd|\ufffd|\ufffd|\ufffd");
}

TEST(Bytes, RoundTripAndNeverReadPastTheEnd) {
    TemporaryArena arena;
    ByteWriter writer = {arena};
    write_number<uint16_t>(writer, 0x0102);
    write_varint(writer, 300);
    write_text(writer, "hi");
    EXPECT_EQ(string_of(written_bytes(writer)), "\x02\x01\xac\x02\x02hi");

    ByteReader reader = {written_bytes(writer)};
    EXPECT_EQ(read_number<uint16_t>(reader), 0x0102);
    EXPECT_EQ(read_varint(reader), 300);
    EXPECT_STREQ(read_text(reader, arena), "hi");
    EXPECT_FALSE(reader.failed);
    EXPECT_EQ(read_number<uint32_t>(reader), 0);
    EXPECT_TRUE(reader.failed);
}

TEST(Hash, MatchesThePublishedValuesAndIgnoresHowBytesAreSplit) {
    EXPECT_EQ(hash_bytes("", 0), 0x2d06800538d394c2u);
    EXPECT_EQ(detail::hash_name("a"), 0xaf63dc4c8601ec8cu);

    const std::vector<uint32_t> numbers(3072, 0xabcdef01);
    Hasher whole;
    Hasher pieces;
    mix_bytes(whole, numbers.data(), numbers.size() * sizeof(uint32_t));
    for (const uint32_t number : numbers) mix_value(pieces, number);
    EXPECT_EQ(finish_hash(whole), finish_hash(pieces));
}

}  // namespace
}  // namespace rondo::test
