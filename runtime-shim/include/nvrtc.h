// NVRTC: CUDA source compiled while the program runs. What it calls PTX or a cubin is a module
// image, for cuModuleLoadData.
#pragma once

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  NVRTC_SUCCESS,
  NVRTC_ERROR_OUT_OF_MEMORY,
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE,
  NVRTC_ERROR_INVALID_INPUT,
  NVRTC_ERROR_INVALID_PROGRAM,
  NVRTC_ERROR_INVALID_OPTION,
  NVRTC_ERROR_COMPILATION,
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
  NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
  NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
  NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
  NVRTC_ERROR_INTERNAL_ERROR,
  NVRTC_ERROR_TIME_FILE_WRITE_FAILED,
  NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED,
  NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED,
  NVRTC_ERROR_PCH_CREATE,
  NVRTC_ERROR_CANCELLED
} nvrtcResult;

typedef struct _nvrtcProgram *nvrtcProgram;

const char *nvrtcGetErrorString(nvrtcResult __result);
nvrtcResult nvrtcVersion(int *__major, int *__minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *__count);
nvrtcResult nvrtcGetSupportedArchs(int *__architectures);

nvrtcResult nvrtcCreateProgram(nvrtcProgram *__program, const char *__source, const char *__name,
                               int __headerCount, const char *const *__headers,
                               const char *const *__headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *__program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram __program, const char *__expression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram __program, int __optionCount,
                                const char *const *__options);

nvrtcResult nvrtcGetLoweredName(nvrtcProgram __program, const char *__expression,
                                const char **__name);
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram __program, size_t *__size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram __program, char *__log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram __program, size_t *__size);
nvrtcResult nvrtcGetPTX(nvrtcProgram __program, char *__image);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram __program, size_t *__size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram __program, char *__image);

// These are always empty, since the options that ask for them are refused.
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram __program, size_t *__size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram __program, char *__bytes);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram __program, size_t *__size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram __program, char *__bytes);

#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &__type, std::string *__result) {
  if (!__result)
    return NVRTC_ERROR_INVALID_INPUT;
  char *__name = __cxxabiv1::__cxa_demangle(__type.name(), nullptr, nullptr, nullptr);
  if (!__name)
    return NVRTC_ERROR_INTERNAL_ERROR;
  *__result = __name;
  free(__name);
  return NVRTC_SUCCESS;
}

template <class _Tp> nvrtcResult nvrtcGetTypeName(std::string *__result) {
  return nvrtcGetTypeName(typeid(_Tp), __result);
}
#endif
