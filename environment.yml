# Everything that building and running texc needs, without Debian or root. See docs/installing.md.
name: texc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake >=3.25
  - ninja
  - pkg-config
  - c-compiler
  - cxx-compiler
  - mlir 22.*
  - llvmdev 22.*
  - cli11
  - fmt
  - libhwy
  - libsqlite
  - mumps-seq
  - zlib
  - openblas
  - libopenblas * *openmp*
