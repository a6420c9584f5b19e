// A program for the values of one call, which supply the declarations that its text lacks.
#pragma once

#include "compiler/Api/Operands/Bind.h"
#include "compiler/Api/Program.h"

namespace texc::api {

struct Adapted {
  /// Planned for the values.
  Program program;
  /// The values, as its function takes them.
  Arguments arguments;
};

/// An operand that `text` does not declare takes its shape from its value, and any operand whose
/// layout or sparsity is left open takes those. Extents become run-time sizes wherever the program
/// allows, so that values of other sizes lead to the same code unless their plan differs.
///
/// `options.frontend.arguments` may give the `number` or the `format` of a value. The rest of it is
/// filled in here.
Adapted adapt(std::string_view text, const std::string &name, Options options,
              std::map<std::string, InputValue> values,
              PropertyCheck check = PropertyCheck::Visible);

} // namespace texc::api
