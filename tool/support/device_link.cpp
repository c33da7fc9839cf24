// The device link: parses again the units that objects carry, and translates them as one program.
#include "rewriters/host/table.h"
#include "tool/support/build.h"
#include "tool/support/object_record.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::tool {
namespace {

/// The archives that the linker will pick for the `-l` options.
std::vector<std::string> archivesOf(const Flags &flags) {
  std::vector<std::string> archives;
  for (const std::string &library : flags.libraries) {
    for (const std::string &folder : flags.libraryDirectories) {
      std::string stem = llvm::formatv("{0}/lib{1}", folder, library);
      if (llvm::sys::fs::exists(stem + ".so"))
        break;
      std::string path = library.starts_with(':') ? folder + "/" + library.substr(1) : stem + ".a";
      if (llvm::sys::fs::exists(path)) {
        archives.push_back(path);
        break;
      }
    }
  }
  return archives;
}

void keepUnlinkedUnits(std::vector<ObjectRecord> &records) {
  llvm::StringSet<> done = {""};
  for (const ObjectRecord &record : records)
    done.insert_range(record.linkedIds);
  std::erase_if(records,
                [&](const ObjectRecord &record) { return !done.insert(record.id).second; });
}

std::optional<device::Program> translateUnits(llvm::ArrayRef<ObjectRecord> records,
                                              const Flags &flags, const Hooks &hooks) {
  std::optional<frontend::Headers> headers = findHeaders(flags);
  if (!headers)
    return std::nullopt;
  Request request = {{}, *headers, {}, Linking::Together, /*wantsHostCode=*/false, hooks};
  request.linkMemoryBytes = flags.linkMemoryBytes;
  for (const ObjectRecord &record : records) {
    request.units.push_back({record.source, record.device});
    device::Options &options = request.units.back().device;
    options.helperDirectory = flags.device.helperDirectory;
    options.printAfter = flags.device.printAfter;
  }
  std::optional<Translation> translation = translateAndReport(request);
  return translation ? std::optional(translation->programs.front()) : std::nullopt;
}

/// Defines the program, and for each unit the function to which its object passes its stubs.
std::string linkSource(std::vector<ObjectRecord> &records, const device::Program &program) {
  // It takes no bytes from the host, since the linker may leave out the member of an archive that
  // defines a variable.
  std::string text =
      "#include <cuport/table.h>\nstatic " +
      host::defineProgram("program", "linked.cl", host::quote(program.source),
                          host::quote(host::recordsOf(program, {}, host::Style::SameLines))) +
      R"(inline cuport::TableEntry cuportNamed(cuport::TableEntry entry, const char *name) {
  entry.__name = name;
  return entry;
}
)";
  ObjectRecord linked;
  for (auto [unit, record] : llvm::enumerate(records)) {
    for (auto [index, entity] : llvm::enumerate(record.entities))
      entity.opening = llvm::formatv("cuportNamed(entries.begin()[{0}], ", index);
    text += llvm::formatv("void {0}(std::initializer_list<cuport::TableEntry> entries) {{\n"
                          "  cuport::__checkRuntime();\n"
                          "  cuport::registerTable(program, {{{1}});\n}\n",
                          record.linkFunction(),
                          llvm::join(host::entriesFor(record.entities, unit, program), ",\n"));
    linked.linkedIds.push_back(record.id);
  }
  return text + linked.embedded();
}

} // namespace

bool linkDeviceCode(llvm::ArrayRef<std::string> objects, const std::string &output,
                    bool evenIfEmpty, const Flags &flags, const Hooks &hooks) {
  if (flags.isDryRun)
    return true;
  std::vector<ObjectRecord> records;
  std::vector<std::string> inputs = archivesOf(flags);
  inputs.insert(inputs.begin(), objects.begin(), objects.end());
  for (const std::string &input : inputs)
    if (!readObjectRecords(input, records))
      return false;
  keepUnlinkedUnits(records);
  if (records.empty() && !evenIfEmpty)
    return true;

  std::string source;
  if (!records.empty()) {
    std::optional<device::Program> program = translateUnits(records, flags, hooks);
    if (!program)
      return false;
    source = linkSource(records, *program);
  }
  Scratch scratch;
  return writeFile(scratch / "device_link.cpp", source) &&
         runStepInto({flags.hostCompiler, "-w", "-fPIC", "-I",
                      installed("share/cuport/runtime-shim/include"), "-c",
                      scratch / "device_link.cpp"},
                     output, flags);
}

} // namespace cuport::tool
