#!/bin/sh
# Stands for the C++ compiler in texc's command, `FLAGS... -o LIBRARY`, and links with $SHARED_CODE.
# Left to itself clang would start twice, and then a linker that takes as long again to load.
for argument; do library=$argument; done
clang++-22 "$@" -Qunused-arguments -c -o "$library.o" &&
  exec ld -shared -Bsymbolic-functions --eh-frame-hdr "$START_FILE" "$library.o" \
    "$SHARED_CODE" "$END_FILE" -o "$library"
