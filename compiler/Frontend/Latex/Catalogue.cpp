#include "compiler/Frontend/Latex/Catalogue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {

/// A command has no backslash here. One that ends in `?` may be defined, as at the start of the
/// document. One that ends in `~` stands for all that start so, and any of them may be.
static constexpr CatalogueEntry catalogue[] = {
#include "compiler/Frontend/Latex/Catalogue.inc"
};

/// LaTeX's own, and those of the bundles that it requires.
static constexpr StringRef requiredFiles =
    "article.cls book.cls letter.cls minimal.cls proc.cls report.cls amsart.cls amsbook.cls "
    "afterpage.sty alltt.sty amsbsy.sty amscd.sty amsfonts.sty amsmath.sty amsopn.sty amssymb.sty "
    "amstext.sty amsthm.sty array.sty babel.sty bm.sty calc.sty color.sty dcolumn.sty "
    "enumerate.sty fontenc.sty graphics.sty graphicx.sty ifthen.sty indentfirst.sty inputenc.sty "
    "keyval.sty latexsym.sty longtable.sty multicol.sty tabularx.sty textcomp.sty verbatim.sty "
    "xspace.sty";

bool isListed(StringRef words, StringRef word) {
  for (size_t at = words.find(word); !word.empty() && at != StringRef::npos;
       at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || llvm::isSpace(words[at - 1])) &&
        (end == words.size() || llvm::isSpace(words[end])))
      return true;
  }
  return false;
}

const CatalogueEntry *findInCatalogue(StringRef file) {
  const auto *entry = llvm::find_if(catalogue, [&](auto &each) { return each.file == file; });
  return entry == std::end(catalogue) ? nullptr : entry;
}

llvm::SmallVector<Definer> findDefiners(StringRef command) {
  static const auto index = [] {
    llvm::StringMap<llvm::SmallVector<Definer, 1>> result;
    for (const CatalogueEntry &entry : catalogue)
      for (StringRef word : llvm::split(entry.commands.rtrim(), ' ')) {
        const bool isCertain = !word.consume_back("?") && !word.ends_with("~");
        result[word].push_back({entry.file, isCertain});
      }
    return result;
  }();
  constexpr size_t longestStart = 40;
  const StringRef name = command.drop_front();
  if (name.size() == 1 && !llvm::isAlnum(name.front()))
    return {{"", StringRef(" !\"#$%&'()*+,-./:;<=>@[\\]^_`{|}~").contains(name)}};
  // These depend on which TeX is run.
  if (llvm::any_of(ArrayRef<StringRef>{"pdf", "XeTeX", "luatex", "directlua", "Umath"},
                   [&](StringRef start) { return name.starts_with(start); }))
    return {{"", false}};
  // LaTeX keeps the inner part of a robust command under its name and a space.
  if (name.find_first_of(" \\") != StringRef::npos || (name.contains('_') && name.contains(':')))
    return {{"", false}};
  llvm::SmallVector<Definer> definers(index.lookup(name));
  for (size_t length = 1; length <= std::min(name.size(), longestStart); ++length)
    llvm::append_range(definers, index.lookup(name.take_front(length).str() + "~"));
  return definers;
}

bool isKernelCommand(StringRef command) {
  return llvm::any_of(findDefiners(command),
                      [](const Definer &each) { return each.file.empty() && each.isCertain; });
}

bool isAlwaysInstalled(StringRef file) { return isListed(requiredFiles, file); }

} // namespace texc::frontend::latex
