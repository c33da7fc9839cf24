# Writes declared.inc: the identifiers in the shim's headers, once their macros have made them all.
execute_process(
  COMMAND ${COMPILER} -E -P -dD -xc++ -D__CUDACC__ -I${INCLUDE} -include cuda_runtime.h
    -include cuda_fp16.h ${INCLUDE}/cuda_bf16.h -w
  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*#?" names "${text}")
list(REMOVE_DUPLICATES names)
# CUDA's names start in lower case, and one before ## is only part of a name.
list(FILTER names INCLUDE REGEX "^(__)?[a-z][^#]*$")
list(JOIN names "\",\n\"" names)
file(WRITE declared.inc "\"${names}\"\n")
