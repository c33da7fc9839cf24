"""Lists the names in our headers that a program's macro could break.

A name is safe if it is reserved, or if it is part of an API, as NVIDIA's headers then use it too.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
INCLUDE = ROOT / "runtime-shim/include"
# Our additions to Thrust and CUB go with those libraries, which use plain names.
FOLDERS = [INCLUDE, *(f for f in ROOT.glob("libraries/*/include") if f.parent.name != "cccl")]
CLANG = ["clang++-22", "-std=c++17", "-w", "-D__CUDACC__"]
DEVICE = ["-xcuda", "--cuda-device-only", "-nocudainc", "-nocudalib"]
HOST = ["-xc++"]
SAFE = re.compile(
    r"_|CUPORT_|cuport|cuda|CUDA|defined$|(include|define|undef|pragma|if|ifn?def|el(se|if)"
    r"|endif|error|alignas|alignof|and|asm|auto|bool|break|case|catch|char|class|const|const_cast"
    r"|constexpr|continue|decltype|default|delete|do|double|enum|explicit|extern|false|final|float"
    r"|for|friend|goto|inline|int|long|mutable|namespace|new|noexcept|not|nullptr|operator|or"
    r"|override|private|protected|public|reinterpret_cast|return|short|signed|sizeof|static"
    r"|static_assert|static_cast|struct|switch|template|this|throw|true|try|typedef|typename|union"
    r"|unsigned|using|virtual|void|volatile|wchar_t|while)$"
)
NODE = re.compile(r"([| `]*)-(\w+) ")
PLACE = r"(?:<invalid sloc>|\S*:\d+|<scratch space>\S+)"
NAME = re.compile(
    rf"> {PLACE} (?:(?:implicit|used|referenced|constexpr|consteval|struct|class|union|typename|"
    r"(?:depth|index) \d+|'[^']*'(?::'[^']*')?|\.\.\.) )*(\w+)"
)
SCOPES = re.compile(
    r"(LinkageSpec|Namespace|CXXRecord|Enum|\w+Template|ClassTemplate\w*Specialization)Decl"
)


@dataclass
class Names:
    """The names that a set of headers declares."""

    api: set[str] = field(default_factory=set)
    # Parameters, locals, private members, and all in the namespaces cuport and details.
    internal: set[str] = field(default_factory=set)


def public_headers() -> list[Path]:
    found = [path for folder in FOLDERS for path in sorted(folder.rglob("*.h"))]
    return [path for path in found if "/cuport/" not in path.as_posix().split("/include", 1)[1]]


def compile_headers(headers: list[Path], options: list[str], macros: str = "") -> str:
    folders = [f"-I{folder}" for folder in FOLDERS]
    text = macros + "".join(f'#include "{h}"\n' for h in [INCLUDE / "cuda_runtime.h", *headers])
    with tempfile.NamedTemporaryFile("w") as source:
        source.write(text)
        source.flush()
        command = [*CLANG, *folders, *options, source.name]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def declared(headers: list[Path]) -> Names:
    names = Names()
    for side in DEVICE, HOST:
        dump = compile_headers(headers, [*side, "-fsyntax-only", "-Xclang", "-ast-dump"])
        # For each depth, whether what is declared there is API.
        is_api = {1: True}
        space = ""
        for line in dump.splitlines():
            if not (node := NODE.match(line)):
                continue
            depth, kind = (len(node[1]) + 1) // 2, node[2]
            named = NAME.search(line) if kind.endswith("Decl") else None
            name = named[1] if named else ""
            if kind == "AccessSpecDecl":
                is_api[depth] = is_api[depth - 1] and not line.endswith(" private")
                continue
            is_visible = is_api.get(depth, False) and "Parm" not in kind
            is_scope = SCOPES.fullmatch(kind) or kind == "FriendDecl"
            space = name if kind == "NamespaceDecl" else space
            # The classes in `details` are bases, whose members show.
            is_open = is_visible or (space == "details" and kind == "CXXRecordDecl")
            is_api[depth + 1] = is_open and bool(is_scope) and name not in ("cuport", "details")
            if name and not kind.startswith(("Using", "Linkage")) and not SAFE.match(name):
                (names.api if is_visible else names.internal).add(name)
    return names


def our_lines(preprocessed: str) -> Iterator[tuple[str, str]]:
    file = ""
    for line in preprocessed.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            file = marker[1]
        elif file.startswith(str(ROOT)):
            yield str(Path(file).resolve().relative_to(ROOT)), line


def clashes(headers: list[Path], taken: set[str]) -> dict[str, set[str]]:
    """Makes a macro of each other word in the headers, and sees which files expand one."""
    found: dict[str, set[str]] = {}
    for side in DEVICE, HOST:
        plain = compile_headers(headers, [*side, "-E", "-dD"])
        text = "".join((ROOT / file).read_text() for file in dict(our_lines(plain)))
        # What the headers define or ask about is API too.
        theirs = re.findall(r"^#define (\w+)", plain, re.MULTILINE)
        theirs += re.findall(r"(?:#ifn?def |defined\(|#if )(\w+)", text)
        words = set(re.findall(r"\b[A-Za-z_]\w*", text)) - taken - set(theirs)
        macros = "".join(f"#define {w} CLASH_{w}\n" for w in words if not SAFE.match(w))
        for file, line in our_lines(compile_headers(headers, [*side, "-E"], macros)):
            found.setdefault(file, set()).update(re.findall(r"CLASH_([A-Za-z_]\w*)", line))
    return {file: names for file, names in found.items() if names}


def main() -> int:
    headers = public_headers()
    core, everything = declared([]), declared(headers)
    if not {"dim3", "printf"} <= core.api:
        sys.exit("the headers did not parse")
    found = clashes(headers, everything.api)
    # One header's API is no excuse in those that every program has.
    for file, names in clashes([], core.api).items():
        found.setdefault(file, set()).update(names)
    for file, names in sorted(found.items()):
        print(f"{file}: {' '.join(sorted(names))}")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
