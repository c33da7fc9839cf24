# The test suite: its tools, substitutions and features. docs/testing.md lists them.
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
source = tests.parent
build = Path(lit_config.params.get("build", source / "build")).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")
scratch = build / "test"

config.name = "cuport"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests)
config.test_exec_root = str(scratch)

environment = config.environment
environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm, os.environ["PATH"]])
for name in ["CUPORT_DEVICE", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS", "CUDA_VISIBLE_DEVICES"]:
    if name in os.environ:
        environment[name] = os.environ[name]
# Kernels compiled for one test serve the next, and the user's own caches stay untouched.
environment["XDG_CACHE_HOME"] = str(scratch / "cache")
(scratch / "cache").mkdir(parents=True, exist_ok=True)

# For `env`: a test that chooses its driver gets no other.
ONLY = ["-u", "OCL_ICD_FILENAMES", "-u", "CUPORT_DEVICE"]


def substitute(name, *words):
    config.substitutions.append((name + r"\b", shlex.join(map(str, words))))


def offer_driver(name, vendors, libraries=()):
    """Makes `name` a feature if its driver is there, and `%on-name` a prefix that selects it."""
    if not any(vendors.glob("*.icd")):
        return
    config.available_features.add(name)
    settings = [f"OCL_ICD_VENDORS={vendors}/"]
    if libraries:
        settings.append("LD_LIBRARY_PATH=" + os.pathsep.join(map(str, libraries)))
    substitute(f"%on-{name}", "env", *ONLY, *settings)


def succeeds(*command):
    return shutil.which(command[0]) and not subprocess.call(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
drivers = Path(os.environ.get("CUPORT_TEST_DRIVERS", cache / "cuport-dev"))
vendors = "etc/OpenCL/vendors"
intel = drivers / "intel"
offer_driver("pocl5", drivers / "pocl5" / vendors)
offer_driver("pocl7", drivers / "pocl7" / vendors)
offer_driver("intel", intel / vendors, [intel / "lib", intel / "lib/intel-ocl-cpu"])

# Rusticl needs a newer C library, so its commands see its own /usr/lib laid over this machine's.
overlay = 'mount -t overlay none -o "lowerdir=$0:/usr/lib" /usr/lib && exec "$@"'
rusticl = ["unshare", "-rm", "sh", "-c", overlay, drivers / "rusticl/usr/lib", "env"]
if (drivers / "rusticl").is_dir() and succeeds(*rusticl, "true"):
    config.available_features.add("rusticl")
    if lit_config.params.get("all-cases") == "rusticl":
        config.available_features.add("all-cases")
    mesa = ["RUSTICL_ENABLE=llvmpipe", "RUSTICL_FEATURES=fp64"]
    substitute("%on-rusticl", *rusticl, *ONLY, "OCL_ICD_VENDORS=libRusticlOpenCL.so.1", *mesa)

if Path("/etc/OpenCL/vendors/pocl.icd").exists():
    config.available_features.add("pocl")

stand_in = build / "test/libstand-in.so"
if stand_in.exists() and "pocl" in config.available_features:
    config.available_features.add("stand-in")
    layer = ["env", *ONLY, "OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd", f"LD_PRELOAD={stand_in}"]
    # PoCL runs the kernels, and would miscompile their direct forms.
    on_pocl = ["CUPORT_CACHE=off", "CUPORT_DIRECT=off"]
    for gpu in ["gfx90a", "gfx1100", "pvc", "dg2", "radeonsi"]:
        substitute(f"%as-{gpu}", *layer, f"STAND_IN={gpu}", *on_pocl)
    if (drivers / "amd").is_dir() and (drivers / "intel-gpu").is_dir():
        config.available_features.add("gpu-compilers")
        gates = [sys.executable, tests / "drivers/Inputs/gates.py", "--build", build]
        substitute("%gates", "env", f"CUPORT_TEST_DRIVERS={drivers}", *gates)
        on_host = [f"LD_PRELOAD={scratch}/libamd-on-host.so:{stand_in}", "CUPORT_CACHE=off"]
        on_host += [f"AMD_BUILD={tests}/drivers/Inputs/amd/build.py"]
        on_host += [f"AMD_RETARGET={scratch}/amd-retarget", f"CUPORT_TEST_DRIVERS={drivers}"]
        for gpu in ["gfx90a", "gfx1100"]:
            substitute(f"%on-{gpu}", *layer, f"STAND_IN={gpu}", *on_host)
        if "GATE_NVVM" in os.environ and shutil.which("ptxas"):
            config.available_features.add("nvvm")
            environment["GATE_NVVM"] = os.environ["GATE_NVVM"]

oclgrind = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")
if oclgrind.exists():
    (scratch / "oclgrind").mkdir(exist_ok=True)
    (scratch / "oclgrind/oclgrind.icd").write_text(f"{oclgrind}\n")
    offer_driver("oclgrind", scratch / "oclgrind")

# The suite also runs against an unpacked package, with `-D build=FOLDER`.
if (build / "CMakeCache.txt").exists():
    config.available_features.add("build-tree")

if shutil.which("chromium-headless-shell"):
    config.available_features.add("chromium")

if shutil.which("x86_64-w64-mingw32-g++-posix") and shutil.which("wine"):
    config.available_features.add("windows")

if shutil.which("mpicxx") and shutil.which("orterun"):
    config.available_features.add("mpi")
    on_this_machine = ["--oversubscribe", "--mca", "btl", "self,vader", "--mca", "plm", "isolated"]
    substitute("%mpirun", "mpirun", "--allow-run-as-root", *on_this_machine)

if shutil.which("nvcc"):
    config.available_features.add("nvcc")
    if succeeds("nvidia-smi", "-L"):
        config.available_features.add("cuda")

cccl3 = Path(lit_config.params.get("cccl3", "/usr/local/cuda/include/cccl"))
if (cccl3 / "cub").is_dir():
    config.available_features.add("cccl3")
    substitute("%cccl3", cccl3)

shim = build / "share/cuport/runtime-shim"
opencl_headers = ["-idirafter", build / "share/cuport/opencl/include"]
opencl = [f"-L{build}/lib/cuport", f"-Wl,-rpath,{build}/lib/cuport", "-lOpenCL"]
substitute("%cuport-nvcc", build / "bin/cuport-nvcc")
substitute("%cuport", build / "bin/cuport")
substitute("%cxx", os.environ.get("CXX", "c++"), "-std=c++20")
substitute("%opencl", *opencl_headers, *opencl)
substitute("%shim", f"-I{shim}/include", *opencl_headers, build / "lib/libcuport-shim.a", *opencl)
substitute("%python", sys.executable)
substitute("%root", source)
substitute("%build", build)
substitute("%cases", tests / "cases")
