#!/bin/bash
# Prints a file that includes every source of the shim, which compiles far faster than they do apart.
for source in "$1"/runtime-shim/src/*/*.cpp; do
  echo "#include \"$source\""
done
