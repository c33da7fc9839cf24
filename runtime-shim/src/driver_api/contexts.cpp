// Contexts, and each thread's stack of them.
#include "call.h"

namespace cuport::shim {
namespace {

using ContextHandles = Handles<CUcontext, Context>;

struct Contexts {
  std::map<int, std::shared_ptr<Context>> primary;
  std::set<std::shared_ptr<Context>> created;
  std::map<const void *, std::shared_ptr<Context>> owners;
};

/// Plain data, so that a static destructor can still use it after the thread's objects are gone.
constexpr size_t deepestStack = 64;
thread_local CUcontext contextStack[deepestStack];
thread_local size_t stackedContexts = 0;

std::shared_ptr<Context> addContext(int device, bool isPrimary) {
  hardwareOf(device);
  auto context = std::make_shared<Context>();
  context->handle = immortal<ContextHandles>().add(context);
  context->device = device;
  context->isPrimary = isPrimary;
  return context;
}

void followTopOfStack() {
  if (stackedContexts)
    setCurrentDevice(immortal<ContextHandles>().get(contextStack[stackedContexts - 1])->device);
}

void pushContext(const Context &context) {
  require(stackedContexts < deepestStack, cudaErrorMemoryAllocation);
  contextStack[stackedContexts++] = context.handle;
  followTopOfStack();
}

CUcontext popContext() {
  CUcontext popped = contextStack[--stackedContexts];
  followTopOfStack();
  return popped;
}

bool hasOtherContexts(const Context &context) {
  for (const auto &other : immortal<Contexts>().created)
    if (other->device == context.device && other.get() != &context)
      return true;
  const Context &primary = *primaryContext(context.device);
  return !context.isPrimary && (primary.references || runtimeUses(context.device));
}

/// The device is reset with its last context, which is also how a program recovers from a failure.
void releaseAllOf(Context &context) {
  auto owned = std::exchange(context.owned, {});
  for (auto &[object, release] : owned)
    immortal<Contexts>().owners.erase(object);
  {
    Unlocked releasing;
    for (auto &[object, release] : owned)
      release();
  }
  if (!hasOtherContexts(context))
    resetDevice(context.device);
}

void destroyContext(CUcontext handle) {
  std::shared_ptr<Context> context = contextOf(handle);
  require(!context->isPrimary, cudaErrorDeviceUninitialized);
  releaseAllOf(*context);
  // Its handle stays known, for the threads that still have it as their current one.
  context->isDestroyed = true;
  immortal<Contexts>().created.erase(context);
  if (stackedContexts && contextStack[stackedContexts - 1] == handle)
    popContext();
}

} // namespace

std::shared_ptr<Context> contextOf(CUcontext handle) {
  std::shared_ptr<Context> context =
      immortal<ContextHandles>().get(handle, cudaErrorDeviceUninitialized);
  require(!context->isDestroyed, cudaErrorContextIsDestroyed);
  return context;
}

std::shared_ptr<Context> primaryContext(int device) {
  std::shared_ptr<Context> &context = immortal<Contexts>().primary[device];
  return context ? context : context = addContext(device, /*isPrimary=*/true);
}

std::shared_ptr<Context> currentContext() {
  // The runtime makes its device's primary context current, unless one of that device is.
  std::shared_ptr<Context> top =
      stackedContexts ? immortal<ContextHandles>().get(contextStack[stackedContexts - 1]) : nullptr;
  if (top ? top->device == currentDeviceNumber() : !threadUsesRuntime())
    return top;
  top = primaryContext(currentDeviceNumber());
  stackedContexts += stackedContexts == 0;
  contextStack[stackedContexts - 1] = top->handle;
  return top;
}

void ownInContext(const void *object, std::function<void()> release) {
  must(locked([&] {
    if (std::shared_ptr<Context> context = currentContext()) {
      context->owned[object] = std::move(release);
      immortal<Contexts>().owners[object] = context;
    }
  }));
}

void disown(const void *object) {
  locked([&] {
    if (auto owner = immortal<Contexts>().owners.extract(object))
      owner.mapped()->owned.erase(object);
  });
}

} // namespace cuport::shim

using namespace cuport::shim;

namespace {

/// For the calls that say which context is current, and so overrule the runtime's choice.
template <class Body> CUresult changeStack(Body body) {
  CUresult result = lockedCall(Needs::Initialization, [&] {
    currentContext();
    body();
  });
  threadUsesRuntime() = false;
  return result;
}

} // namespace

