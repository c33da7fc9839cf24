"""Checks a page's host steps against a trace of the shim. usage: traced.py PAGE TRACE"""

import re
import sys
from pathlib import Path

from browser import data_of

data = data_of(sys.argv[1])
performed = {}
for call in re.split(r"\n(?=cuda)", Path(sys.argv[2]).read_text()):
    performed.setdefault(call.split()[0], set()).update(re.findall(r"\bcl[A-Z]\w+", call))


def shown(steps):
    # The trace leaves out the calls that only ask a question.
    names = re.findall(r"\bcl[A-Z]\w+", " ".join(step["code"] for step in steps))
    return {name for name in names if not name.endswith("Info")}


assert shown(data["opening"]) <= performed["cudaMalloc"]
assert shown(data["building"]) <= performed["cudaLaunchKernel"]
stages = set()
for call in data["calls"]:
    name = "cudaLaunchKernel" if call["isLaunch"] else call["name"]
    assert shown(call["steps"]) <= performed[name], call
    stages |= {step["stage"] for step in call["steps"]}
assert {"buffers", "write", "kernel", "arguments", "enqueue", "read", "release"} <= stages
