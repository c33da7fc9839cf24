#!/usr/bin/env bash
# usage: translate.sh CUPORT FOLDER
# Writes the .cl and the .cpp of every sample into FOLDER, without the shim that a port also holds.
set -euo pipefail
cuport=$1
mkdir -p "$2"
folder=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$(dirname "$0")"
rm -f "$folder"/*.cl "$folder"/*.cpp
for sample in *.cu; do
  name=${sample%.cu}
  "$cuport" translate "$sample" -o "$scratch/$name"
  cp "$scratch/$name/$name".{cl,cpp} "$folder"
done
