#include "verify/trace.h"

namespace cuport::verify {
namespace {

// Each struct's fields are listed once, for writing and for reading.
bool eachField(Allocation &allocation, auto &&map) {
  return map("name", allocation.name) && map("address", allocation.address) &&
         map("size", allocation.size);
}

bool eachField(View &view, auto &&map) {
  return map("name", view.name) && map("offset", view.offset) && map("type", view.type) &&
         map("isVariable", view.isVariable);
}

bool eachField(Snapshot &snapshot, auto &&map) {
  return map("name", snapshot.name) && map("allocation", snapshot.allocation) &&
         map("size", snapshot.size) && map("before", snapshot.before) &&
         map("after", snapshot.after) && map("views", snapshot.views);
}

bool eachField(Unreadable &unreadable, auto &&map) {
  return map("parameter", unreadable.parameter) && map("reason", unreadable.reason);
}

bool eachField(Launch &launch, auto &&map) {
  return map("kernel", launch.kernel) && map("location", launch.location) &&
         map("faulted", launch.faulted) && map("nanoseconds", launch.nanoseconds) &&
         map("changes", launch.changes) && map("snapshots", launch.snapshots) &&
         map("unreadable", launch.unreadable);
}

bool eachField(Ending &ending, auto &&map) {
  return map("status", ending.status) && map("signal", ending.signal) &&
         map("device", ending.device) && map("launches", ending.launches);
}

bool eachField(Origin &origin, auto &&map) {
  return map("producer", origin.producer) && map("backend", origin.backend) &&
         map("compiler", origin.compiler) && map("program", origin.program) &&
         map("sources", origin.sources) && map("options", origin.options) &&
         map("arguments", origin.arguments) && map("input", origin.input);
}

template <class T> llvm::json::Value write(const T &from) {
  llvm::json::Object object;
  eachField(const_cast<T &>(from), [&]<class Field>(llvm::StringLiteral name, const Field &field) {
    if constexpr (std::is_same_v<Field, std::string>)
      object[name] = jsonText(field);
    else if constexpr (std::is_same_v<Field, std::vector<std::string>>)
      object[name] = llvm::json::Array(llvm::map_range(field, jsonText));
    else
      object[name] = field;
    return true;
  });
  return object;
}

template <class T> bool read(const llvm::json::Value &value, T &to, llvm::json::Path path) {
  llvm::json::ObjectMapper mapper(value, path);
  return mapper && eachField(to, [&](llvm::StringLiteral name, auto &field) {
           return mapper.map(name, field);
         });
}

} // namespace

#define AS_JSON(Type)                                                                              \
  llvm::json::Value toJSON(const Type &from) { return write(from); }                               \
  bool fromJSON(const llvm::json::Value &value, std::type_identity_t<Type> &to,                    \
                llvm::json::Path path) {                                                           \
    return read(value, to, path);                                                                  \
  }
AS_JSON(Allocation)
AS_JSON(View)
AS_JSON(Snapshot)
AS_JSON(Unreadable)
AS_JSON(Launch)
AS_JSON(Ending)
AS_JSON(Origin)

void AddressMap::apply(const Allocation &change) {
  if (change.size == 0)
    allocations.erase(change.address);
  else
    allocations[change.address] = change;
}

const Allocation *AddressMap::find(uint64_t address) const {
  auto after = allocations.upper_bound(address);
  if (after == allocations.begin())
    return nullptr;
  const Allocation &below = std::prev(after)->second;
  return address - below.address <= below.size ? &below : nullptr;
}

} // namespace cuport::verify
