#!/usr/bin/env python3
"""Compiles the kernels of CUDA files for GPUs that need not be here, as the shim would have them.

The shim runs over the stand-in layer, which keeps each kernel's text and options. Those go through
Clang with AMD's device libraries, or through Intel's ocloc and then spirv-val. $GATE_SECONDS
limits each run of a compiler, and $GATE_OCLOC names another ocloc than the one that ./dev unpacks.
With `--gpus sm_90`, they go through the libnvidia-nvvm.so that $GATE_NVVM names, and then ptxas.
"""

import argparse
import ctypes
import itertools
import os
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
TOOLS = Path(os.environ.get("CUPORT_TEST_DRIVERS", CACHE / "cuport-dev"))
SECONDS = int(os.environ.get("GATE_SECONDS", "300"))
OCLOC = os.environ.get("GATE_OCLOC", str(TOOLS / "intel-gpu/usr/bin/ocloc"))
GPUS = ["gfx90a", "gfx1100", "pvc", "dg2"]


def run(command: list[str | Path], **settings: str) -> tuple[bool, str]:
    try:
        done = subprocess.run(
            command, env=os.environ | settings, capture_output=True, text=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return False, "error: out of time"
    return done.returncode == 0, done.stdout + done.stderr


def ask_for_every_kernel(runtime: str, image: str) -> None:
    """Runs in a process of its own, with the layer preloaded."""
    cuda = ctypes.CDLL(runtime)
    context, module, count = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_uint()
    failed = (
        cuda.cuInit(0)
        or cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
        or cuda.cuCtxSetCurrent(context)
        or cuda.cuModuleLoad(ctypes.byref(module), image.encode())
        or cuda.cuModuleGetFunctionCount(ctypes.byref(count), module)
    )
    kernels = (ctypes.c_void_p * count.value)()
    if failed or cuda.cuModuleEnumerateFunctions(kernels, count, module):
        sys.exit("error: the module did not load")
    not_supported, most_threads = 801, 0
    answer = ctypes.byref(ctypes.c_int())
    statuses = [cuda.cuFuncGetAttribute(answer, most_threads, ctypes.c_void_p(k)) for k in kernels]
    print("kernels", len(statuses), "refused", statuses.count(not_supported))


def merge(kept: list[Path]) -> list[tuple[str, int]]:
    """Lines keep their numbers, so kernels with one prelude can share a run of the compiler."""
    groups: dict[str, list[list[str]]] = defaultdict(list)
    for path in kept:
        text = path.read_text(errors="replace")
        head = text[: max(text.find("#line 1\n"), text.index("\n"))]
        groups[head].append(text.split("\n"))
    return [
        ("\n".join(map(max, itertools.zip_longest(*texts, fillvalue=""))), len(texts))
        for texts in groups.values()
    ]


def amd_compiler(gpu: str) -> list[str]:
    libraries = f"--rocm-device-lib-path={TOOLS}/amd/lib/amdgcn/bitcode"
    target = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={gpu}", libraries, "-D__OPENCL_VERSION__=200"]
    # As ROCm's driver does. Helpers would otherwise be compiled apart too.
    return ["clang-22", *target, "-mllvm", "-amdgpu-internalize-symbols", "-O3"]


def compile_for_amd(source: Path, options: str, gpu: str) -> tuple[bool, str]:
    assembly = source.with_suffix(".s")
    passed, log = run([*amd_compiler(gpu), *options.split(), "-S", source, "-o", assembly])
    if not passed:
        return False, log
    text = assembly.read_text()
    called = set(re.findall(r"([\w.]+)@(?:gotpc)?rel32@lo", text))
    missing = called - set(re.findall(r"^([\w.]+):", text, re.MULTILINE))
    return not missing, f"error: undefined {missing}"


def compile_for_intel(source: Path, options: str, gpu: str) -> tuple[bool, str]:
    output = ["-out_dir", str(source.parent), "-output", source.stem, "-output_no_suffix"]
    ocloc = [OCLOC, "compile", "-device", gpu, "-file", str(source)]
    libraries = str(Path(OCLOC).parents[1] / "lib/x86_64-linux-gnu")
    passed, log = run([*ocloc, "-options", options, *output], LD_LIBRARY_PATH=libraries)
    if not passed:
        return False, log
    # Its SPIR-V translator leaves the constants that it makes for memset out of a kernel's list.
    module, listed = source.with_suffix(".spv"), source.with_suffix(".listed")
    relist = ["--skip-validation", "--remove-unused-interface-variables"]
    passed, log = run(["spirv-opt", *relist, str(module), "-o", listed])
    return run(["spirv-val", listed]) if passed else (False, log)


def write_ptx(source: str, options: str, output: str) -> None:
    """Runs in a process of its own. NVIDIA does not document this call."""
    text = Path(source).read_bytes()
    options = f"-cl-nv-arch sm_90 -cl-nv-cstd=CL1.2 -nv-m64 {options}"
    log, ptx = ctypes.c_char_p(), ctypes.c_char_p()
    if ctypes.CDLL(os.environ["GATE_NVVM"]).NvCliCompileProgram(
        ctypes.byref(ctypes.c_char_p(text)),
        1,
        ctypes.byref(ctypes.c_size_t(len(text))),
        options.encode(),
        ctypes.byref(log),
        ctypes.byref(ptx),
    ):
        sys.exit((log.value or b"error").decode(errors="replace"))
    Path(output).write_bytes(ptx.value or b"")


def compile_for_nvidia(source: Path, options: str, gpu: str) -> tuple[bool, str]:
    ptx = source.with_suffix(".ptx")
    passed, log = run([sys.executable, __file__, "--nvvm", source, options, ptx])
    if not passed:
        return False, log
    # As the shim does for the instructions that only sm_90a has. That also lifts the limit of ptxas
    # on shared memory, which the driver does not apply.
    text = ptx.read_text().replace("// cuport sm_90a: ", "")
    ptx.write_text(text.replace(".target sm_90", ".target sm_90a"))
    return run(["ptxas", f"-arch={gpu}a", ptx, "-o", source.with_suffix(".cubin")])


def gate(image: Path, gpu: str, build: Path, without: str = "") -> Counter[str]:
    """Leaves 0.cl, 1.cl and so on in a folder named after the GPU, each beside what it became."""
    folder = image.parent / gpu
    (folder / "kept").mkdir(parents=True)
    passed, log = run(
        [sys.executable, __file__, "--load", build / "lib/cuport/libcuport-runtime.so", image],
        LD_PRELOAD=str(build / "test/libstand-in.so"),
        OCL_ICD_VENDORS="/etc/OpenCL/vendors/pocl.icd",
        OCL_ICD_FILENAMES="",
        CUPORT_DEVICE="",
        STAND_IN=gpu,
        STAND_IN_KEEP=str(folder / "kept"),
        CUPORT_CACHE="off",
    )
    found = re.search(r"^kernels (\d+) refused (\d+)", log, re.MULTILINE)
    kept = sorted((folder / "kept").iterdir())
    if not found or int(found[1]) != int(found[2]) + len(kept):
        print(f"{folder}: not every kernel reached the driver\n{log[:500]}")
        return Counter(failed=1)
    counts = Counter(refused=int(found[2]))
    for number, (text, kernels) in enumerate(merge(kept)):
        source = folder / f"{number}.cl"
        source.write_text(text)
        compiler = {"gfx": compile_for_amd, "sm_": compile_for_nvidia}.get(
            gpu[:3], compile_for_intel
        )
        passed, log = compiler(source, text[3 : text.index("\n")].replace(without, ""), gpu)
        counts["compiled" if passed else "failed"] += kernels
        if not passed:
            errors = [line for line in log.splitlines() if "error" in line.lower()]
            print(f"{source}: {errors[0] if errors else log[:300]}", flush=True)
    return counts


def main() -> int:
    if sys.argv[1:2] == ["--load"]:
        ask_for_every_kernel(*sys.argv[2:])
        return 0
    if sys.argv[1:2] == ["--nvvm"]:
        write_ptx(*sys.argv[2:])
        return 0
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for what the compilers write")
    parser.add_argument("files", nargs="+", type=Path, help="CUDA files, or module images (.ptx)")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--gpus", default=",".join(GPUS))
    parser.add_argument("--without", default="", help="one of the shim's options to leave out")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    build, gpus = options.build.resolve(), options.gpus.split(",")

    def gate_file(file: Path) -> dict[str, Counter[str]]:
        image = options.folder / f"{file.resolve().parent.name}-{file.stem}" / "module.ptx"
        shutil.rmtree(image.parent, ignore_errors=True)
        image.parent.mkdir(parents=True)
        flags = " ".join(re.findall(r"^// flags:(.*)", file.read_text("latin1"), re.MULTILINE))
        nvcc = [str(build / "bin/cuport-nvcc"), "--extended-lambda", *flags.split(), "-ptx"]
        if file.suffix == ".ptx":
            shutil.copy(file, image)
        elif not run([*nvcc, file, "-o", image])[0]:
            print(f"{file}: does not translate by itself", flush=True)
            return {}
        return {gpu: gate(image, gpu, build, options.without) for gpu in gpus}

    with ThreadPoolExecutor(options.jobs) as pool:
        results = [result for result in pool.map(gate_file, options.files) if result]
    print(f"{len(results)} of {len(options.files)} files")
    totals = {gpu: sum((result[gpu] for result in results), Counter[str]()) for gpu in gpus}
    for gpu, counts in totals.items():
        print(f"{gpu}:", ", ".join(f"{counts[k]} {k}" for k in ["compiled", "refused", "failed"]))
    return any(counts["failed"] for counts in totals.values())


if __name__ == "__main__":
    sys.exit(main())
