// The texture and surface references of a module. Each gets the host's half that a program built
// with the runtime API would have.
#include "formats.h"
#include "modules.h"

using namespace cuport::shim;

namespace {

struct HostReference {
  textureReference texture = {0,
                              0,
                              cudaFilterModePoint,
                              {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
                              {32, 0, 0, 0, cudaChannelFormatKindFloat},
                              0,
                              cudaReadModeElementType};
  unsigned flags = 0;
  /// What is bound. Linear memory is bound again when its format changes.
  CUarray array = nullptr;
  CUdeviceptr address = 0;
  size_t linearBytes = 0;

  void setChannels(const cudaChannelFormatDesc &channels) {
    texture.channelDesc = channels;
    texture.readMode = readModeOf(flags, channels);
  }
  cudaError_t bindLinear() {
    return linearBytes ? cudaBindTexture(nullptr, &texture, pointerOf(address),
                                         &texture.channelDesc, linearBytes)
                       : cudaSuccess;
  }
};

/// A handle is the address of its `texture`, which comes first.
using HostReferences = std::map<const void *, std::unique_ptr<HostReference>>;

template <class Handle> Handle addReference() {
  auto reference = std::make_unique<HostReference>();
  auto handle = reinterpret_cast<Handle>(reference.get());
  immortal<HostReferences>()[handle] = std::move(reference);
  return handle;
}

template <class Handle> CUresult findReference(Handle *handle, CUmodule module, const char *name) {
  return lockedCall(Needs::Context, [&] {
    Variable &variable = variableIn(module, name);
    if (!variable.host)
      nameOnHost(variable, addReference<Handle>());
    out(handle) = static_cast<Handle>(const_cast<void *>(variable.host));
  });
}

template <class Use> CUresult withReference(const void *handle, Use use) {
  return inContext([&] {
    HostReference *reference = nullptr;
    must(locked([&] {
      auto found = immortal<HostReferences>().find(handle);
      require(found != immortal<HostReferences>().end());
      reference = found->second.get();
    }));
    return use(*reference);
  });
}

} // namespace

CUresult cuModuleGetTexRef(CUtexref *texture, CUmodule module, const char *name) {
  return findReference(texture, module, name);
}
CUresult cuModuleGetSurfRef(CUsurfref *surface, CUmodule module, const char *name) {
  return findReference(surface, module, name);
}

CUresult cuTexRefCreate(CUtexref *texture) {
  return lockedCall(Needs::Context, [&] { out(texture) = addReference<CUtexref>(); });
}

CUresult cuTexRefDestroy(CUtexref texture) {
  return lockedCall(Needs::Context, [&] {
    require(!findVariable(texture) && immortal<HostReferences>().erase(texture));
  });
}

CUresult cuTexRefSetArray(CUtexref texture, CUarray array, unsigned) {
  return withReference(texture, [&](HostReference &reference) {
    cudaChannelFormatDesc channels = {};
    must(cudaGetChannelDesc(&channels, runtimeArray(array)));
    reference.setChannels(channels);
    reference.array = array, reference.linearBytes = 0;
    return cudaBindTextureToArray(&reference.texture, runtimeArray(array), &channels);
  });
}

CUresult cuTexRefSetAddress(size_t *offset, CUtexref texture, CUdeviceptr address, size_t size) {
  return withReference(texture, [&](HostReference &reference) {
    if (offset)
      *offset = 0;
    reference.array = nullptr, reference.address = address, reference.linearBytes = size;
    return reference.bindLinear();
  });
}

CUresult cuTexRefSetAddress2D(CUtexref texture, const CUDA_ARRAY_DESCRIPTOR *shape,
                              CUdeviceptr address, size_t pitch) {
  return withReference(texture, [&](HostReference &reference) {
    require(shape);
    reference.setChannels(channelsOf(shape->Format, shape->NumChannels));
    reference.array = nullptr, reference.address = address, reference.linearBytes = 0;
    return cudaBindTexture2D(nullptr, &reference.texture, pointerOf(address),
                             &reference.texture.channelDesc, shape->Width, shape->Height, pitch);
  });
}

CUresult cuTexRefSetFormat(CUtexref texture, CUarray_format format, int count) {
  return withReference(texture, [&](HostReference &reference) {
    reference.setChannels(channelsOf(format, count));
    return reference.bindLinear();
  });
}

CUresult cuTexRefSetAddressMode(CUtexref texture, int axis, CUaddress_mode mode) {
  return withReference(texture, [&](HostReference &reference) {
    require(axis >= 0 && axis < 3);
    reference.texture.addressMode[axis] = cudaTextureAddressMode(mode);
  });
}

CUresult cuTexRefSetFilterMode(CUtexref texture, CUfilter_mode mode) {
  return withReference(texture, [&](HostReference &reference) {
    reference.texture.filterMode = cudaTextureFilterMode(mode);
  });
}

CUresult cuTexRefSetFlags(CUtexref texture, unsigned flags) {
  return withReference(texture, [&](HostReference &reference) {
    reference.flags = flags;
    reference.texture.normalized = (flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
    reference.texture.sRGB = (flags & CU_TRSF_SRGB) != 0;
    reference.setChannels(reference.texture.channelDesc);
  });
}

CUresult cuTexRefGetAddress(CUdeviceptr *address, CUtexref texture) {
  return withReference(texture, [&](HostReference &reference) {
    require(!reference.array && (out(address) = reference.address));
  });
}

CUresult cuTexRefGetArray(CUarray *array, CUtexref texture) {
  return withReference(texture,
                       [&](HostReference &reference) { require(out(array) = reference.array); });
}

CUresult cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref texture, int axis) {
  return withReference(texture, [&](HostReference &reference) {
    require(axis >= 0 && axis < 3);
    out(mode) = CUaddress_mode(reference.texture.addressMode[axis]);
  });
}

CUresult cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref texture) {
  return withReference(texture, [&](HostReference &reference) {
    out(mode) = CUfilter_mode(reference.texture.filterMode);
  });
}

CUresult cuTexRefGetFormat(CUarray_format *format, int *count, CUtexref texture) {
  return withReference(texture, [&](HostReference &reference) {
    if (format)
      *format = formatOf(reference.texture.channelDesc);
    if (count)
      *count = channelCountOf(reference.texture.channelDesc);
  });
}

CUresult cuTexRefGetFlags(unsigned *flags, CUtexref texture) {
  return withReference(texture, [&](HostReference &reference) { out(flags) = reference.flags; });
}

CUresult cuSurfRefSetArray(CUsurfref surface, CUarray array, unsigned) {
  return withReference(surface, [&](HostReference &reference) {
    reference.array = array;
    return cudaBindSurfaceToArray(reinterpret_cast<const surfaceReference *>(surface),
                                  runtimeArray(array), nullptr);
  });
}

CUresult cuSurfRefGetArray(CUarray *array, CUsurfref surface) {
  return cuTexRefGetArray(array, reinterpret_cast<CUtexref>(surface));
}
