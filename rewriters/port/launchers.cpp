// One text may be many launches, as in a macro, a template or a header. It gets a launcher if one
// spelling serves them all.
#include "rewriters/port/launchers.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::port {
namespace {

using host::KernelFacts;
using host::LaunchFacts;

struct Kernel {
  const KernelFacts *facts;
  size_t unit, program;
  std::string name;
};

struct Launch {
  const LaunchFacts *facts;
  size_t unit;
  const Kernel *kernel;
};

/// Whether a launcher for one could be taken for the other's, given `written` template arguments.
bool areConfusable(const KernelFacts &a, const KernelFacts &b, size_t written) {
  auto differ = [](auto pair) {
    auto [one, other] = pair;
    return one != other && !one.empty() && !other.empty();
  };
  return llvm::none_of(llvm::zip(llvm::ArrayRef(a.arguments).take_front(written), b.arguments),
                       differ) &&
         llvm::none_of(llvm::zip(a.targets, b.targets), differ);
}

class Planner {
public:
  Planner(const Translation &translation, Launchers &result) : result(result) {
    for (auto [index, unit] : llvm::enumerate(translation.units)) {
      size_t program = programOf(index, translation);
      for (const KernelFacts &facts : unit.facts.kernels)
        for (const device::Kernel &kernel : translation.programs[program].kernels)
          if (kernel.symbol == facts.symbol &&
              (facts.isExternal || !translation.isLinked() || kernel.unit == index))
            kernels.push_back({&facts, index, program, kernel.name});
    }
    for (auto [index, unit] : llvm::enumerate(translation.units))
      for (const LaunchFacts &facts : unit.facts.launches)
        groups[facts.place].push_back({&facts, index, find(facts.symbol, index)});
  }

  void run(bool wantsStubs) {
    for (const Kernel &kernel : kernels) {
      result.programs[kernel.unit].insert(kernel.program);
      if (kernel.name == kernel.facts->family)
        result.plainNames.insert(kernel.name);
      if (wantsStubs)
        result.plan.stubs.insert(kernel.facts->family);
    }
    for (const auto &launches : llvm::make_second_range(groups))
      for (const Launch &launch : launches)
        if (launch.kernel)
          result.programs[launch.unit].insert(launch.kernel->program);
    for (const auto &[place, launches] : groups) {
      std::optional<std::string> launcher = wantsStubs ? std::nullopt : launcherFor(launches);
      if (launcher)
        result.plan.launchers[place] = *launcher;
      for (const Launch &launch : launches)
        if (!launcher)
          result.plan.stubs.insert(launch.facts->family);
        else if (launcher->empty() && launch.kernel && launch.kernel->facts->isInstance)
          nameInstances(*launch.kernel);
    }
  }

  /// Files that are not CUDA can only use a kernel as a function.
  void stubThoseIn(const llvm::StringSet<> &words) {
    for (const Kernel &kernel : kernels)
      if (kernel.facts->isExternal && words.contains(kernel.facts->family))
        result.plan.stubs.insert(kernel.facts->family);
  }

private:
  const Kernel *find(const std::string &symbol, size_t unit) const {
    const Kernel *found = nullptr;
    for (const Kernel &kernel : kernels)
      if (kernel.facts->symbol == symbol &&
          (kernel.unit == unit || (kernel.facts->isExternal && !found)))
        found = &kernel;
    return found;
  }

  auto relativesOf(const Kernel &kernel) const {
    return llvm::make_filter_range(kernels, [&kernel](const Kernel &other) {
      return other.program == kernel.program && other.facts->family == kernel.facts->family;
    });
  }

  bool keepsSpelling(const Launch &launch) const {
    const Kernel &kernel = *launch.kernel;
    const KernelFacts &own = *kernel.facts;
    if (launch.facts->isQualified || !own.isInstance)
      return !launch.facts->isQualified && kernel.name == own.family;
    return llvm::all_of(relativesOf(kernel), [&](const Kernel &other) {
      return other.facts->origin == own.origin && !other.facts->arguments.empty() &&
             other.name != own.family &&
             (other.name == kernel.name ||
              !areConfusable(own, *other.facts, launch.facts->written));
    });
  }

  /// Whether the unit would see two launchers of the kernel's name.
  bool isAmbiguous(const Launch &launch) const {
    return llvm::any_of(kernels, [&](const Kernel &other) {
      return other.program != launch.kernel->program &&
             result.programs[launch.unit].contains(other.program) &&
             (other.name == launch.kernel->name || other.facts->family == launch.facts->family);
    });
  }

  std::optional<std::string> launcherFor(llvm::ArrayRef<Launch> launches) const {
    std::set<std::string> names;
    bool isSpelled = true, isInTemplate = false;
    for (const Launch &launch : launches) {
      auto isItsInstance = [&](const Launch &other) {
        return other.kernel && other.unit == launch.unit &&
               other.facts->family == launch.facts->family;
      };
      bool isKnown = launch.facts->symbol.empty() ? llvm::any_of(launches, isItsInstance)
                                                  : launch.kernel && !isAmbiguous(launch);
      if (!launch.facts->isPlain || !isKnown)
        return std::nullopt;
      isInTemplate |= !launch.kernel;
      if (launch.kernel) {
        names.insert(launch.kernel->name);
        isSpelled &= keepsSpelling(launch);
      }
    }
    // A name stands for its template arguments, so it would not follow a change of one.
    const LaunchFacts &first = *launches.front().facts;
    bool canName = names.size() == 1 && !first.isInMacro && !first.writesValue &&
                   !(isInTemplate && first.written);
    if (isSpelled && (!canName || first.written || isInTemplate))
      return "";
    return canName ? std::optional(*names.begin()) : std::nullopt;
  }

  void nameInstances(const Kernel &kernel) {
    for (const Kernel &one : relativesOf(kernel))
      result.instances[one.program][one.name] =
          one.facts->family + "<" + llvm::join(one.facts->arguments, ", ") + ">";
  }

  Launchers &result;
  std::vector<Kernel> kernels;
  std::map<host::Place, std::vector<Launch>> groups;
};

} // namespace

Launchers::Launchers(const Translation &translation, bool wantsStubs)
    : programs(translation.units.size()), instances(translation.programs.size()) {
  Planner planner(translation, *this);
  planner.run(wantsStubs);
  llvm::StringSet<> taken;
  for (const auto &[path, file] : translation.files) {
    llvm::StringSet<> words = wordsOf(file.text);
    taken.insert_range(words.keys());
    if (llvm::none_of(translation.units,
                      [&](const host::Unit &unit) { return llvm::is_contained(unit.files, path); }))
      planner.stubThoseIn(words);
  }
  for (const host::Unit &unit : translation.units)
    plan.stubs.insert(unit.facts.stubs.begin(), unit.facts.stubs.end());
  for (plan.launcherScope = taken.contains("kernels") ? "launchers" : "kernels";
       taken.contains(plan.launcherScope);)
    plan.launcherScope += "_";
}

} // namespace cuport::port
