#include "verify/reach.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

namespace cuport::verify {
namespace {

/// Pointers found in memory stop adding views to an allocation that has this many.
constexpr size_t mostViews = 64;
/// Down a linked list the path grows with every node, so past this it gives way to a number.
constexpr size_t longestPath = 80;

/// The name of the value at `offset`, or of the byte if it lies in no value.
std::string nameIn(const View &view, const Layout &element, uint64_t offset) {
  std::string path = " + " + llvm::utostr(offset);
  forEachValue(element, view.offset, offset, offset + 1, [&](const Value &value) {
    path = pathTo(value, element, view.offset, view.isVariable);
  });
  return view.name + path;
}

} // namespace

std::pair<int64_t, int64_t> extentOf(llvm::ArrayRef<View> views, size_t index, uint64_t size) {
  return {index == 0 ? 0 : views[index].offset,
          index + 1 == views.size() ? size : views[index + 1].offset};
}

Reach::Entry &Reach::entryFor(const Allocation &allocation, const std::string &name) {
  auto [known, isNew] = entriesByAddress.try_emplace(allocation.address, entries.size());
  if (isNew)
    entries.push_back({allocation.address, {name, allocation.name, allocation.size, {}, {}, {}}});
  return entries[known->second];
}

/// The last view that starts at or before `offset`.
const View *Reach::viewOver(const Entry &entry, uint64_t offset) const {
  const std::vector<View> &views = entry.snapshot.views;
  auto after =
      llvm::partition_point(views, [&](const View &view) { return view.offset <= offset; });
  return after == views.begin() ? nullptr : &*std::prev(after);
}

void Reach::addView(const Allocation &allocation, View view, bool mayWrite) {
  Entry &entry = entryFor(allocation, view.name);
  std::vector<View> &views = entry.snapshot.views;
  const View *outer = viewOver(entry, view.offset);
  auto place = outer ? views.begin() + (outer - views.data()) + 1 : views.begin();
  if (outer) {
    // A pointer to a member of an object says nothing about the memory after that member.
    uint64_t outerSize = layouts.types[outer->type].size, size = layouts.types[view.type].size;
    bool isInside = view.offset - outer->offset < outerSize;
    bool isNarrower = size < outerSize && (outer->isVariable || outer->offset != view.offset ||
                                           !layouts.types[outer->type].fields.empty());
    if (isInside && isNarrower)
      return;
    if (outer->offset == view.offset) {
      if (!mayWrite)
        return;
      place = views.erase(place - 1);
    }
  }
  views.insert(place, std::move(view));
}

void Reach::addArgument(const Layout::Field &parameter, llvm::ArrayRef<uint8_t> bytes) {
  forEachValue(*parameter.type, 0, 0, bytes.size(), [&](const Value &value) {
    Layout::Kind kind = value.type->kind;
    if (kind != Layout::Kind::Pointer && kind != Layout::Kind::Surface)
      return;
    uint64_t address = value.read(bytes, 0);
    if (address == 0)
      return;
    std::string name = parameter.name + pathTo(value, *parameter.type, 0, true);
    const Allocation *allocation = memory.find(address);
    if (kind == Layout::Kind::Surface)
      unreadable.push_back({name, "it is a surface"});
    else if (!allocation)
      unreadable.push_back({name, "it points to memory that was not allocated through CUDA"});
    else
      addView(*allocation, {name, address - allocation->address, value.type->element->index},
              !value.type->pointsToConst);
  });
  findHidden(bytes, [&](uint64_t offset) {
    return nameIn({parameter.name, 0, 0, true}, *parameter.type, offset);
  });
}

void Reach::addArray(const std::string &name, uint64_t address, const Layout &element) {
  if (const Allocation *allocation = memory.find(address))
    addView(*allocation, {name, address - allocation->address, element.index}, true);
}

void Reach::findHidden(llvm::ArrayRef<uint8_t> bytes,
                       llvm::function_ref<std::string(uint64_t)> nameAt) {
  if (memory.all().empty())
    return;
  const Allocation &last = memory.all().rbegin()->second;
  uint64_t lowest = memory.all().begin()->first, range = last.address + last.size - lowest;
  for (size_t at = 0; at + sizeof(uint64_t) <= bytes.size(); at += sizeof(uint32_t)) {
    uint64_t address = llvm::support::endian::read64le(&bytes[at]);
    const Allocation *target = address - lowest <= range ? memory.find(address) : nullptr;
    if (!target || entriesByAddress.contains(target->address) || hidden.contains(target))
      continue;
    std::string name = nameAt(at);
    hidden[target] = name.size() > longestPath ? target->name : name;
  }
}

bool Reach::addHidden() {
  size_t before = entries.size();
  for (const auto &[allocation, name] : hidden.takeVector())
    entryFor(*allocation, name);
  return entries.size() > before;
}

void Reach::addVariable(const Layout::Field &variable, uint64_t address) {
  addView(*memory.find(address), {variable.name, 0, variable.type->index, true}, false);
}

void Reach::follow(size_t index, llvm::ArrayRef<uint8_t> bytes, uint64_t offset) {
  const std::vector<View> views = entries[index].snapshot.views;
  auto start = int64_t(offset), end = int64_t(offset + bytes.size());
  for (auto [number, view] : llvm::enumerate(views)) {
    const Layout &element = layouts.types[view.type];
    if (!element.holdsPointers)
      continue;
    auto [from, to] = extentOf(views, number, entries[index].snapshot.size);
    auto visit = [&](const Value &value) {
      if (value.type->kind != Layout::Kind::Pointer || value.offset < start ||
          value.offset + value.size() > end)
        return;
      uint64_t address = value.read(bytes, start);
      const Allocation *target = memory.find(address);
      if (!target)
        return;
      View next = {"", address - target->address, value.type->element->index};
      if (auto known = entriesByAddress.find(target->address); known != entriesByAddress.end()) {
        const Entry &entry = entries[known->second];
        const View *outer = viewOver(entry, next.offset);
        if ((outer && outer->type == next.type) || entry.snapshot.views.size() >= mostViews)
          return;
      }
      next.name = view.name + pathTo(value, element, view.offset, view.isVariable);
      if (next.name.size() > longestPath)
        next.name = target->name;
      addView(*target, std::move(next), false);
    };
    forEachValue(element, view.offset, std::max(from, start), std::min(to, end), visit);
  }
  findHidden(bytes, [&](uint64_t at) {
    const View *view = viewOver(entries[index], offset + at);
    return view ? nameIn(*view, layouts.types[view->type], offset + at)
                : entries[index].snapshot.name + "[" + llvm::utostr(offset + at) + "]";
  });
}

} // namespace cuport::verify
