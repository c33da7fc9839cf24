// Texture and surface references. As in CUDA, a launch uses the settings that they have by then.
#include "../core/launches.h"
#include "descriptor.h"

#include <algorithm>
#include <cstring>

using namespace cuport::shim;

namespace {

struct Binding {
  /// The texels of what is bound.
  std::optional<cudaResourceDesc> resource;
  cudaTextureDesc sampling = {};
  Descriptor wanted = {}, written = {};
  AllocationRef memory;
};

using Bindings = std::map<const void *, Binding>;

/// `texture` is null for a surface.
cudaTextureDesc samplingOf(const textureReference *texture) {
  cudaTextureDesc sampling = {};
  if (texture) {
    std::copy_n(texture->addressMode, 3, sampling.addressMode);
    sampling.filterMode = texture->filterMode;
    sampling.readMode = texture->readMode;
    sampling.sRGB = texture->sRGB;
    sampling.normalizedCoords = texture->normalized;
  }
  return sampling;
}

template <class T> bool differ(const T &one, const T &other) {
  return std::memcmp(&one, &other, sizeof one) != 0; // NOLINT: neither type has padding
}

void update(Stream &stream, Variable &variable, const textureReference *texture) {
  Device &device = *stream.device;
  Binding &binding = device.part<Bindings>()[variable.host];
  if (!binding.memory) {
    AllocationRef memory = allocate(device, sizeof(Descriptor), Allocation::Kind::Internal);
    writeNow(*memory, &binding.written, sizeof(Descriptor));
    writeNow(*storageOf(variable, device), static_cast<void *>(&memory->address),
             sizeof(cudaTextureObject_t));
    binding.memory = memory;
  }
  if (cudaTextureDesc sampling = samplingOf(texture);
      binding.resource && differ(sampling, binding.sampling)) {
    binding.wanted = describe(device, *binding.resource, sampling);
    binding.sampling = sampling;
  }
  if (!differ(binding.wanted, binding.written))
    return;
  // Kernels that were queued earlier, on any stream, must still see the old one.
  followOthers(stream);
  binding.written = binding.wanted;
  submit(stream, Copy{binding.memory->address, &binding.written, {sizeof(Descriptor)}});
  leadOthers(stream);
}

void bind(const void *reference, const textureReference *texture,
          const cudaResourceDesc &resource) {
  require(reference, texture ? cudaErrorInvalidTexture : cudaErrorInvalidSurface);
  std::shared_ptr<Device> device = currentDevice();
  Binding &binding = device->part<Bindings>()[reference];
  binding.wanted = describe(*device, resource, samplingOf(texture));
  binding.resource = resource;
  binding.sampling = samplingOf(texture);
  // One that no kernel uses may be in no table.
  if (Variable *variable = findVariable(reference))
    beforeLaunchesWith(*variable, [=](Stream &stream) { update(stream, *variable, texture); });
}

cudaResourceDesc resourceOf(cudaArray_const_t array) {
  cudaResourceDesc resource = {};
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return resource;
}

} // namespace

// Texels need no alignment beyond their own, so the offset is always 0.
cudaError_t cudaBindTexture(size_t *offset, const textureReference *texture, const void *pointer,
                            const cudaChannelFormatDesc *format, size_t size) {
  return api(__func__, [&] {
    cudaResourceDesc resource = {cudaResourceTypeLinear, {}};
    resource.res.linear = {const_cast<void *>(pointer), out(format), size};
    bind(texture, texture, resource);
    if (offset)
      *offset = 0;
  });
}

cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *texture, const void *pointer,
                              const cudaChannelFormatDesc *format, size_t width, size_t height,
                              size_t pitch) {
  return api(__func__, [&] {
    cudaResourceDesc resource = {cudaResourceTypePitch2D, {}};
    resource.res.pitch2D = {const_cast<void *>(pointer), out(format), width, height, pitch};
    bind(texture, texture, resource);
    if (offset)
      *offset = 0;
  });
}

cudaError_t cudaBindTextureToArray(const textureReference *texture, cudaArray_const_t array,
                                   const cudaChannelFormatDesc * /*format*/) {
  return api(__func__, [&] { bind(texture, texture, resourceOf(array)); });
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference *surface, cudaArray_const_t array,
                                   const cudaChannelFormatDesc * /*format*/) {
  return api(__func__, [&] { bind(surface, nullptr, resourceOf(array)); });
}

cudaError_t cudaUnbindTexture(const textureReference *texture) {
  return api(__func__, [&] {
    require(texture, cudaErrorInvalidTexture);
    Binding &binding = currentDevice()->part<Bindings>()[texture];
    binding.resource.reset();
    binding.wanted = {};
  });
}
