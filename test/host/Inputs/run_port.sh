#!/bin/bash
# run_port.sh FOLDER NAME LINK_OPTIONS...: builds and runs a one-file port against the built shim,
# which is quicker than the port's own build.
set -e
cd "$1"
"${CXX:-c++}" -std=c++17 -D__CUDACC__ -w "$2.cpp" -x assembler - -x none "${@:3}" -o "$2" <<END
.section .note.GNU-stack,""
.section .rodata
.globl $2_cl
$2_cl: .incbin "$2.cl"
.byte 0
.globl $2_cl_records
$2_cl_records: .incbin "$2.cl.records"
.byte 0
END
"./$2"
