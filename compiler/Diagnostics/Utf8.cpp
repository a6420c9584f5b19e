#include "compiler/Diagnostics/Utf8.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Unicode.h"

using llvm::StringRef;

namespace texc::utf8 {

size_t countCharacters(StringRef text) {
  return text.size() - llvm::count_if(text, continuesCharacter);
}

StringRef takeCharacters(StringRef text, size_t count) {
  size_t length = 0;
  for (; length < text.size(); ++length)
    if (!continuesCharacter(text[length]) && count-- == 0)
      break;
  return text.take_front(length);
}

StringRef takeBytes(StringRef text, size_t length) {
  while (length > 0 && length < text.size() && continuesCharacter(text[length]))
    --length;
  return text.take_front(length);
}

std::string printable(StringRef text) {
  std::string result = text.str();
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return result;
}

size_t displayWidth(StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(printable(text));
  return width >= 0 ? width : countCharacters(text);
}

} // namespace texc::utf8
