// From `NAME=VALUE` arguments to the operands of a call.
#pragma once

#include "compiler/Api/Operands/Bind.h"
#include "compiler/Driver/Inputs/HardOperand.h"

#include "llvm/ADT/ArrayRef.h"

namespace texc::driver {

struct BindOptions {
  /// Inputs without a value are drawn from this seed. Without one they are an error.
  std::optional<std::uint64_t> seed = std::nullopt;
  PropertyCheck check = PropertyCheck::Visible;
  TnsOptions tns = {};
  /// For single operands, before `tns`.
  std::map<std::string, TnsOptions> tnsByName = {};
};

/// What `first` says, and what it leaves open from `otherwise`.
TnsOptions merge(const TnsOptions &first, const TnsOptions &otherwise);

/// The inputs that `bindings` name, in the type, layout and storage that the generated function
/// takes.
Arguments bindGiven(const Signature &signature, llvm::ArrayRef<std::string> bindings,
                    const BindOptions &options);

/// Adds a random value for each input that has none.
void bindRandom(const Signature &signature, Arguments &arguments, std::uint64_t seed,
                DataKind kind = DataKind::WellConditioned);

/// All inputs: those given, and the others as `options` says.
Arguments bindArguments(const Signature &signature, llvm::ArrayRef<std::string> bindings,
                        const BindOptions &options);

} // namespace texc::driver
