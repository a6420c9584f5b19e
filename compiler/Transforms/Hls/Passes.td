#ifndef TEXC_HLS_PASSES_TD
#define TEXC_HLS_PASSES_TD

include "mlir/Pass/PassBase.td"

def CheckHlsPass : Pass<"texc-check-hls", "::mlir::func::FuncOp"> {
  let summary = "Rejects the operands and ops that the HLS target cannot have";
  let description = [{
    Runs on the front end's IR, so that the user hears what the target supports before any other
    pass objects. It changes nothing.
  }];
}

def ScheduleSpmvPass : Pass<"texc-schedule-spmv", "::mlir::func::FuncOp"> {
  let summary = "Gives each sparse matrix-vector product to the synthesizable kernel";
  let description = [{
    Takes what `texc-lower-sparse` leaves. A latency model estimates the cycles of each schedule,
    and the `kernel.sparse_loops` gets the comparison and the choice as `kernel.schedules`. Row
    lengths come from the matrix argument's `kernel.row_lengths`, which lists each length and how
    many rows have it. Without that, the planned nonzeros are spread evenly.

    The split and streaming schedules add a row in another order, which changes rounding.
  }];
  let options = [
    Option<"schedule", "schedule", "std::string", [{"auto"}],
           "auto, baseline, outer, pipelined, unrolled, split or streaming">,
    Option<"split", "split", "int", "0", "S; 0 leaves it to the model">,
    Option<"maxAdders", "max-adders", "int", "0", "The most adders; 0 sets no limit">,
    Option<"addLatency", "add-latency", "int", "0",
           "The cycles of an addition; 0 takes the usual for the type">,
    Option<"multiplyLatency", "multiply-latency", "int", "0",
           "The cycles of a multiplication; 0 takes the usual for the type">,
    Option<"loadLatency", "load-latency", "int", "0",
           "The cycles of a read from memory; 0 takes the usual for the type">,
    Option<"clock", "clock", "double", "10", "The period of the clock, in nanoseconds">,
    Option<"synthesize", "synthesize", "bool", "false",
           "The function is for an FPGA: it must be one such product, and is timed by the clock">];
}

#endif // TEXC_HLS_PASSES_TD
