#ifndef TEXC_MACHINE_PASSES_TD
#define TEXC_MACHINE_PASSES_TD

include "mlir/Pass/PassBase.td"

def DescribeTargetPass : Pass<"texc-describe-target", "::mlir::func::FuncOp"> {
  let summary = "Writes down the target that the later passes plan for";
  let description = [{
    Gives the function the `texc.target` that is nearest around it, as the options change it. Every
    estimate of every pass comes from that dictionary. A field that is left out has its default:

    | field | default | |
    | --- | --- | --- |
    | `threads` | 2 | |
    | `warp_threads` | none | makes it a GPU, whose multiprocessors `threads` then counts |
    | `vector_bytes` | 32 | |
    | `fmas_per_second` | 4.5e9 | vector FMA instructions of one thread, in GEMM |
    | `bytes_per_second` | 2.0e10 | main memory traffic of all threads |
    | `l2_bytes`, `l3_bytes` | 512 KiB, 32 MiB | |
    | `call_seconds` | 2.0e-7 | the fixed cost of a call into the BLAS |
    | `memory_limit` | none | the most bytes of workspace |
    | `inline_elements` | 2048 | the most elements of a small array |
    | `inlined` | 0 | 1 if all arrays are small; no product is then worth a factorization |
    | `exceptions` | 1 | 0 for a function that returns its status, and uses only headers |
    | `kernels` | all | the kernels that the target has, such as `["gemm", "copy"]` |
  }];
  let options = [
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">,
    Option<"vectorBytes", "vector-bytes", "int", "0", "The width of a vector; 0 takes the target's">,
    Option<"memoryLimit", "memory-limit", "int64_t", "0", "In bytes; 0 takes the target's">,
    ListOption<"fields", "fields", "std::string", "Any that are numbers, as in l2_bytes=1048576">];
}

def CheckKernelsPass : Pass<"texc-check-kernels", "::mlir::func::FuncOp"> {
  let summary = "Rejects a plan that has a kernel which the target lacks";
  let description = [{
    Changes nothing. The planners avoid what is not among the `kernels` of `texc.target` where they
    know another way, so this reports what the target cannot do.
  }];
}

#endif // TEXC_MACHINE_PASSES_TD
