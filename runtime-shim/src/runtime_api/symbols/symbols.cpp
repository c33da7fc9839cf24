// Host access to `__device__` and `__constant__` variables.
#include "symbols.h"

#include "../core/launches.h"

#include <cuport/api/symbols.h>

namespace cuport::shim {
namespace {

Variable &variableOf(const void *symbol) {
  Variable *variable = findVariable(symbol);
  require(variable, cudaErrorInvalidSymbol);
  return *variable;
}

char *bytesOf(const void *symbol, size_t offset, size_t size) {
  Variable &variable = variableOf(symbol);
  require(offset <= variable.record.size && size <= variable.record.size - offset);
  return storageOf(variable, *currentDevice())->start() + offset;
}

void requireDirection(cudaMemcpyKind kind, cudaMemcpyKind withHost) {
  require(kind == withHost || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
}

} // namespace

Copy copyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                  cudaMemcpyKind kind) {
  char *to = bytesOf(symbol, offset, size);
  requireDirection(kind, cudaMemcpyHostToDevice);
  return {to, from, {size}, kind};
}

Copy copyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  char *from = bytesOf(symbol, offset, size);
  requireDirection(kind, cudaMemcpyDeviceToHost);
  return {to, from, {size}, kind};
}

} // namespace cuport::shim

using namespace cuport::shim;

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  return api(__func__, [&] { out(pointer) = bytesOf(symbol, 0, 0); });
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  return api(__func__, [&] { out(size) = variableOf(symbol).record.size; });
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return api(__func__, [&] {
    submit(*streamOf(nullptr), copyToSymbol(symbol, from, size, offset, kind), Blocking::Yes);
  });
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return api(__func__, [&] {
    submit(*streamOf(nullptr), copyFromSymbol(to, symbol, size, offset, kind), Blocking::Yes);
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return api(__func__,
             [&] { submit(*streamOf(stream), copyToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return api(__func__,
             [&] { submit(*streamOf(stream), copyFromSymbol(to, symbol, size, offset, kind)); });
}
