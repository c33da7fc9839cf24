// Texture and surface objects.
#include "descriptor.h"

using namespace cuport::shim;

namespace {

struct Object {
  AllocationRef descriptor;
  cudaResourceDesc resource;
  cudaTextureDesc sampling;
};

using Objects = std::map<cudaTextureObject_t, Object>;

cudaTextureObject_t create(const cudaResourceDesc &resource, const cudaTextureDesc &sampling) {
  std::shared_ptr<Device> device = currentDevice();
  Descriptor descriptor = describe(*device, resource, sampling);
  AllocationRef memory = allocate(*device, sizeof descriptor, Allocation::Kind::Internal);
  writeNow(*memory, &descriptor, sizeof descriptor);
  auto handle = reinterpret_cast<cudaTextureObject_t>(memory->address);
  device->part<Objects>()[handle] = {memory, resource, sampling};
  return handle;
}

Object &objectOf(cudaTextureObject_t handle) {
  auto &objects = currentDevice()->part<Objects>();
  require(objects.count(handle));
  return objects[handle];
}

void destroy(cudaTextureObject_t handle) {
  if (!handle)
    return;
  AllocationRef memory = objectOf(handle).descriptor;
  forget(*memory);
  memory->device->part<Objects>().erase(handle);
  keepUntilIdle(*memory->device, memory);
}

} // namespace

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view) {
  return api(__func__, [&] {
    require(texture && resource && sampling);
    if (view)
      fail(cudaErrorNotSupported, "resource views of textures are not implemented");
    *texture = create(*resource, *sampling);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return api(__func__, [&] { destroy(texture); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t texture) {
  return api(__func__, [&] { out(resource) = objectOf(texture).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture) {
  return api(__func__, [&] { out(sampling) = objectOf(texture).sampling; });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const cudaResourceDesc *resource) {
  return api(__func__, [&] {
    require(surface && resource && resource->resType == cudaResourceTypeArray);
    *surface = create(*resource, {});
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return api(__func__, [&] { destroy(surface); });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface) {
  return api(__func__, [&] { out(resource) = objectOf(surface).resource; });
}
