#include "verify/session.h"

#include "verify/reach.h"
#include "verify/recorder/protocol.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <thread>
#include <unistd.h>

namespace cuport::verify {
namespace {

using protocol::Kind;
using protocol::Message;

constexpr uint64_t largestRead = 16 * chunkSize;
/// Just enough to change a time that is printed in tenths of a second.
constexpr std::chrono::milliseconds launchDelay(110);

/// The program has gone in the middle of a conversation.
struct Disconnected {};

/// The running program, and the socket to its recorder.
class Process {
public:
  explicit Process(const Run &run) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
      throw CannotCompare(llvm::Twine("cannot make a socket: ") + strerror(errno));
    socket = ends[0];
    fcntl(socket, F_SETFD, FD_CLOEXEC);

    std::vector<std::string> settings = {protocol::socketVariable + ("=" + llvm::itostr(ends[1]))};
    if (!run.device.empty())
      settings.push_back("CUPORT_DEVICE=" + run.device);
    std::vector<llvm::StringRef> environment(settings.begin(), settings.end());
    for (char **inherited = environ; *inherited; inherited++)
      if (run.device.empty() || !llvm::StringRef(*inherited).starts_with("CUPORT_DEVICE="))
        environment.emplace_back(*inherited);

    std::vector<llvm::StringRef> command = {run.name};
    llvm::append_range(command, run.arguments);
    // A redirection writes over the start of a file, and would leave the end of the last run's.
    for (const std::string &file : {run.outputFile, run.errorFile})
      unlink(file.c_str());
    std::string error;
    InterruptionDelay delay;
    info = llvm::sys::ExecuteNoWait(run.program, command, environment,
                                    {run.input, run.outputFile, run.errorFile}, 0, &error);
    close(ends[1]);
    if (info.Pid == llvm::sys::ProcessInfo::InvalidPid)
      throw CannotCompare("cannot run the program: " + error);
    child.emplace(info.Pid);
  }

  ~Process() {
    if (info.Pid != llvm::sys::ProcessInfo::InvalidPid) {
      kill(info.Pid, SIGKILL);
      wait();
    }
    close(socket);
  }

  bool hasMessage(std::chrono::milliseconds patience) const {
    pollfd readable = {socket, POLLIN, 0};
    return poll(&readable, 1, int(patience.count())) > 0;
  }

  void receive(void *bytes, size_t size) const {
    if (!protocol::receiveAll(socket, bytes, size))
      throw Disconnected();
  }

  void send(Kind kind, uint64_t address = 0, uint64_t size = 0) const {
    Message message = {kind, 0, address, size};
    if (!protocol::sendAll(socket, &message, sizeof message))
      throw Disconnected();
  }

  /// The exit status, and the signal if there was one.
  std::pair<int, std::string> wait() {
    std::string signal;
    int status = llvm::sys::Wait(std::exchange(info, {}), std::nullopt, &signal).ReturnCode;
    child.reset();
    return {status, status == -2 ? signal : ""};
  }

private:
  int socket = -1;
  llvm::sys::ProcessInfo info;
  std::optional<ChildProcess> child;
};

class Session {
public:
  Session(const Run &run, const Kernels &kernels, RecordWriter &record, Progress &progress)
      : run(run), kernels(kernels), record(record), progress(progress), process(run) {}

  Outcome follow() {
    try {
      for (;;) {
        do
          showProgress();
        while (!process.hasMessage(std::chrono::seconds(1)));
        Message message;
        process.receive(&message, sizeof message);
        std::string text(message.textSize, 0);
        process.receive(text.data(), text.size());
        handle(message, text);
      }
    } catch (const Disconnected &) {
      // On a CPU, a kernel that crashes takes the program with it.
      if (reach)
        fault();
    }
    std::tie(outcome.ending.status, outcome.ending.signal) = process.wait();
    record.endRun(run.outputFile, outcome.ending);
    return outcome;
  }

private:
  void showProgress() {
    progress.show(run.title + ", " + llvm::Twine(outcome.ending.launches) + " launches so far");
  }

