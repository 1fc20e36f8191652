#!/usr/bin/env python3
"""Writes the table through which a reloadable game calls the engine.

The declarations marked RONDO_API in the public headers are its one source. From them come:

  api_table.h         a struct with a pointer for each function
  api_engine.cpp      the engine's instance of that struct
  api_forwarders.cpp  for the game's side, a definition of each function that jumps through it
"""

import hashlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path

SCOPE_OR_DECLARATION = re.compile(
    r"^namespace (?P<opened>[\w:]+) \{|^\}  // namespace (?P<closed>[\w:]+)|^RONDO_API (?P<declaration>[^;]+);",
    re.MULTILINE,
)
SIGNATURE = re.compile(r"(?P<attribute>\[\[noreturn\]\] )?(?P<result>.+?) ?(?P<name>\w+)\((?P<parameters>.*)\)")


@dataclass
class Function:
    scope: str
    result: str
    name: str
    parameters: list[str]
    returns: bool


def split_parameters(text: str) -> list[str]:
    """Returns each parameter without its default value."""
    parameters = [""]
    depth = 0
    for character in text:
        depth += (character in "({<") - (character in ")}>")
        if character == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += character
    return [parameter.split("=")[0].strip() for parameter in parameters if parameter.strip()]


def read_functions(header: Path) -> list[Function]:
    functions = []
    scopes: list[str] = []
    for match in SCOPE_OR_DECLARATION.finditer(header.read_text(encoding="utf-8")):
        if match["opened"]:
            scopes.append(match["opened"])
        elif match["closed"]:
            scopes.pop()
        else:
            declaration = " ".join(match["declaration"].split())
            signature = SIGNATURE.fullmatch(declaration)
            if not signature or "..." in declaration:
                sys.exit(f"{header}: cannot forward `{declaration}`; declare a plain function with named parameters")
            parameters = split_parameters(signature["parameters"])
            returns = not signature["attribute"]
            functions.append(Function("::".join(scopes), signature["result"], signature["name"], parameters, returns))
    return functions


def table(functions: list[Function]) -> str:
    members = "".join(f"    {f.result} (*{f.name}_{i})({', '.join(f.parameters)});\n" for i, f in enumerate(functions))
    signature = hashlib.sha256(members.encode()).hexdigest()[:16]
    return (
        "#pragma once\n\n#include <rondo/rondo.h>\n\nnamespace rondo::detail {\n\n"
        f"inline constexpr uint64_t api_signature = 0x{signature};\n\n"
        f"struct Api {{\n{members}}};\n\n"
        "extern const Api engine_api;\nextern Api connected_api;\n\n}\n"
    )


def engine(functions: list[Function]) -> str:
    entries = "".join(f"    {f.scope}::{f.name},\n" for f in functions)
    return f'#include "api_table.h"\n\nconst rondo::detail::Api rondo::detail::engine_api = {{\n{entries}}};\n'


def forwarders(functions: list[Function]) -> str:
    text = '#include "api_table.h"\n\nrondo::detail::Api rondo::detail::connected_api;\n\n'
    for i, f in enumerate(functions):
        arguments = ", ".join(re.split(r"\W", parameter)[-1] for parameter in f.parameters)
        call = f"rondo::detail::connected_api.{f.name}_{i}({arguments})"
        body = f"return {call};" if f.returns else f"{call}; __builtin_unreachable();"
        text += f"namespace {f.scope} {{ {f.result} {f.name}({', '.join(f.parameters)}) {{ {body} }} }}\n"
    return text


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("usage: generate_api.py HEADER_FOLDER OUTPUT_FOLDER")
    headers, output = Path(sys.argv[1]), Path(sys.argv[2])
    functions = [function for header in sorted(headers.glob("*.h")) for function in read_functions(header)]
    output.mkdir(parents=True, exist_ok=True)
    for name, write in (("api_table.h", table), ("api_engine.cpp", engine), ("api_forwarders.cpp", forwarders)):
        (output / name).write_text(f"// Made by tools/generate_api.py.\n{write(functions)}", encoding="utf-8")


if __name__ == "__main__":
    main()
