// A record is the line "cuport-object VERSION SIZE DIGEST", then SIZE bytes of fields. A number is
// its digits and a colon; a string or list is its length, then its contents.
#include "tool/support/object_record.h"

#include "rewriters/host/table.h"
#include "tool/support/system.h"

#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::tool {
namespace {

using llvm::StringRef;

constexpr StringRef formatName = "cuport-object 2 ";
constexpr StringRef sectionName = ".cuport";

/// Reads or writes, so that one list of fields serves both ways.
struct FieldCoder {
  void operator()(std::integral auto &number) {
    if (!isReading) {
      written += std::to_string(number) + ":";
      return;
    }
    size_t value = 0;
    isSound &= !unread.consumeInteger(10, value) && unread.consume_front(":");
    number = value;
  }

  void operator()(std::string &text) {
    size_t size = text.size();
    (*this)(size);
    if (isReading) {
      text = unread.take_front(size);
      unread = unread.substr(size);
    } else {
      written += text;
    }
  }

  template <class Item> void operator()(std::vector<Item> &items) {
    size_t count = items.size();
    (*this)(count);
    items.resize(isReading ? std::min(count, unread.size()) : count);
    for (Item &item : items)
      (*this)(item);
  }

  void operator()(std::pair<std::string, std::string> &file) { all(file.first, file.second); }
  void operator()(host::Entity &entity) { all(entity.symbol, entity.isExternal); }

  void operator()(ObjectRecord &record) {
    frontend::Options &source = record.source;
    std::vector<std::pair<std::string, std::string>> files(source.savedFiles.begin(),
                                                           source.savedFiles.end());
    all(record.id, record.linkedIds, record.entities, source.file, source.directory,
        source.includeDirectories, source.macros, source.forcedIncludes, source.languageOptions,
        source.architecture, files, record.device.fusedMultiplyAdd, record.device.flushDenormals,
        record.device.preciseDivision, record.device.stackBytes, record.device.fastDivision);
    source.savedFiles.insert(files.begin(), files.end());
  }

  void all(auto &...fields) { ((*this)(fields), ...); }

  bool isReading = false;
  StringRef unread;
  std::string written;
  bool isSound = true;
};

/// `ld -r` puts the records of several objects one after another.
bool readSection(StringRef bytes, StringRef name, std::vector<ObjectRecord> &records) {
  while (!bytes.empty()) {
    auto [header, rest] = bytes.split('\n');
    size_t size = 0;
    if (!header.consume_front(formatName))
      return printError("'" + name + "' was made by another version of cuport; rebuild it");
    bool isIntact =
        !header.consumeInteger(10, size) && header.trim() == digest(rest.take_front(size));
    FieldCoder fields = {true, rest.take_front(size), ""};
    if (isIntact)
      fields(records.emplace_back());
    if (!isIntact || !fields.isSound || !fields.unread.empty())
      return printError("'" + name + "' is damaged; rebuild it");
    bytes = rest.substr(size);
  }
  return true;
}

/// What cannot be read as an object or archive is for the linker to judge.
bool readBinary(const llvm::object::Binary &binary, StringRef name,
                std::vector<ObjectRecord> &records) {
  bool isSound = true;
  if (const auto *object = llvm::dyn_cast<llvm::object::ObjectFile>(&binary)) {
    for (const llvm::object::SectionRef &section : object->sections())
      if (expectedToOptional(section.getName()) == sectionName)
        isSound &=
            readSection(expectedToOptional(section.getContents()).value_or("?"), name, records);
  } else if (const auto *archive = llvm::dyn_cast<llvm::object::Archive>(&binary)) {
    llvm::Error error = llvm::Error::success();
    for (const llvm::object::Archive::Child &child : archive->children(error))
      if (auto member = expectedToOptional(child.getAsBinary()))
        isSound &= readBinary(**member, name, records);
    consumeError(std::move(error));
  }
  return isSound;
}

} // namespace

std::string ObjectRecord::embedded() const {
  ObjectRecord copy = *this;
  FieldCoder fields;
  fields(copy);
  std::string bytes = llvm::formatv("{0}{1} {2}\n{3}", formatName, fields.written.size(),
                                    digest(fields.written), fields.written);
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(bytes);
  std::string assembly =
      llvm::formatv(".pushsection {0},\"e\"\n.ascii \"{1}\"\n.popsection", sectionName, escaped);
  return "__asm__(" + host::quote(assembly) + ");\n";
}

bool readObjectRecords(const std::string &path, std::vector<ObjectRecord> &records) {
  auto file = expectedToOptional(llvm::object::createBinary(path));
  return !file || readBinary(*file->getBinary(), path, records);
}

} // namespace cuport::tool
