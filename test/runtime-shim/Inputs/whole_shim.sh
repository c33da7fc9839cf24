#!/bin/bash
# Prints a file that includes every source of the runtime API, which compiles far faster than they do apart.
for source in "$1"/runtime-shim/src/{os,opencl,drivers,memory,programs,queues,tuning,runtime_api/*}/*.cpp; do
  echo "#include \"$source\""
done
