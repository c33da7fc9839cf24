"""Reads the device library's tables by running them through the C preprocessor."""

import ast
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
INCLUDE = ROOT / "runtime-shim/include"


@dataclass
class Builtin:
    result: str
    name: str
    parameters: list[str]
    # For one that is not supported, the way out.
    opencl: str
    effect: str


def preprocess(text: str) -> str:
    compiler = os.environ.get("CXX", "c++")
    command = [compiler, "-E", "-P", "-xc++", f"-I{INCLUDE}", f"-I{ROOT}", "-"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def rows(definitions: str, table: str) -> list[list[str]]:
    """Expands a table whose rows the `definitions` turn into `@ field ` field @`."""
    text = preprocess(f"{definitions}\n#include <{table}>\n")
    return [[field.strip() for field in row.split("`")] for row in text.split("@")[1::2]]


def string(literals: str) -> str:
    return str(ast.literal_eval(f"({literals})"))


def builtins(table: str) -> list[Builtin]:
    definitions = """
#define CUPORT_BUILTIN(result, name, types, opencl, effect) @ result`name`types`opencl`effect @
#define CUPORT_HELPER(result, name, types) @ result`__##name`types`"cuport_" #name`none @
#define CUPORT_UNSUPPORTED(result, name, types, why) @ result`name`types`why`unsupported @
#define CUPORT_FAST(precise, fast) precise
"""
    return [
        Builtin(result, name, re.findall(r"[^(), ][^(),]*", types), string(opencl), effect)
        for result, name, types, opencl, effect in rows(definitions, f"cuport/device/{table}.def")
    ]


def ptx_instructions() -> list[list[str]]:
    """The opcode, types, operands and OpenCL of each."""
    definitions = "#define CUPORT_INSTRUCTION(a, b, c, d) @ a`b`c`d @"
    table = rows(definitions, "rewriters/ptx/instructions.def")
    return [[string(field) for field in row] for row in table]


def ptx_registers() -> list[str]:
    definitions = "#define CUPORT_REGISTER(name, opencl) @ name @"
    return [string(name) for (name,) in rows(definitions, "rewriters/ptx/instructions.def")]
