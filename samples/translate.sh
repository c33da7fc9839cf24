#!/usr/bin/env bash
# usage: translate.sh CUPORT FOLDER
# Writes the port of every sample into FOLDER, without its shim and its CMake build.
set -euo pipefail
cuport=$1
mkdir -p "$2"
folder=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$(dirname "$0")"
rm -f "$folder"/*.{cl,cpp,h}
for sample in *.cu; do
  name=${sample%.cu}
  "$cuport" translate "$sample" -o "$scratch/$name"
  find "$scratch/$name" -maxdepth 1 -name "$name.*" ! -name "*.records" -exec cp {} "$folder" \;
done
