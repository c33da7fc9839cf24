// Rebinds a library's imports. Swapping the C library's state would reach the program's threads
// too, and a `rand` of our own would not be found where the shim is part of a plug-in.
#include "own_rand.h"

#ifdef _WIN32
// There each thread and library has its own.
void cuport::shim::giveOwnRand(const char *) {}
#else
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>
#include <map>
#include <string_view>
#include <sys/mman.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

thread_local unsigned state = 1;

int ownRand() { return rand_r(&state); }
void ownSrand(unsigned seed) { state = seed; }

template <class Function> void bind(ElfW(Addr) slot, Function *function) {
  const size_t page = getpagesize();
  if (mprotect(reinterpret_cast<void *>(slot / page * page), page, PROT_READ | PROT_WRITE) == 0)
    *reinterpret_cast<Function **>(slot) = function;
}

} // namespace

void giveOwnRand(const char *library) {
  link_map *loaded = nullptr;
  void *handle = dlopen(library, RTLD_LAZY | RTLD_NODELETE);
  if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void *>(&loaded)) != 0)
    return;
  std::map<ElfW(Sxword), ElfW(Addr)> dynamic;
  for (const ElfW(Dyn) *entry = loaded->l_ld; entry->d_tag != DT_NULL; entry++)
    dynamic[entry->d_tag] = entry->d_un.d_ptr;
  const auto *symbols = reinterpret_cast<const ElfW(Sym) *>(dynamic[DT_SYMTAB]);
  const auto *names = reinterpret_cast<const char *>(dynamic[DT_STRTAB]);
  for (auto [start, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
    const auto *end = reinterpret_cast<const ElfW(Rela) *>(dynamic[start] + dynamic[size]);
    for (const auto *one = reinterpret_cast<const ElfW(Rela) *>(dynamic[start]); one < end; one++) {
      const std::string_view name = names + symbols[ELF64_R_SYM(one->r_info)].st_name;
      if (name == "rand")
        bind(loaded->l_addr + one->r_offset, ownRand);
      else if (name == "srand")
        bind(loaded->l_addr + one->r_offset, ownSrand);
    }
  }
}

} // namespace cuport::shim
#endif
