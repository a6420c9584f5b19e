// An AST in plain syntax.
#pragma once

#include "compiler/Frontend/Ast.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace texc::frontend {

struct Operand;
struct Program;

/// With the parentheses that parsing it again to the same tree needs.
std::string printPlain(const ast::Expression &expression);
std::string printPlain(const ast::Assignment &assignment);
std::string printPlain(const ast::Function &function);
std::string printPlain(const ast::Condition &condition);
std::string printPlain(const ast::Control &control);

/// A whole file, which has been checked to be `program`.
std::string printPlain(const ast::File &file, const Program &program);
/// Whether it is an output that may turn out sparse, which a declaration would prevent.
bool hasInferredStorage(const Operand &operand, const Program &program);
/// Its sizes, indices and operands, one a line. Inputs and outputs are declared even if it does
/// not, unless their storage is inferred.
std::vector<std::string> printDeclarations(const ast::File &file, const Program &program);
/// Visits its statements in order, without the definitions of sizes.
void forEachStatement(const ast::File &file, const Program &program,
                      llvm::function_ref<void(const ast::Control &)> visitControl,
                      llvm::function_ref<void(const ast::Assignment &)> visitAssignment);

/// In the order of `ast::Comparison::Relation`.
inline constexpr llvm::StringRef relationSpellings[] = {"<", "<=", ">", ">="};

} // namespace texc::frontend
