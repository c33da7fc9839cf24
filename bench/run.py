#!/usr/bin/env python3
"""Builds each workload with nvcc and with cuport, checks that both agree, and compares times."""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
WHOLE, BUILD = "whole program", "build"


class Failure(Exception):
    """A workload could not be built or run, or gave a different result."""


@dataclass
class Result:
    """One line of `bench::result`."""

    digest: str
    tolerance: float
    sums: list[float]

    def is_close(self, other: "Result") -> bool:
        limit = self.tolerance * max(map(abs, self.sums))
        pairs = zip(self.sums, other.sums, strict=True)
        return self.tolerance > 0 and all(abs(ours - theirs) <= limit for ours, theirs in pairs)


@dataclass
class Side:
    """One way to run a workload, and what its runs gave."""

    program: Path
    environment: dict[str, str]
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    results: list[Result] = field(default_factory=list)

    def run(self) -> None:
        output, milliseconds = execute([str(self.program)], self.environment)
        self.times[WHOLE].append(milliseconds)
        for kind, *values in (line.split("\t") for line in output.splitlines()):
            if kind == "time":
                self.times[values[0]].append(float(values[1]))
            elif kind == "result":
                self.results.append(Result(values[0], float(values[1]), [*map(float, values[2:])]))


@dataclass
class Row:
    """Milliseconds for CUDA, for cuport, and for cuport with each `--also` setting."""

    workload: str
    name: str
    times: list[list[float]]
    agreement: str

    def ratio(self, side: int = 1) -> float:
        return statistics.median(self.times[side]) / statistics.median(self.times[0])


def execute(command: list[str], environment: dict[str, str]) -> tuple[str, float]:
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, timeout=120
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(error) from error
    if done.returncode != 0:
        raise Failure(f"{command[0]} ended with status {done.returncode}\n{done.stderr}")
    return done.stdout, (time.perf_counter() - start) * 1000


def build(source: Path, folder: Path, options: argparse.Namespace) -> list[Side]:
    environment = {"BENCH_QUICK": "1"} if options.quick else {}
    extra = re.findall(r"^// flags:(.*)", source.read_text(), re.MULTILINE)
    sides = []
    for name, compiler in [("cuda", options.nvcc), ("cuport", options.cuport_nvcc)]:
        side = Side(folder / f"{source.stem}.{name}", environment)
        flags = [
            "-O2",
            "-std=c++17",
            f"-arch={options.arch}",
            f"-I{HERE}",
            *" ".join(extra).split(),
        ]
        _, milliseconds = execute([compiler, str(source), *flags, "-o", str(side.program)], {})
        side.times[BUILD].append(milliseconds)
        sides.append(side)
    for setting in options.also:
        name, _, value = setting.partition("=")
        sides.append(Side(sides[1].program, environment | {name: value}))
    return sides


def agreement(sides: list[Side]) -> str:
    expected = sides[0].results
    if not expected or any(len(side.results) != len(expected) for side in sides):
        raise Failure("a result is missing")
    pairs = [pair for side in sides[1:] for pair in zip(expected, side.results, strict=True)]
    unequal = [(ours, theirs) for ours, theirs in pairs if ours.digest != theirs.digest]
    if not all(ours.is_close(theirs) for ours, theirs in unequal):
        raise Failure("the results differ")
    return "close" if unequal else "identical"


def measure(workload: str, sides: list[Side], rounds: int) -> list[Row]:
    # Fill cuport's program cache, and leave that run's times out.
    for side in sides[1:]:
        Side(side.program, side.environment).run()
    for turn in range(rounds):
        for side in sides if turn % 2 else reversed(sides):
            side.run()
    verdict = agreement(sides)
    return [
        Row(workload, name, [side.times[name] for side in sides if name in side.times], verdict)
        for name in sides[0].times
    ]


def figure(times: list[float]) -> str:
    median = statistics.median(times)
    return f"{median:10.4g} ±{(max(times) - min(times)) / 2 / median:<4.0%}"


def bar(ratio: float) -> str:
    """Grows left from the axis where cuport is faster, and right where it is slower."""
    length = min(round(abs(math.log2(ratio)) * 12), 12)
    return f"{'█' * length:>12}│" if ratio < 1 else f"{'':12}│{'█' * length}"


def print_table(title: str, rows: list[Row], also: list[str]) -> None:
    if not rows:
        return
    print(f"\n{title:32}{'CUDA ms':>10}{'cuport ms':>16}{'ratio':>13}  {'results':10}", end="")
    print(f"{'0.5':12}1{'2':>12}", *also)
    for row in rows:
        name = row.workload if row.name in (WHOLE, BUILD) else row.name
        others = [f"{row.ratio(side):.2f}" for side in range(2, len(row.times))]
        print(f"{name:32}{figure(row.times[0])}{figure(row.times[1])}{row.ratio():7.2f}", end="")
        print(f"  {row.agreement:10}{bar(row.ratio()):25}", *others)
    sides = range(1, 2 + len(also))
    means = [statistics.geometric_mean(row.ratio(side) for row in rows) for side in sides]
    print(f"{'geometric mean':64}{means[0]:7.2f}{'':37}", *(f"{mean:.2f}" for mean in means[1:]))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("workloads", nargs="*", type=Path, help=".cu files (default: all in workloads/)")
    add("--nvcc", default="nvcc")
    add("--cuport-nvcc", default=str(HERE.parent / "build/bin/cuport-nvcc"))
    add("--arch", default="native", help="passed to both compilers")
    add("--rounds", type=int, default=3, help="runs of each build, taken in turn")
    add("--also", action="append", default=[], metavar="NAME=VALUE", help="time cuport with it too")
    add(
        "--portable",
        action="append_const",
        dest="also",
        const="CUPORT_PORTABLE=1",
        help="time it with every NVIDIA-only path off too",
    )
    add("--quick", action="store_true", help="tiny sizes, to see that the workloads run")
    add("--json", type=Path, metavar="FILE", help="save every time")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    sources = options.workloads or sorted((HERE / "workloads").glob("*.cu"))
    rows: list[Row] = []
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        # Nothing is timed on the device until every build is over.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            builds = [pool.submit(build, source, Path(folder), options) for source in sources]
        for source, built in zip(sources, builds, strict=True):
            try:
                rows += measure(source.stem, built.result(), options.rounds)
            except Failure as failure:
                print(f"{source.stem}: {failure}", file=sys.stderr)
                failures += 1

    print_table("Work", [row for row in rows if row.name not in (WHOLE, BUILD)], options.also)
    print_table("Whole program", [row for row in rows if row.name == WHOLE], options.also)
    print_table("Build", [row for row in rows if row.name == BUILD], [])
    if options.json:
        options.json.write_text(json.dumps({"version": 1, "rows": [vars(row) for row in rows]}))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
