# Instruments the targets that are defined after this file is included, as scripts/sanitize wants.
# The runtime comes before and stays as it is, so that ordinary programs can still link it.
option(TEXC_SANITIZE_COMPILER "Build the compiler with AddressSanitizer, UBSan and assertions" OFF)
if(TEXC_SANITIZE_COMPILER)
  # The check of vptr needs type information that LLVM's libraries do not always export.
  set(flags -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_options(${flags} -O1 -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  add_link_options(${flags})
endif()
