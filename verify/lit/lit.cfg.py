# A lit configuration for your own ports. Copy it into a folder of .cu files that each have a line
#   // RUN: %verify
# `lit -D record FOLDER` saves CUDA's runs beside them, `lit FOLDER` checks the ports against those,
# and `lit -D live FOLDER` checks them against CUDA itself.
import os
import shlex
import shutil
from pathlib import Path

import lit.formats

params = lit_config.params
cuport = shutil.which(params.get("cuport", "cuport"))
if not cuport:
    lit_config.fatal("cuport is not on the PATH; give it as -D cuport=PATH")

config.name = "ports"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cu"]
config.excludes = ["Inputs", "build"]
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(Path(__file__).parent / "build")
config.environment.update(os.environ)

verify = ["%cuport", "verify", '"%s"']
if "reference" in params:
    verify += ["--reference", shlex.quote(params["reference"])]
if "record" in params:
    verify += ["--record", '"%s.record"']
elif "live" not in params and "reference" not in params:
    verify += ["--against", '"%s.record"']
config.substitutions.append(("%verify", " ".join(verify)))
config.substitutions.append(("%cuport", shlex.quote(cuport)))
