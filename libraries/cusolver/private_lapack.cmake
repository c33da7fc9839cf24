# Copies the LAPACK and BLAS routines that lapack.h names, and those that they call, into ARCHIVE.
# Each name gains the prefix cuport_, so a program may link any BLAS or LAPACK of its own beside it.
cmake_minimum_required(VERSION 3.25)

function(run output)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY
    WORKING_DIRECTORY ${WORK})
  set(${output} "${text}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE ${WORK} ${ARCHIVE})
file(MAKE_DIRECTORY ${WORK})

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/lapack.h rows REGEX "^CUPORT_LAPACK")
set(wanted)
foreach(row IN LISTS rows)
  string(REGEX MATCH "\\((.+), (.+)\\)" row "${row}")
  list(APPEND wanted -us${CMAKE_MATCH_1}_ -ud${CMAKE_MATCH_1}_ -uc${CMAKE_MATCH_2}_
    -uz${CMAKE_MATCH_2}_)
endforeach()

# The linker says which members it takes. lapack.cpp and gemm.cpp stand in for some.
set(members)
run(trace ${LINKER} -r -t -t ${wanted} ${LAPACK} ${BLAS} -o closure.o)
foreach(library ${LAPACK} ${BLAS})
  cmake_path(GET library FILENAME name)
  string(REGEX MATCHALL "${name}[()][a-z0-9_.]+" taken "${trace}")
  list(TRANSFORM taken REPLACE ".*[()]" "")
  list(FILTER taken EXCLUDE REGEX "^(xerbla|.gemm)\\.")
  run(ignored ${AR} x ${library} ${taken})
  list(APPEND members ${taken})
endforeach()

run(symbols ${NM} --extern-only --format=just-symbols closure.o)
string(REPLACE "\n" ";" symbols "${symbols}")
list(FILTER symbols INCLUDE REGEX "^([a-z].*_|_gfortran_.*|.*_MOD_.*)$")
list(TRANSFORM symbols REPLACE "(.+)" "\\1 cuport_\\1\n")
file(WRITE ${WORK}/names.txt ${symbols})
run(ignored ${AR} rcD plain.a ${members})
run(ignored ${OBJCOPY} --redefine-syms=names.txt --strip-debug plain.a ${ARCHIVE})
run(ignored ${AR} sD ${ARCHIVE})