  void handle(const Message &message, const std::string &text) {
    switch (message.kind) {
    case Kind::Launching:
    case Kind::GraphLaunching:
    case Kind::Calling:
      return begin(message, text);
    case Kind::GraphNode:
      // A kernel that the source lacks is a library's.
      addRoots(findKernel(text));
      readBefore();
      return process.send(Kind::Continue);
    case Kind::Finished:
      return finish(message.size);
    case Kind::Rejected:
      return forgetLaunch();
    case Kind::Faulted:
      return fault();
    case Kind::Allocated:
      return change({"allocation " + llvm::utostr(++allocations), message.address, message.size});
    case Kind::Released:
      return change({"", message.address, 0});
    case Kind::Reset:
      while (!memory.all().empty())
        change({"", memory.all().begin()->first, 0});
      return;
    case Kind::Variable:
      return addVariable(text, message.address, message.size);
    case Kind::Location:
      launch.location = text + ":" + llvm::utostr(message.address);
      return;
    case Kind::Device:
      outcome.ending.device = text;
      return;
    case Kind::NoDevice:
      outcome.deviceError = text;
      return;
    case Kind::OtherThread:
      outcome.orderedLaunches = outcome.orderedLaunches.value_or(outcome.ending.launches);
      return;
    default:
      throw CannotCompare("the program wrote to the recorder's socket");
    }
  }

  void change(const Allocation &allocation) {
    memory.apply(allocation);
    libraryArrays.erase(allocation.address);
    changes[allocation.address] = allocation;
  }

  void addVariable(const std::string &name, uint64_t address, uint64_t size) {
    auto [known, isNew] = variablesByName.try_emplace(name);
    if (isNew)
      known->second = kernels.findVariable(run.backend, name);
    if (!known->second || size == 0)
      return;
    if (!memory.all().contains(address))
      change({known->second->name, address, size});
    variables[address] = known->second;
  }

  const lower::KernelLayout *findKernel(const std::string &name) {
    auto [known, isNew] = kernelsByName.try_emplace(name);
    if (isNew)
      known->second = kernels.findKernel(run.backend, name);
    return known->second;
  }

  const lower::KernelLayout &kernelNamed(const std::string &name) {
    const lower::KernelLayout *kernel = findKernel(name);
    if (!kernel)
      throw CannotCompare("the program launches the kernel '" + llvm::demangle(name) +
                          "', which is not in its CUDA source");
    return *kernel;
  }

  std::string locate(uint64_t call) {
    llvm::object::SectionedAddress address = {call, llvm::object::SectionedAddress::UndefSection};
    auto line = llvm::expectedToOptional(symbolizer.symbolizeCode(run.program, address));
    return line && line->Line ? line->FileName + ":" + llvm::utostr(line->Line) : "";
  }

  void begin(const Message &message, const std::string &name) {
    reach.emplace(kernels.layouts, memory);
    // In a port, a routine may be called from a line of our own header.
    if (message.address && run.backend == Backend::Cuda)
      launch.location = locate(message.address);
    if (message.kind == Kind::Launching) {
      const lower::KernelLayout &kernel = kernelNamed(name);
      launch.kernel = kernel.name;
      addRoots(&kernel);
    } else {
      // CUDA does not say which kernels a graph or a routine runs, so it may reach anything.
      launch.kernel = message.kind == Kind::Calling ? name : "graph";
      for (const auto &[address, allocation] : memory.all())
        reach->addUntyped(allocation);
      addRoots(nullptr);
      addLibraryArrays(name);
    }
    readBefore();
    if (run.delaysLaunches && llvm::isPowerOf2_64(outcome.ending.launches + 1))
      std::this_thread::sleep_for(launchDelay);
    process.send(Kind::Continue);
  }

  void readBefore() {
    for (size_t index = 0; index < reach->entries.size() || reach->addHidden(); index++) {
      Reach::Entry &entry = reach->entries[index];
      if (entry.snapshot.before.empty())
        readChunks(entry, [&](llvm::ArrayRef<uint8_t> chunk, uint64_t offset) {
          entry.snapshot.before.push_back(record.addChunk(chunk));
          reach->follow(index, chunk, offset);
        });
    }
  }

  void addRoots(const lower::KernelLayout *kernel) {
    if (kernel)
      for (auto [number, parameter] : llvm::enumerate(kernel->parameters))
        if (parameter.type->size >= sizeof(uint64_t))
          reach->addArgument(parameter, read(Kind::ReadArgument, number, parameter.type->size));
    for (auto [address, variable] : std::exchange(variables, {}))
      reach->addVariable(*variable, address);
  }

