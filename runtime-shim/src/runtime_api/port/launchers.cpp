// Makes a module of what a port's build found in a .cl file. The parameters are the file's own; its
// records add what no signature shows.
#include "../core/launches.h"

#include <cuport/image_format.h>
#include <cuport/source.h>
#include <cuport/table.h>

#include <mutex>
#include <sstream>

namespace cuport::shim {
namespace {

/// The lines of a port's records, by the kernel that they are about. All others are under "".
std::map<std::string, std::vector<std::string>> linesByKernel(const Source &source) {
  std::map<std::string, std::vector<std::string>> lines;
  std::istringstream text(std::string(withoutByteOrderMark(source.records)));
  std::string kernel;
  for (std::string line, key; std::getline(text, line);) {
    std::istringstream words(line);
    if (!(words >> key) || key[0] == '#')
      continue;
    if (key == "variable")
      kernel.clear();
    if (key == "kernel")
      words >> kernel;
    else
      lines[kernel].push_back(line + "\n");
  }
  return lines;
}

/// A port names the parameter that holds a pointer, so that others may be added before it.
std::string withParameterNumber(const std::string &line, const Source::Kernel &kernel) {
  std::string key, name, offset;
  std::istringstream(line) >> key >> name >> offset;
  if (key != "holds-pointer")
    return line;
  size_t index = 0;
  while (index < kernel.parameters.size() && kernel.parameters[index].name != name)
    index++;
  return index < kernel.parameters.size() ? key + " " + std::to_string(index) + " " + offset + "\n"
                                          : "";
}

std::string recordsOf(const Source &source) {
  auto known = linesByKernel(source);
  std::ostringstream text;
  // No digest fits, so the source counts as edited.
  text << CUPORT_IMAGE_VERSION "\ndigest 0\noptions " << source.options << '\n';
  for (const std::string &line : known[""])
    text << line;
  for (const Source::Kernel &kernel : source.kernels) {
    text << "kernel " << kernel.name << "\ntraits " << source.traits << '\n';
    for (const Source::Parameter &parameter : kernel.parameters) {
      bool isRestrict = parameter.declaration.find("restrict ") != std::string::npos;
      text << (isRestrict ? "restrict " : "") << parameter.kind << ' ';
      if (parameter.kind == "value")
        text << parameter.size << ' ' << parameter.alignment << ' ';
      text << parameter.name << ' ' << parameter.declaration << '\n';
    }
    for (const std::string &line : known[kernel.name])
      text << withParameterNumber(line, kernel);
  }
  return text.str();
}

struct PortProgram {
  std::string records;
  Program program;
};
struct PortPrograms : std::map<const Source *, PortProgram>, std::mutex {};

} // namespace
} // namespace cuport::shim

const cuport::Program &cuport::programOf(const Source &source) {
  auto &programs = shim::immortal<shim::PortPrograms>();
  std::lock_guard<std::mutex> held(programs);
  auto [entry, isNew] = programs.try_emplace(&source);
  auto &[records, program] = entry->second;
  if (!isNew)
    return program;
  records = shim::recordsOf(source);
  program = {source.name.c_str(), source.text.c_str(), records.c_str()};
  registerTable(program, {});
  for (const Source::Kernel &kernel : source.kernels) {
    std::vector<size_t> sizes;
    for (const Source::Parameter &parameter : kernel.parameters)
      if (parameter.size)
        sizes.push_back(parameter.size);
    sizes.push_back(0);
    registerTable(program, {{&kernel, kernel.name.c_str(), sizes.size() - 1, sizes.data()}});
  }
  return program;
}

void cuport::enqueueKernel(const Source &source, size_t kernel, const Range &range,
                           std::initializer_list<const void *> arguments) {
  programOf(source);
  shim::api("cudaLaunchKernel", [&] {
    shim::launchOn(range.queue, &source.kernels[kernel],
                   {nullptr, range.groups, range.groupSize, range.localBytes, arguments.begin(),
                    range.file, range.line});
  });
}
