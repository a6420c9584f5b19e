#include "compiler/Target/Cpp/ExternC.h"

#include "compiler/Target/Cpp/Identifiers.h"
#include "compiler/Target/Cpp/Writer.h"
#include "dialects/Algebra/Scalars/SizeFormula.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

#include <map>

namespace texc::cpp {
namespace {

class EntryPoint {
public:
  explicit EntryPoint(const Program &program)
      : program(program), name(program.function + (program.function.ends_with('_') ? "c" : "_c")) {
    for (const char *reserved : {"restrict", "typeof_unqual", "int64_t", "texc_sparse"})
      names.take(reserved);
    for (const Parameter &parameter : program.parameters)
      variables.push_back(names.take(parameter.name));
    // A sparse operand knows its own extents.
    for (const Parameter &parameter : program.parameters)
      for (const auto &[extent, size] : parameter.shape)
        if (!parameter.sparse && !size.empty())
          for (const std::string &part : algebra::SizeFormula::parse(size).getNames())
            if (!sizes.contains(part))
              declare("int64_t ", sizes[part] = names.take(part), "in", "a run-time size");
    for (auto [parameter, variable] : llvm::zip_equal(program.parameters, variables))
      declareOperand(parameter, variable);
    if (program.isCuda)
      declare("void *", stream = names.take("stream"), "in", "a cudaStream_t");
  }

  std::string printHeader() const {
    Writer out;
    out.line(llvm::StringRef(program.header).split('\n').first);
    out.line("#pragma once");
    out.blank();
    const bool hasSparse = std::ranges::any_of(program.parameters, &Parameter::sparse);
    if (program.isCuda)
      out.line("#include <texc/c/cuda.h>");
    else
      out.line(hasSparse ? "#include <texc/c/sparse.h>" : "#include <texc/c/status.h>");
    out.blank();
    out.line("#include <stdint.h>");
    out.blank();
    for (const char *line : {"#ifdef __cplusplus", "extern \"C\" {", "#endif"})
      out.line(line);
    out.blank();
    out.comment("Calls " + program.function +
                    ". Arrays are contiguous, and no output may overlap another operand.",
                "///");
    if (program.isCuda)
      out.comment(
          "Pointers are to the GPU's memory. The work is queued, and texc_cuda_wait waits for it.",
          "///");
    out.comment("", "///");
    for (const std::string &line : documentation)
      out.comment(line, "///");
    out.comment(std::string("@return TEXC_OK, or another texc_status") +
                    (program.returnsStatus ? "" : " that texc_error_message() explains"),
                "///");
    if (program.returnsConvergence)
      out.comment(
          "TEXC_NOT_CONVERGED says that a loop ended by its count; the outputs are written.",
          "///");
    out.line(call("int " + name, declarations) + ";");
    out.blank();
    for (const char *line : {"#ifdef __cplusplus", "}", "#endif"})
      out.line(line);
    return out.str();
  }

  std::string printDefinition() {
    Writer out;
    out.open(call("extern \"C\" int " + name, declarations));
    if (!program.returnsStatus)
      out.open("return texc::c::guarded([&]");
    std::vector<std::string> arguments;
    for (auto [parameter, variable] : llvm::zip_equal(program.parameters, variables))
      arguments.push_back(adapt(parameter, variable, out));
    if (program.isCuda)
      arguments.push_back(call("static_cast<cudaStream_t>", stream));
    if (program.returnsStatus) {
      out.line("return " + call("::" + program.function, arguments) + ".code;");
      out.close();
      return out.str();
    }
    checkHandles(out);
    const std::string result = program.returnsConvergence ? names.take("convergence") : "";
    out.line((result.empty() ? "" : "const texc::Convergence " + result + " = ") +
             call("::" + program.function, arguments) + ";");
    for (auto [parameter, variable, argument] : llvm::zip(program.parameters, variables, arguments))
      if (parameter.sparse && parameter.role != Role::Input)
        out.line(call("texc::c::store", {variable, argument}) + ";");
    if (!result.empty())
      out.line("return " + result + ";");
    out.close(");");
    out.close();
    return out.str();
  }

private:
  void declare(const std::string &type, const std::string &variable, const char *direction,
               const std::string &description) {
    declarations.push_back(type + variable);
    documentation.push_back(fmt::format("@param[{}] {} {}", direction, variable, description));
  }

