"""Runs every check on a finished build, and counts them. `./dev test` calls this."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Inputs and outputs of cuport, which keep the form that they came in.
VERBATIM = ("test/cases/", "samples/translated/")


def sources(*suffixes: str) -> list[str]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, text=True).split("\0")
    return [
        name
        for name in names
        if name.endswith(suffixes) and not name.startswith(VERBATIM) and os.path.exists(name)
    ]


def run(*command: str) -> Counter[str]:
    """Runs one check, and shows its output only if it fails."""
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode == 0:
        return Counter(passed=1)
    print(result.stdout, flush=True)
    return Counter(failed=1)


def formatting() -> Counter[str]:
    return run("clang-format-22", "--dry-run", "--Werror", *sources(".cpp", ".h"))


def python() -> Counter[str]:
    return run("ruff", "check") + run("ruff", "format", "--check") + run("mypy")


def tidy(build: Path) -> Counter[str]:
    commands = json.loads((build / "compile_commands.json").read_text())
    compiled = {Path(command["file"]).resolve() for command in commands}
    # What the build does not compile is a host program of the shim or of OpenCL.
    host_flags = ["--", "-std=c++20", f"-I{ROOT}", f"-I{ROOT}/runtime-shim/include"]
    host_flags.append(f"-I{ROOT}/runtime-shim")

    def check(name: str) -> Counter[str]:
        flags = ["-p", str(build)] if ROOT / name in compiled else host_flags
        return run("clang-tidy-22", "--quiet", name, *flags)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = sum(result["failed"] for result in pool.map(check, sources(".cpp")))
    return Counter(failed=failures) if failures else Counter(passed=1)


def suite(build: Path) -> Counter[str]:
    report = build / "lit.json"
    report.unlink(missing_ok=True)
    options = ["--succinct", "--verbose", "--no-progress-bar", "--time-tests", "-o", str(report)]
    status = subprocess.call(["lit", *options, str(build / "test")])
    outcomes = {"PASS": "passed", "XFAIL": "skipped", "UNSUPPORTED": "skipped"}
    tests = json.loads(report.read_text())["tests"] if report.exists() else []
    counts = Counter(outcomes.get(test["code"], "failed") for test in tests)
    return counts | Counter(failed=int(status != 0))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--fix", action="store_true", help="format in place, and check nothing")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    os.chdir(ROOT)
    if arguments.fix:
        return (run("clang-format-22", "-i", *sources(".cpp", ".h")) + run("ruff", "format"))[
            "failed"
        ]

    steps: dict[str, Callable[[], Counter[str]]] = {
        "clang-format": formatting,
        "ruff and mypy": python,
        "clang-tidy": lambda: tidy(build),
        "lit": lambda: suite(build),
    }
    total: Counter[str] = Counter()
    for name, step in steps.items():
        start = time.monotonic()
        counts = step()
        verdict = "FAILED" if counts["failed"] else "ok"
        print(f"{name}: {verdict} ({time.monotonic() - start:.0f} s)", flush=True)
        total += counts
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
