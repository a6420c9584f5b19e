// Cuts and measures UTF-8 text for a terminal.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace texc::utf8 {

inline bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }
size_t countCharacters(llvm::StringRef text);

llvm::StringRef takeCharacters(llvm::StringRef text, size_t count);
/// The text up to the last character boundary at or before `length`.
llvm::StringRef takeBytes(llvm::StringRef text, size_t length);

/// The text as a terminal can show it: a tab or other control character becomes a space.
std::string printable(llvm::StringRef text);
size_t displayWidth(llvm::StringRef text);

} // namespace texc::utf8