  std::vector<std::string> getExtents(const Parameter &parameter) const {
    const auto rename = [&](const std::string &size) {
      return algebra::SizeFormula::parse(sizes.contains(size) ? sizes.at(size) : size);
    };
    std::vector<std::string> extents;
    extents.reserve(parameter.shape.size());
    for (const auto &[extent, size] : parameter.shape)
      extents.push_back(size.empty() ? std::to_string(extent)
                                     : algebra::SizeFormula::parse(size).substitute(rename).str());
    return extents;
  }

  void declareOperand(const Parameter &parameter, const std::string &variable) {
    constexpr std::array directions = {"in", "out", "in,out"};
    const char *direction = directions.at(static_cast<size_t>(parameter.role));
    const std::string constness = parameter.role == Role::Input ? "const " : "";
    std::string shape = llvm::join(getExtents(parameter), " x ");
    if (parameter.sparse)
      return declare(constness + "struct texc_sparse *", variable, direction,
                     fmt::format("{}, sparse, of type TEXC_F{}_I{}", shape,
                                 parameter.element == "float" ? 32 : 64, parameter.wide ? 64 : 32));
    if (parameter.shape.empty())
      return declare(parameter.element + (parameter.role == Role::Input ? " " : " *"), variable,
                     direction, "a scalar");
    if (parameter.shape.size() == 1)
      shape += " elements";
    else
      shape += parameter.rowMajor ? ", row-major" : ", column-major";
    declare(constness + parameter.element + " *", variable, direction, shape);
  }

  /// The C++ function writes to tensors of its own, so it cannot see that two go to one handle.
  void checkHandles(Writer &out) const {
    std::vector<std::string> written;
    for (auto [parameter, variable] : llvm::zip_equal(program.parameters, variables))
      if (parameter.sparse && parameter.role != Role::Input)
        written.push_back(call("texc::c::footprint", {quote(parameter.name), variable}));
    if (written.size() > 1)
      out.line(fmt::format("texc::checkDisjoint({{{}}});", fmt::join(written, ", ")));
  }

  /// Checks one C parameter, and returns what the C++ function takes for it.
  std::string adapt(const Parameter &parameter, const std::string &variable, Writer &out) {
    if (parameter.shape.empty() && parameter.role == Role::Input)
      return variable;
    std::vector<std::string> extents;
    if (!parameter.sparse)
      extents = getExtents(parameter);
    if (!program.returnsStatus) {
      out.line(fmt::format("texc::c::checkArray({}, {}, {{{}}});", quote(parameter.name), variable,
                           fmt::join(extents, ", ")));
    } else if (parameter.shape.empty()) {
      out.line("if (!" + variable + ")");
      out.line("  return TEXC_BAD_OPERAND;");
    }
    if (parameter.shape.empty())
      return parameter.onDevice ? variable : "*" + variable;
    if (!parameter.sparse) {
      extents.insert(extents.begin(), variable);
      return call(parameter.rowMajor ? "texc::rowMajor" : "texc::columnMajor", extents);
    }
    std::string tensor = names.take(variable + "_tensor");
    const char *index = parameter.wide ? "std::int64_t" : "std::int32_t";
    const std::string initializer =
        parameter.role == Role::Output
            ? ""
            : fmt::format(" = texc::c::load<{}, {}>({}, {}, {})", parameter.element, index,
                          quote(parameter.name), variable, parameter.shape.size());
    out.line(llvm::StringRef(parameter.getType()).rtrim('&').str() + tensor + initializer + ";");
    return tensor;
  }

  const Program &program;
  const std::string name;
  Identifiers names;
  std::vector<std::string> variables;
  std::string stream;
  /// The variable of each run-time size that the caller passes.
  std::map<std::string, std::string> sizes;
  std::vector<std::string> declarations;
  std::vector<std::string> documentation;
};

} // namespace

std::string addEntryPoint(Program &program, llvm::StringRef headerName) {
  EntryPoint entry(program);
  std::string includes =
      program.returnsStatus ? "#include <stdint.h>\n" : "#include <texc/c/entry.hpp>\n";
  if (!headerName.empty())
    includes = "#include \"" + headerName.str() + "\"\n\n" + includes;
  program.source.insert(program.source.find("#include <"), includes);
  program.source += "\n" + entry.printDefinition();
  return entry.printHeader();
}

} // namespace texc::cpp
