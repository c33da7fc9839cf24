// NVTX's annotations. With no profiler attached they do nothing, here as under CUDA.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration *nvtxStringHandle_t;

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
};
enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
};

typedef struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
  } message;
} nvtxEventAttributes_t;

// NOLINTBEGIN(bugprone-macro-parentheses, modernize-use-nullptr)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define CUPORT_NVTX(Result, name, result, ...)                                                     \
  static __inline__ Result name(__VA_ARGS__) { return result; }
#define CUPORT_NVTX_RANGE(name, ...) CUPORT_NVTX(int, name, NVTX_NO_PUSH_POP_TRACKING, __VA_ARGS__)
#define CUPORT_NVTX_NOTE(name, ...)                                                                \
  static __inline__ void name(__VA_ARGS__) {}

CUPORT_NVTX_RANGE(nvtxRangePushA, const char *__text)
CUPORT_NVTX_RANGE(nvtxRangePushW, const wchar_t *__text)
CUPORT_NVTX_RANGE(nvtxRangePushEx, const nvtxEventAttributes_t *__event)
CUPORT_NVTX_RANGE(nvtxRangePop, void)
CUPORT_NVTX_RANGE(nvtxDomainRangePushEx, nvtxDomainHandle_t __domain,
                  const nvtxEventAttributes_t *__event)
CUPORT_NVTX_RANGE(nvtxDomainRangePop, nvtxDomainHandle_t __domain)
CUPORT_NVTX(nvtxRangeId_t, nvtxRangeStartA, 0, const char *__text)
CUPORT_NVTX(nvtxRangeId_t, nvtxRangeStartEx, 0, const nvtxEventAttributes_t *__event)
CUPORT_NVTX(nvtxDomainHandle_t, nvtxDomainCreateA, 0, const char *__name)
CUPORT_NVTX(nvtxStringHandle_t, nvtxDomainRegisterStringA, 0, nvtxDomainHandle_t __domain,
            const char *__text)
CUPORT_NVTX_NOTE(nvtxRangeEnd, nvtxRangeId_t __range)
CUPORT_NVTX_NOTE(nvtxMarkA, const char *__text)
CUPORT_NVTX_NOTE(nvtxMarkEx, const nvtxEventAttributes_t *__event)
CUPORT_NVTX_NOTE(nvtxDomainMarkEx, nvtxDomainHandle_t __domain,
                 const nvtxEventAttributes_t *__event)
CUPORT_NVTX_NOTE(nvtxDomainDestroy, nvtxDomainHandle_t __domain)
CUPORT_NVTX_NOTE(nvtxNameCategoryA, uint32_t __category, const char *__name)
CUPORT_NVTX_NOTE(nvtxNameOsThreadA, uint32_t __threadOf, const char *__name)
CUPORT_NVTX_NOTE(nvtxNameCudaDeviceA, int __device, const char *__name)
CUPORT_NVTX_NOTE(nvtxNameCudaStreamA, const void *__stream, const char *__name)
CUPORT_NVTX_NOTE(nvtxNameCudaEventA, const void *__event, const char *__name)
#pragma GCC diagnostic pop
// NOLINTEND(bugprone-macro-parentheses, modernize-use-nullptr)

#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#define nvtxDomainCreate nvtxDomainCreateA