  /// A descriptor hides its arrays from later calls, so the type that a routine gave each is kept.
  void addLibraryArrays(const std::string &routine) {
    auto word = [&](size_t number) {
      return llvm::support::endian::read64le(
          read(Kind::ReadArgument, number, sizeof(uint64_t)).data());
    };
    std::map<uint64_t, std::vector<Array>> given;
    auto known = kernels.layouts.routines.find(routine);
    if (run.isPort && known != kernels.layouts.routines.end() &&
        known->second.size() <= protocol::mostRoutineArguments)
      for (auto [number, parameter] : llvm::enumerate(known->second)) {
        const Layout *element = parameter.element;
        if (parameter.typedBy)
          if (auto named = kernels.layouts.dataTypes.find(uint32_t(word(parameter.typedBy)));
              named != kernels.layouts.dataTypes.end())
            element = named->second;
        uint64_t address = element ? word(number) : 0;
        if (const Allocation *allocation = memory.find(address))
          given[allocation->address].push_back({parameter.name, address, element});
      }
    for (auto &[allocation, arrays] : given)
      libraryArrays[allocation] = std::move(arrays);
    for (const auto &[allocation, arrays] : libraryArrays)
      for (const Array &array : arrays)
        reach->addArray(array.name, array.address, *array.element);
  }

  void finish(uint64_t nanoseconds) {
    launch.nanoseconds = nanoseconds;
    launch.unreadable = std::move(reach->unreadable);
    for (Reach::Entry &entry : reach->entries) {
      Snapshot &snapshot = entry.snapshot;
      // A graph may release memory.
      if (!memory.all().contains(entry.address))
        continue;
      bool holdsPointers = llvm::any_of(snapshot.views, [&](const View &view) {
        return kernels.layouts.types[view.type].holdsPointers;
      });
      readChunks(entry, [&](llvm::ArrayRef<uint8_t> chunk, uint64_t offset) {
        snapshot.after.push_back(record.addChunk(chunk));
        if (!holdsPointers && snapshot.after.back() != snapshot.before[offset / chunkSize])
          outcome.written = llvm::hash_combine(outcome.written, snapshot.after.back());
      });
      if (!run.isPort)
        snapshot.views.clear();
      launch.snapshots.push_back(std::move(snapshot));
    }
    keepLaunch();
    process.send(Kind::Continue);
  }

  void fault() {
    launch.faulted = true;
    launch.snapshots.clear();
    keepLaunch();
  }

  void keepLaunch() {
    llvm::append_range(launch.changes, llvm::make_second_range(changes));
    changes.clear();
    record.addLaunch(launch);
    outcome.ending.launches++;
    forgetLaunch();
  }

  void forgetLaunch() {
    launch = {};
    reach.reset();
  }

  llvm::ArrayRef<uint8_t> read(Kind kind, uint64_t address, uint64_t size) {
    process.send(kind, address, size);
    Message answer;
    process.receive(&answer, sizeof answer);
    if (answer.kind != Kind::Data || answer.size != size)
      throw CannotCompare("cannot read device memory around launch " +
                          llvm::Twine(outcome.ending.launches + 1) + " of '" + launch.kernel + "'");
    buffer.resize_for_overwrite(size);
    process.receive(buffer.data(), size);
    return buffer;
  }

  void readChunks(const Reach::Entry &entry,
                  llvm::function_ref<void(llvm::ArrayRef<uint8_t>, uint64_t)> use) {
    for (uint64_t start = 0, size = entry.snapshot.size; start < size; start += largestRead) {
      showProgress();
      auto bytes =
          read(Kind::ReadDevice, entry.address + start, std::min(largestRead, size - start));
      for (uint64_t at = 0; at < bytes.size(); at += chunkSize)
        use(bytes.drop_front(at).take_front(chunkSize), start + at);
    }
  }

  const Run &run;
  const Kernels &kernels;
  RecordWriter &record;
  Progress &progress;
  Process process;
  Outcome outcome;
  Bytes buffer;
  llvm::symbolize::LLVMSymbolizer symbolizer;
  std::map<std::string, const lower::KernelLayout *> kernelsByName;
  std::map<std::string, const Layout::Field *> variablesByName;

  AddressMap memory;
  uint64_t allocations = 0;

  struct Array {
    std::string name;
    uint64_t address;
    const Layout *element;
  };
  /// By the address of their allocation.
  std::map<uint64_t, std::vector<Array>> libraryArrays;

  // The launch that is being announced, or is under way if there is a `reach`.
  Launch launch;
  std::map<uint64_t, Allocation> changes;
  std::map<uint64_t, const Layout::Field *> variables;
  std::optional<Reach> reach;
};

} // namespace

Outcome recordRun(const Run &run, const Kernels &kernels, RecordWriter &record,
                  Progress &progress) {
  return Session(run, kernels, record, progress).follow();
}

} // namespace cuport::verify
