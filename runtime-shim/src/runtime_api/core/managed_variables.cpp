// Where the host finds a `__managed__` variable.
#include "launches.h"

#include <cuport/cuport.h>

using namespace cuport::shim;

void *cuport::__managedAddress(const void *name) {
  // Without a device the host goes on with its own copy, and each call says what is wrong.
  void *address = const_cast<void *>(name);
  locked([&] {
    if (Variable *variable = findVariable(name))
      address = variable->storage.empty() ? storageOf(*variable, *currentDevice())->host
                                          : variable->storage.begin()->second->host;
  });
  return address;
}
