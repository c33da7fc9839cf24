// Writes out the plain OpenCL behind each host call, with the user's own arguments.
#include "explain/explanation.h"
#include "rewriters/terms/table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::explain {
namespace {

using llvm::StringRef;
using Strings = llvm::ArrayRef<std::string>;

bool isSimple(StringRef expression) { return lex(expression).size() == 1; }

bool isNull(StringRef expression) {
  return llvm::is_contained({"0", "NULL", "nullptr"}, expression);
}

std::string queueOf(Strings arguments, size_t index) {
  return index >= arguments.size() || isNull(arguments[index]) ? "queue" : arguments[index];
}

/// `x` for `(void **)&x`.
std::string pointee(StringRef address) {
  if (address.starts_with("(void"))
    address = address.split(')').second.ltrim();
  if (address.consume_front("&"))
    return address.ltrim().str();
  return isSimple(address) ? ("*" + address).str() : ("*(" + address + ")").str();
}

std::string fillIn(StringRef pattern, Strings arguments) {
  std::string code;
  while (pattern.contains('$')) {
    auto [before, rest] = pattern.split('$');
    bool isQueue = rest.consume_front("q"), isPointee = rest.consume_front("*");
    size_t index = rest.front() - '0';
    StringRef argument = index < arguments.size() ? StringRef(arguments[index]) : "...";
    code += before;
    code += isQueue ? queueOf(arguments, index) : isPointee ? pointee(argument) : argument.str();
    pattern = rest.drop_front();
  }
  return code + pattern.str();
}

std::vector<Step> stepsFor(StringRef name, Strings arguments, llvm::ArrayRef<terms::Row> table) {
  std::vector<Step> steps;
  for (const auto &[key, stage, code] : table) {
    auto [call, direction] = key.split(' ');
    if (call == name && (direction.empty() || llvm::is_contained(arguments, direction)))
      steps.push_back({stage.str(), fillIn(code, arguments)});
  }
  return steps;
}

void addArguments(const host::Call &launch, const device::Kernel &kernel,
                  std::vector<Step> &steps) {
  StringRef list = StringRef(kernel.signature).split('(').second.drop_back();
  size_t index = 0;
  for (StringRef parameter : llvm::split(list, ", ")) {
    if (parameter == "void")
      break;
    std::vector<Token> words = lex(parameter);
    StringRef name = words.back().text, type = parameter.drop_back(name.size()).rtrim();
    StringRef given = index < launch.arguments.size() ? launch.arguments[index] : name;
    std::string value, remark = name.str();
    if (parameter.starts_with("__local")) {
      value = (launch.configuration.size() > 2 ? launch.configuration[2] : "0") + ", NULL";
    } else if (!parameter.contains('*')) {
      value = llvm::formatv("sizeof({0}), &({0}){{{1}}", type, given);
    } else if (isNull(given)) {
      value = "sizeof(cl_mem), NULL";
    } else if (isSimple(given)) {
      value = "sizeof(cl_mem), &" + given.str();
    } else {
      value = "sizeof(cl_mem), &buffer";
      remark += ": the buffer that holds " + given.str() + ", with an offset";
    }
    steps.push_back({"arguments", llvm::formatv("clSetKernelArg(kernel, {0}, {1});  // {2}",
                                                index++, value, remark)});
  }
}

std::vector<Step> launchSteps(const host::Call &launch, const device::Program &program) {
  std::vector<Step> steps;
  auto kernel = llvm::find_if(
      program.kernels, [&](const device::Kernel &one) { return one.symbol == launch.symbol; });
  if (kernel == program.kernels.end()) {
    steps = {{"kernel", "kernel = clCreateKernel(program, name, &error);  // known at run time"},
             {"arguments", "clSetKernelArg(kernel, index, size, &value);  // for each argument"}};
  } else {
    steps.push_back({"kernel", "kernel = clCreateKernel(program, \"" + kernel->name +
                                   "\", &error);  // the first time"});
    addArguments(launch, *kernel, steps);
  }
  Strings sizes = launch.configuration;
  for (const char *line :
       {"dim3 grid = $0, block = $1;", "size_t local[] = {block.x, block.y, block.z};",
        "size_t global[] = {grid.x * local[0], grid.y * local[1], grid.z * local[2]};",
        "clEnqueueNDRangeKernel($q3, kernel, 3, NULL, global, local, 0, NULL, NULL);"})
    steps.push_back({"enqueue", fillIn(line, sizes)});
  return steps;
}

} // namespace

void addHostSteps(const Input &input, Explanation &result) {
  std::string text = terms::readInstalled(input.folder + "/steps.txt");
  std::vector<terms::Row> table = terms::rowsOf(text);
  result.opening = stepsFor("opening", {}, table);
  result.building = stepsFor("building", {}, table);
  result.closing = stepsFor("closing", {}, table);
  for (const host::Call &call : input.translation.units.front().calls) {
    std::string arguments = "(" + llvm::join(call.arguments, ", ") + ")";
    if (!call.configuration.empty())
      result.calls.push_back(
          {call, input.glossary.find("<<<"),
           call.name + "<<<" + llvm::join(call.configuration, ", ") + ">>>" + arguments,
           launchSteps(call, input.translation.programs.front())});
    else if (const terms::Term *term = input.glossary.find(call.name))
      result.calls.push_back(
          {call, term, call.name + arguments, stepsFor(call.name, call.arguments, table)});
  }
}

} // namespace cuport::explain
