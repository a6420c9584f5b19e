add_subdirectory(Nest)

# texc_dialect(NAME) generates the C++ for the dialect that NAME/NAMEOps.td defines.
function(texc_dialect name)
  string(TOLOWER ${name} namespace)
  set(ops ${name}/${name}Ops.td)
  set(base ${name}/${name}Base.td)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/dialects/${name})
  texc_tablegen(${base} ${name}/Dialect.h.inc -gen-dialect-decls -dialect=${namespace})
  texc_tablegen(${base} ${name}/Dialect.cpp.inc -gen-dialect-defs -dialect=${namespace})
  texc_tablegen(${base} ${name}/Enums.h.inc -gen-enum-decls)
  texc_tablegen(${base} ${name}/Enums.cpp.inc -gen-enum-defs)
  texc_tablegen(${base} ${name}/Attrs.h.inc -gen-attrdef-decls -attrdefs-dialect=${namespace})
  texc_tablegen(${base} ${name}/Attrs.cpp.inc -gen-attrdef-defs -attrdefs-dialect=${namespace})
  texc_tablegen(${base} ${name}/Interfaces.h.inc -gen-op-interface-decls)
  texc_tablegen(${base} ${name}/Interfaces.cpp.inc -gen-op-interface-defs)
  texc_tablegen(${ops} ${name}/Ops.h.inc -gen-op-decls)
  texc_tablegen(${ops} ${name}/Ops.cpp.inc -gen-op-defs)
endfunction()

texc_dialect(Algebra)
texc_dialect(Kernel)
texc_tablegen(Kernel/KernelBase.td Kernel/Types.h.inc -gen-typedef-decls -typedefs-dialect=kernel)
texc_tablegen(Kernel/KernelBase.td Kernel/Types.cpp.inc -gen-typedef-defs -typedefs-dialect=kernel)

texc_library(TexcScalars TexcLlvm Algebra/Scalars/Functions.cpp Algebra/Scalars/SizeFormula.cpp)

texc_library(TexcDialects TexcMlir
  Algebra/AlgebraDialect.cpp
  Algebra/AlgebraOps.cpp
  Algebra/Bufferization.cpp
  Algebra/ControlOps.cpp
  Algebra/Einsum.cpp
  Algebra/ElementTypes.cpp
  Algebra/Factorizations.cpp
  Algebra/IndexMap.cpp
  Algebra/PartOps.cpp
  Algebra/ScalarOps.cpp
  Algebra/Storage.cpp
  Kernel/Bufferization.cpp
  Kernel/Contractions.cpp
  Kernel/FusedOps.cpp
  Kernel/KernelDialect.cpp
  Kernel/KernelOps.cpp
  Kernel/Operands.cpp
  Kernel/SparseOps.cpp
  Kernel/Strides.cpp)
target_link_libraries(TexcDialects PUBLIC TexcScalars)
