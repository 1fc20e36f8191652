#include "support/files.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace rondo::test {

TemporaryFolder::TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "rondo-test-XXXXXX";
    RONDO_ASSERT(mkdtemp(pattern.data()));
    path = fs::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

std::string read_all(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

void write_all(const fs::path& path, std::string_view content) {
    fs::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    file << content;
    file.close();
    EXPECT_TRUE(file) << "cannot write " << path;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << "no \"" << from << "\" in:\n" << text;
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

}  // namespace rondo::test
