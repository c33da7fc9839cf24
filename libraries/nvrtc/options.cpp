#include "libraries/nvrtc/options.h"

#include "tool/support/system.h"

#include "llvm/ADT/StringSwitch.h"

namespace cuport::nvrtc {
namespace {

using llvm::StringRef;

/// They save NVIDIA's compiler time, or ask for what is always there.
constexpr StringRef ignored[] = {"builtin-initializer-list",
                                 "builtin-move-forward",
                                 "create-pch",
                                 "device-int128",
                                 "instantiate-templates-in-pch",
                                 "minimal",
                                 "pch",
                                 "pch-dir",
                                 "pch-messages",
                                 "pch-verbose",
                                 "use-pch",
                                 "warning-as-error"};

/// As nvcc's one-letter form, if its value may hold spaces and commas that mean nothing.
std::optional<std::string> literalOption(StringRef option) {
  auto [name, value] = option.split('=');
  StringRef letter = llvm::StringSwitch<StringRef>(name)
                         .Case("--define-macro", "-D")
                         .Case("--undefine-macro", "-U")
                         .Case("--include-path", "-I")
                         .Default("");
  if (letter.empty() && llvm::is_contained({"-D", "-U", "-I"}, option.take_front(2))) {
    letter = option.take_front(2);
    value = option.drop_front(2).ltrim("= ");
  }
  return letter.empty() || value.empty() ? std::nullopt
                                         : std::optional(("--literal=" + letter + value).str());
}

} // namespace

std::optional<Options> parseOptions(llvm::ArrayRef<std::string> given) {
  Options options;
  std::vector<std::string> words;
  for (StringRef option : given) {
    option = option.trim();
    StringRef name = option.split('=').first.ltrim('-');
    if (name == "device-as-default-execution-space" || name == "default-device")
      options.isDeviceByDefault = true;
    else if (name == "no-source-include")
      options.searchesSourceFolder = false;
    else if (name == "no-cache")
      options.usesCache = false;
    else if (name == "dlink-time-opt" || name == "dlto")
      return tool::printError("'" + option + "' asks for NVIDIA's own code"), std::nullopt;
    else if (std::optional<std::string> literal = literalOption(option))
      words.push_back(*literal);
    else if (!llvm::is_contained(ignored, name))
      llvm::append_range(words, tool::splitWords(option));
  }
  options.isVirtual = llvm::any_of(words, [](StringRef word) {
    return word.rsplit('=').second.starts_with("compute_") || word.starts_with("compute_");
  });
  std::optional<tool::Flags> flags = tool::parseFlags(words);
  if (!flags)
    return std::nullopt;
  if (!flags->inputs.empty())
    return tool::printError("unknown option '" + flags->inputs.front() + "'"), std::nullopt;
  options.flags = *flags;
  return options;
}

} // namespace cuport::nvrtc
