"""Writes the glossary's examples as programs, and checks that it covers what cuport supports.

usage: examples.py PAGE FOLDER
"""

import re
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
sys.path.append(str(TESTS / "explain/Inputs"))
from browser import data_of  # noqa: E402

data, folder = data_of(sys.argv[1]), Path(sys.argv[2])

support = (TESTS.parent / "docs/support.md").read_text()
support = support[support.index("## Runtime calls") : support.index("## Portable PTX")]
first_columns = re.sub(r"(?m)^(?:#|\|(.*?)\|).*$", r"\1", support)
missing = set(re.findall(r"`(\w+)`", first_columns)) - {term[0] for term in data["terms"]}
assert not missing, f"give these a row in rewriters/terms/glossary: {sorted(missing)}"


def examples(place, side):
    return [each["example"][side] for each in data["entries"] if each["example"]["place"] == place]


def functions(head, place, side, opening=""):
    bodies = enumerate(examples(place, side))
    return [f"{head % i} {{\n{opening}\n{body}\n}}" for i, body in bodies]


def write(name, *parts):
    (folder / name).write_text("\n".join(line for part in parts for line in part) + "\n")


write(
    "examples.inc",
    examples("file", "cuda"),
    functions(
        "__global__ void kernel%d(float *data, int *counts, int n)",
        "kernel",
        "cuda",
        "int i = blockIdx.x * blockDim.x + threadIdx.x;",
    ),
    functions(
        "void host%d(float *host, float *data, size_t bytes, int n, cudaStream_t stream)",
        "host",
        "cuda",
    ),
    ["void (*const kernels[])(float *, int *, int) = {"],
    [f"kernel{i}," for i in range(len(examples("kernel", "cuda")))],
    ["};"],
)
write("files.cl", examples("file", "opencl"))
write(
    "kernels.cl",
    functions(
        "__kernel void kernel%d(__global float *data, __global int *counts, int n)",
        "kernel",
        "opencl",
        "int i = get_global_id(0);",
    ),
)
write(
    "hosts.cpp",
    [
        "#define CL_TARGET_OPENCL_VERSION 200",
        "#define CL_USE_DEPRECATED_OPENCL_1_2_APIS",
        "#include <CL/cl.h>",
        "cl_platform_id platform; cl_device_id device; cl_context context; cl_command_queue queue;",
        "cl_program program; cl_kernel kernel; cl_mem buffer; cl_int error, n;",
        "float *host; size_t bytes;",
        "int main() {}",
    ],
    functions("void host%d()", "host", "opencl"),
)
