#include "harness.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace rondo::bench {

bool wants(const Bench& bench, const std::string& name) {
    const std::string& wanted = bench.wanted;
    return wanted.empty() || wanted == name || name.starts_with(wanted + "/") || wanted.starts_with(name + "/");
}

void report(Bench& bench, const Row& row) {
    if (!wants(bench, row.name)) return;
    const double ratio = row.peer / row.ours;
    if (bench.json) {
        std::printf(R"({"name":"%s","ours":%.6g,"peer":%.6g,"peer_name":"%s","unit":"%s","ratio":%.6g})"
                    "\n",
                    row.name.c_str(), row.ours, row.peer, row.peer_name.c_str(), row.unit.c_str(), ratio);
    } else {
        if (bench.rows_reported == 0) {
            std::printf("%-28s %7s %10s %10s  %-10s %s\n", "name", "ratio", "Rondo", "peer", "unit", "peer's name");
        }
        std::printf("%-28s %7.2f %10.4g %10.4g  %-10s %s\n", row.name.c_str(), ratio, row.ours, row.peer,
                    row.unit.c_str(), row.peer_name.c_str());
    }
    std::fflush(stdout);
    ++bench.rows_reported;
}

void give_up(const std::string& message) { throw std::runtime_error(message); }

std::vector<double> best_of(int rounds, const std::vector<std::function<double()>>& contenders) {
    std::vector<double> best(contenders.size(), INFINITY);
    for (int round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < best.size(); ++i) best[i] = std::min(best[i], contenders[i]());
    }
    return best;
}

static std::vector<const char*> pointers_to(const Words& words) {
    std::vector<const char*> pointers;
    for (const std::string& word : words) pointers.push_back(word.c_str());
    return pointers;
}

Child::Child(const Bench& bench, const Words& command, const Words& environment) {
    static int count = 0;
    output_path = bench.folder / (std::to_string(++count) + ".output");
    errors_path = fs::path(output_path).replace_extension(".errors");
    const std::vector<const char*> arguments = pointers_to(command);
    const std::vector<const char*> variables = pointers_to(environment);
    const ProcessDesc desc = {.arguments = {arguments.data(), static_cast<int>(arguments.size())},
                              .environment = {variables.data(), static_cast<int>(variables.size())},
                              .output_path = output_path.c_str(),
                              .errors_path = errors_path.c_str()};
    if (Error error; !start_process(process, desc, error)) give_up(error.message);
}

std::string run(const Bench& bench, const Words& command, const Words& environment) {
    Child child(bench, command, environment);
    int status = 0;
    wait_for_process(child.process, -1, status);
    if (status != 0)
        give_up(command[0] + " ended with " + std::to_string(status) + ":\n" + read_all(child.errors_path));
    return read_all(child.output_path);
}

std::string bench_program(const std::string& name) {
    return fs::path(own_executable_path()).parent_path().parent_path() / "bench" / name;
}

void write_all(const fs::path& path, const std::string& content) {
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) give_up("cannot write " + path.string());
}

std::string read_all(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

// If this program is interrupted, the server ends by itself once it has had no client for a minute.
VirtualDisplay::VirtualDisplay(const Bench& bench)
    : server(bench,
             {"Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-terminate", "60"}) {
    // Once it is ready, it prints the number of the free display that it took.
    std::string number;
    while (!(number = read_all(server.output_path)).ends_with('\n')) {
        if (int status = 0; wait_for_process(server.process, 20, status)) {
            give_up("Xvfb did not start:\n" + read_all(server.errors_path));
        }
    }
    variable = "DISPLAY=:" + number.substr(0, number.size() - 1);
}

}  // namespace rondo::bench
