// The files that fail a port's build if one side changes what the other has a copy of.
#pragma once

#include "rewriters/opencl/outline.h"
#include "rewriters/port/sharing.h"

namespace cuport::port {

class Checks {
public:
  /// `translation` is the one that `sharing` has, and `files` are as the port has them.
  Checks(const Translation &translation, const Sharing &sharing, const host::Files &files,
         Placer place)
      : translation(translation), sharing(sharing), files(files), place(std::move(place)) {}

  /// Lines of OpenCL C for the end of `own`, which is the program or the user's part of it.
  std::string forKernels(size_t program, const device::Program &own) const;
  /// Lines of C++ for the end of the unit. `advice` says what to do if one fails.
  std::string forHost(size_t unit, const std::string &advice) const;
  /// Lines of CMake for the definitions that C++ cannot ask about. `placeOnHost` knows the unit's
  /// .cpp, and `folder` has it.
  std::string forHostText(size_t unit, const Placer &placeOnHost, const Folder &folder) const;
  /// The same for the copies in `kernelFiles` that OpenCL C cannot ask about.
  std::string forKernelText(size_t program, const device::Program &own,
                            const Folder &kernelFiles) const;

private:
  std::vector<const Sharing::Entry *> checkedIn(size_t unit) const;
  const Sharing::Entry *entryFor(const opencl::Piece &piece, size_t program) const;
  std::string textOnHost(const host::Definition &definition) const;
  std::string describeFold(const Sharing::Entry &entry, size_t program) const;

  const Translation &translation;
  const Sharing &sharing;
  const host::Files &files;
  Placer place;
};

} // namespace cuport::port
