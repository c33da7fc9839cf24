"""Runs the kernels of random_meetings.py on the current OpenCL device, and lists those that differ
from CUDA's record, crash or hang. With `--compiler nvcc --print` it writes that record.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import random_kernels
import random_meetings

SECONDS_FOR_A_BATCH = 300


def build(first: int, count: int, options: argparse.Namespace) -> Path:
    program: Path = options.folder / f"{options.compiler}-{first}-{count}"
    if not program.exists():
        source = program.with_suffix(".cu")
        source.write_text(random_kernels.program(random_meetings.Generator, first, count))
        flags = ["-std=c++17", "-arch=sm_90", "-w"]
        subprocess.run([options.compiler, *flags, source, "-o", program], check=True)
    return program.resolve()


def run(program: Path, first: int, end: int) -> list[str]:
    """One line for each seed. After a crash or a hang it goes on with the next."""
    lines: list[str] = []
    while (seed := first + len(lines)) < end:
        command = ["timeout", str(SECONDS_FOR_A_BATCH), str(program)]
        environment = {**os.environ, "FROM_SEED": str(seed)}
        result = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
        lines += result.stdout.splitlines()
        if first + len(lines) < end:
            lines.append(
                f"{first + len(lines)}: {'hung' if result.returncode == 124 else 'crashed'}"
            )
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path, help="keeps the programs, for the next device")
    parser.add_argument("--compiler", default="cuport-nvcc")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--batch", type=int, default=25, help="kernels in each program")
    parser.add_argument("--build-only", action="store_true")
    parser.add_argument("--print", action="store_true", help="print all results; compare none")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    end = options.first + options.count

    def batch(first: int) -> list[str]:
        count = min(options.batch, end - first)
        program = build(first, count, options)
        return [] if options.build_only else run(program, first, first + count)

    record = Path(__file__).with_name("random_meetings.expected")
    expected = set() if options.print else set(record.read_text().splitlines())
    equal = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for lines in pool.map(batch, range(options.first, end, options.batch)):
            for line in lines:
                equal += line in expected
                if line not in expected:
                    print(line, flush=True)
    if not options.print and not options.build_only:
        print(f"{equal} of {options.count} equal")
        sys.exit(equal != options.count)


if __name__ == "__main__":
    main()
