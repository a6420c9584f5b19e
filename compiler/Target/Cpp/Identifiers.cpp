#include "compiler/Target/Cpp/Identifiers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace texc::cpp {

static constexpr StringRef keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue contract_assert decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int long mutable namespace new "
    "noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned using virtual void volatile wchar_t while xor xor_eq";

/// Macros of the compilers and of the C and POSIX headers that `macroPattern` misses.
static constexpr StringRef macros =
    "EIO EOF I L_ctermid L_cuserid L_tmpnam NAN P_tmpdir complex errno i386 linux math_errhandling "
    "sched_priority stderr stdin stdout unix";

/// Names shaped like `NULL`, `INT_MAX`, `M_PI`, `SYS_read` or `cudaStreamLegacy`, but not like `X`,
/// `AB` or `S_k`.
static constexpr StringRef macroPattern =
    "^([A-Z][A-Z0-9]*[A-Z]{3}[A-Z0-9]*|"
    "([A-Z][A-Z0-9]+_[A-Z0-9]|[A-Z]_[A-Z]{2}|M_E|M_[12]_|SYS_|cuda[A-Z])"
    "(.*[^_])?)$";

/// What a function in the global namespace cannot overload: namespaces, variables, types, and
/// macros that take arguments.
static constexpr StringRef globals =
    "alloca assert daylight environ fd_mask fd_set getdate_err main offsetof optarg opterr optind "
    "optopt signgam std texc timezone tzname u_char u_int u_long u_short uint ulong ushort va_arg "
    "va_copy va_end va_list va_start";

/// The same in CUDA's headers: its built-in variables, and types such as `dim3` and `float4`.
static constexpr StringRef cudaGlobalPattern =
    "^(blockDim|blockIdx|cuda|gridDim|libraryPropertyType|nv|threadIdx|warpSize|"
    "(dim|double|float|u?(char|short|int|long|longlong))[1-4](_(16|32)a)?)$";

static bool isListed(StringRef list, StringRef name) {
  return llvm::is_contained(llvm::split(list, ' '), name);
}

static bool isReserved(StringRef name) {
  static const llvm::Regex macro(macroPattern);
  return isListed(keywords, name) || isListed(macros, name) || macro.match(name);
}

/// The letters and digits of `hint`, with one underscore for each run of anything else.
static std::string legalize(StringRef hint, StringRef fallback) {
  std::string name;
  for (const char next : hint)
    if (llvm::isAlnum(next))
      name += next;
    else if (!name.empty() && name.back() != '_')
      name += '_';
  if (name.ends_with('_') && !hint.ends_with("_"))
    name.pop_back();
  if (name.empty())
    return fallback.str();
  if (llvm::isDigit(name.front()))
    name = fallback.str() + '_' + name;
  return isReserved(name) ? name + '_' : name;
}

std::string functionIdentifier(StringRef hint, bool isForCuda) {
  const std::string name = legalize(hint, "compute");
  static const llvm::Regex cudaGlobal(cudaGlobalPattern);
  if (isForCuda && cudaGlobal.match(name))
    return name + '_';
  return isListed(globals, name) || name.ends_with("_t") ? name + '_' : name;
}

std::string Identifiers::take(StringRef hint) {
  std::string name = legalize(hint, "v");
  if (taken.insert(name)) {
    lists.push_back(nullptr);
    return name;
  }
  const std::string stem = name.ends_with('_') ? name : name + '_';
  std::vector<int> &used = numbers[stem];
  int number = used.empty() ? 1 : used.back();
  do
    name = legalize(stem + std::to_string(++number), "v");
  while (!taken.insert(name));
  used.push_back(number);
  lists.push_back(&used);
  return name;
}

void Identifiers::freeFrom(size_t position) {
  for (; taken.size() > position; taken.pop_back(), lists.pop_back())
    if (lists.back())
      lists.back()->pop_back();
}

bool Identifiers::isFree(StringRef hint) const {
  return legalize(hint, "v") == hint && !taken.contains(hint.str());
}

} // namespace texc::cpp
