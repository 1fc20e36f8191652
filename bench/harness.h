// What every group of benchmarks shares. A speed is a ratio to a peer, on the same work, in the same run.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "platform/process.h"

namespace rondo::bench {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Bench {
    std::string wanted;  ///< A group, one row, or empty for all.
    bool json = false;
    fs::path folder;  ///< For files of this run; it is removed at the end.
    int rows_reported = 0;
};

/// Whether this group (`sprites`) or row (`sprites/bulk-vs-sfml`) is to be measured.
bool wants(const Bench& bench, const std::string& name);

/// `ours` and `peer` are costs: less is better.
struct Row {
    std::string name;
    double ours = 0;
    double peer = 0;
    std::string peer_name;
    std::string unit;
};

void report(Bench& bench, const Row& row);

/// Ends the run with status 1, once everything on the way has been cleaned up.
[[noreturn]] void give_up(const std::string& message);

/// The lowest cost that each contender returns. They take turns, so that a busy moment hits them alike.
std::vector<double> best_of(int rounds, const std::vector<std::function<double()>>& contenders);

/// A running program, which is killed at the end of its scope.
struct Child {
    Process process;
    fs::path output_path;
    fs::path errors_path;

    /// `environment` is as in `ProcessDesc`.
    Child(const Bench& bench, const Words& command, const Words& environment = {});
    Child(const Child&) = delete;
    ~Child() { kill_process(process); }
};

/// Runs a program to its end and returns its stdout. It gives up unless the status is 0.
std::string run(const Bench& bench, const Words& command, const Words& environment = {});

/// The path of a program from `rondo_bench_program`.
std::string bench_program(const std::string& name);

/// A missing file reads as empty.
std::string read_all(const fs::path& path);
/// Writes in place, and makes the folders on the way.
void write_all(const fs::path& path, const std::string& content);

/// An X server of this run's own, so that every program draws to the same kind of window.
struct VirtualDisplay {
    Child server;
    std::string variable;  ///< DISPLAY=...

    explicit VirtualDisplay(const Bench& bench);
};

}  // namespace rondo::bench
