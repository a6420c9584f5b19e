#include "compiler/Api/Support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace texc::api {
namespace {

/// Three significant digits, in the first unit that keeps the number below 1000.
std::string formatScaled(double value, double step, llvm::ArrayRef<const char *> units) {
  while (value >= 999.5 && units.size() > 1) {
    value /= step;
    units = units.drop_front();
  }
  return fmt::format("{:.3g} {}", value, units.front());
}

} // namespace

std::string formatFlops(double flops) {
  return formatScaled(flops, 1000, {"flop", "kflop", "Mflop", "Gflop", "Tflop", "Pflop", "Eflop"});
}

std::string formatSeconds(double seconds) {
  if (seconds >= 100)
    return fmt::format("{:.0f} s", seconds);
  return formatScaled(seconds * 1e9, 1000, {"ns", "us", "ms", "s"});
}

std::string formatBytes(double bytes) {
  return formatScaled(bytes, 1024, {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
}

std::string wrap(llvm::StringRef lead, llvm::StringRef text) {
  constexpr size_t width = 100;
  std::string lines;
  std::string line = lead.str();
  for (const llvm::StringRef word : llvm::split(text, ' ')) {
    if (line.size() > lead.size() && line.size() + 1 + word.size() > width) {
      lines += line + "\n";
      line.assign(lead.size(), ' ');
    }
    line += (line.size() > lead.size() ? " " : "") + word.str();
  }
  return lines + line + "\n";
}

std::string suggest(llvm::StringRef word, llvm::ArrayRef<std::string> candidates) {
  std::string suggestion;
  unsigned nearest = (word.size() / 3) + 1;
  for (const std::string &candidate : candidates) {
    const unsigned distance = word.edit_distance_insensitive(candidate);
    if (distance < nearest) {
      nearest = distance;
      suggestion = fmt::format("; did you mean '{}'?", candidate);
    }
  }
  return suggestion;
}

} // namespace texc::api
