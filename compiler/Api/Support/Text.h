// Numbers and paragraphs as people like to read them.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace texc::api {

/// "1.84 Gflop"
std::string formatFlops(double flops);
/// "52.1 ms"
std::string formatSeconds(double seconds);
/// "7.63 MiB"
std::string formatBytes(double bytes);

/// Lines of `text` that fit a terminal. The first starts with `lead`, the others with as many
/// spaces.
std::string wrap(llvm::StringRef lead, llvm::StringRef text);

/// "; did you mean 'x'?" for the candidate nearest to `word`, or nothing if none is near.
std::string suggest(llvm::StringRef word, llvm::ArrayRef<std::string> candidates);

} // namespace texc::api
