// What an object file with relocatable device code carries for the device link.
#pragma once

#include "rewriters/host/translation.h"

namespace cuport::tool {

/// Either a unit that is still to be translated, or the list of those that a device link covered.
struct ObjectRecord {
  /// Empty for the record of a device link.
  std::string id;
  /// It holds the text of the user's files, so the link needs none of them.
  frontend::Options source;
  device::Options device;
  /// In the order in which the object passes them to `linkFunction`.
  std::vector<host::Entity> entities;
  std::vector<std::string> linkedIds;

  /// A C++ declaration that puts the record in the object, but not in the linked program.
  std::string embedded() const;
  /// The name shows in the linker's error if the device link was left out.
  std::string linkFunction() const { return "cuport_needs_device_link_" + id; }
};

/// Adds the records in an object or archive. Returns false once it has printed an error.
bool readObjectRecords(const std::string &path, std::vector<ObjectRecord> &records);

} // namespace cuport::tool
