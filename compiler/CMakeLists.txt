# clang-tidy sees the dialects' own headers through the dialects' sources.
texc_shared_headers(TexcDialectHeaders TexcMlir ${mlir_headers}
  <llvm/ADT/TypeSwitch.h> <mlir/Dialect/MemRef/IR/MemRef.h> <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h> <mlir/Pass/PassManager.h> <dialects/Algebra/AlgebraOps.h>
  <dialects/Kernel/KernelOps.h> <dialects/Nest/NestOps.h>)
set(TexcMlir_HEADERS TexcDialectHeaders)

add_subdirectory(Diagnostics)
add_subdirectory(Planning)
add_subdirectory(Analysis)
add_subdirectory(Frontend)
add_subdirectory(Transforms)
add_subdirectory(Conversion)
add_subdirectory(Pipelines)
add_subdirectory(Target)
add_subdirectory(Embedding)
add_subdirectory(Api)
add_subdirectory(Driver)
