#!/bin/bash
# Prints a file that includes every source of the shim, which compiles far faster than they do apart.
shopt -s nullglob
for source in "$1"/runtime-shim/src/{*,runtime_api/*}/*.cpp; do
  echo "#include \"$source\""
done
