#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "platform/private_output.h"

namespace rondo {

Stream claim_output() {
    fflush(stdout);
    const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (output < 0) return Stream::None;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    // By lines, so that what a game prints keeps its place in the log.
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    return static_cast<Stream>(output);
}

void release_output(Stream output) {
    if (output == Stream::None) return;
    fflush(stdout);
    dup2(static_cast<int>(output), STDOUT_FILENO);
    close_stream(output);
}

}  // namespace rondo
