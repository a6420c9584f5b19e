// A plugin that confines clang-tidy to the declarations outside system headers, as clangd does.
// clang-tidy reports nothing in those headers, but the first check that asks for a node's parent
// would load and index all of them, and with MLIR's that takes most of its time.
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {

struct Confiner : ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    std::vector<Decl *> own;
    // This leaves the precompiled header unread. Ours in it are checked through other sources.
    for (Decl *declaration : context.getTranslationUnitDecl()->noload_decls())
      if (const SourceLocation place = declaration->getLocation();
          place.isValid() && !context.getSourceManager().isInSystemHeader(place))
        own.push_back(declaration);
    context.setTraversalScope(own);
  }
};

struct Plugin : PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<Confiner>();
  }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<Plugin> registration("texc-tidy-scope", "skips system headers");

} // namespace
