#!/usr/bin/env python3
"""Writes a C++ file that defines `const rondo::Bytes NAME` with the content of another file."""

import argparse
from pathlib import Path

BYTES_PER_LINE = 28


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path, help="its stem is NAME")
    arguments = parser.parse_args()

    content = arguments.source.read_bytes()
    # A string compiles many times faster than a list of numbers.
    lines = [
        '"' + "".join(f"\\x{byte:02x}" for byte in content[start:start + BYTES_PER_LINE]) + '"\n'
        for start in range(0, len(content) + 1, BYTES_PER_LINE)
    ]
    arguments.output.write_text(
        f'// Generated from {arguments.source.name}.\n#include "base/bytes.h"\n\nnamespace rondo {{\n\n'
        f"static const uint8_t content[] =\n{''.join(lines)};\n\n"
        f"extern const Bytes {arguments.output.stem} = {{content, sizeof content - 1}};\n\n}}  // namespace rondo\n"
    )


if __name__ == "__main__":
    main()
