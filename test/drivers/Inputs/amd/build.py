#!/usr/bin/env -S python3 -B
"""`build.py NAME GPU OPTIONS` optimises NAME.cl as AMD's driver would, with its device libraries.
The result is NAME.so, for this machine. $AMD_RETARGET names the program of retarget.cpp.
"""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from gates import amd_compiler, run

name, gpu, options = sys.argv[1:]
as_it_is = ["-O1", "-Xclang", "-disable-llvm-passes", "-march=native"]
steps: list[list[str | Path]] = [
    [*amd_compiler(gpu), *options.split(), "-S", "-emit-llvm", f"{name}.cl", "-o", f"{name}.ll"],
    [os.environ["AMD_RETARGET"], f"{name}.ll", f"{name}.bc"],
    ["clang-22", *as_it_is, "-shared", "-fPIC", f"{name}.bc", "-lm", "-o", f"{name}.so"],
]
for step in steps:
    passed, log = run(step, LD_PRELOAD="")
    if not passed:
        sys.exit(log)