CUresult cuCtxCreate(CUcontext *handle, unsigned flags, CUdevice device) {
  return changeStack([&] {
    require(handle && flags <= CU_CTX_FLAGS_MASK);
    std::shared_ptr<Context> context = addContext(device, /*isPrimary=*/false);
    context->flags = flags;
    context->references = 1;
    pushContext(*context);
    immortal<Contexts>().created.insert(context);
    *handle = context->handle;
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  return changeStack([&] { destroyContext(context); });
}

CUresult cuCtxAttach(CUcontext *context, unsigned flags) {
  return lockedCall(Needs::Context, [&] {
    require(flags == 0);
    out(context) = currentContext()->handle;
    currentContext()->references++;
  });
}

CUresult cuCtxDetach(CUcontext handle) {
  return changeStack([&] {
    if (std::shared_ptr<Context> context = contextOf(handle); --context->references == 0)
      destroyContext(handle);
  });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return changeStack([&] { pushContext(*contextOf(context)); });
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  return changeStack([&] {
    require(stackedContexts, cudaErrorDeviceUninitialized);
    CUcontext popped = popContext();
    if (context)
      *context = popped;
  });
}

CUresult cuCtxSetCurrent(CUcontext handle) {
  return changeStack([&] {
    std::shared_ptr<Context> context = handle ? contextOf(handle) : nullptr;
    if (stackedContexts)
      popContext();
    if (context)
      pushContext(*context);
  });
}

CUresult cuCtxGetCurrent(CUcontext *handle) {
  return lockedCall(Needs::Initialization, [&] {
    std::shared_ptr<Context> context = currentContext();
    out(handle) = context ? context->handle : nullptr;
  });
}

CUresult cuCtxGetDevice(CUdevice *device) { CUPORT_FORWARD(cudaGetDevice(device)); }
CUresult cuCtxSynchronize() { CUPORT_FORWARD(cudaDeviceSynchronize()); }

CUresult cuCtxGetFlags(unsigned *flags) {
  return lockedCall(Needs::Context, [&] { out(flags) = currentContext()->flags; });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
  return lockedCall(context ? Needs::Initialization : Needs::Context, [&] {
    if (context)
      contextOf(context);
    out(version) = 3020;
  });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  CUPORT_FORWARD(cudaDeviceSetLimit(cudaLimit(limit), value));
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
  CUPORT_FORWARD(cudaDeviceGetLimit(value, cudaLimit(limit)));
}

CUresult cuCtxSetCacheConfig(CUfunc_cache preference) {
  CUPORT_FORWARD(cudaDeviceSetCacheConfig(cudaFuncCache(preference)));
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *preference) {
  return inContext([&] {
    cudaFuncCache found = {};
    must(cudaDeviceGetCacheConfig(&found));
    out(preference) = CUfunc_cache(found);
  });
}

CUresult cuCtxSetSharedMemConfig(CUsharedconfig preference) {
  CUPORT_FORWARD(cudaDeviceSetSharedMemConfig(cudaSharedMemConfig(preference)));
}

CUresult cuCtxGetSharedMemConfig(CUsharedconfig *preference) {
  return inContext([&] {
    cudaSharedMemConfig found = {};
    must(cudaDeviceGetSharedMemConfig(&found));
    out(preference) = CUsharedconfig(found);
  });
}

CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
  CUPORT_FORWARD(cudaDeviceGetStreamPriorityRange(least, greatest));
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return lockedCall(Needs::Context, [&] {
    contextOf(peer);
    fail(flags ? cudaErrorInvalidValue : cudaErrorPeerAccessUnsupported);
  });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return lockedCall(Needs::Context, [&] {
    contextOf(peer);
    fail(cudaErrorPeerAccessNotEnabled);
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  return lockedCall(Needs::Initialization, [&] {
    out(context) = primaryContext(device)->handle;
    primaryContext(device)->references++;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return lockedCall(Needs::Initialization, [&] {
    Context &context = *primaryContext(device);
    require(context.references, cudaErrorDeviceUninitialized);
    if (--context.references == 0 && !runtimeUses(device))
      releaseAllOf(context);
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return lockedCall(Needs::Initialization, [&] { releaseAllOf(*primaryContext(device)); });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return lockedCall(Needs::Initialization, [&] {
    require(flags <= CU_CTX_FLAGS_MASK);
    primaryContext(device)->flags = flags;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *isActive) {
  return lockedCall(Needs::Initialization, [&] {
    out(flags) = primaryContext(device)->flags;
    out(isActive) = primaryContext(device)->references || runtimeUses(device);
  });
}
