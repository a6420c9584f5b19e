// The flags that users of TCCG know. docs/contractions.md has the same table.
#include "compiler/Driver/Options/CompileOptions.h"
#include "compiler/Driver/Support/Messages.h"

#include "texc/view.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <limits>

namespace texc::driver {
namespace {

/// -1 is no limit.
int parseLimit(llvm::StringRef value) {
  constexpr int most = std::numeric_limits<int>::max();
  const auto limit = static_cast<int>(CommandLine::parseInteger(value, -1, most));
  return limit < 0 ? most : limit;
}

/// The flags about parts of TCCG that texc does not have.
void addIdleFlags(CommandLine &line) {
  for (const char *name : {"--verbose", "--keep", "--generateOnly", "--noGEMM", "--noBatchedGEMM",
                           "--useDynamicMemory", "--fastMeasurements"})
    line.option(name, "", "", [](llvm::StringRef) {});
  // TCCG too reads these and then leaves them unused.
  for (const char *name : {"--maxImplementationsTTGT", "--maxImplementationsLoG"})
    line.option(name, "N", "", parseLimit);
  const auto addWithWarning = [&](const char *name, const char *value, const char *advice) {
    line.option(name, value, "", [name, advice](llvm::StringRef) {
      warn(std::string(name) + " has no effect; " + advice);
    });
  };
  addWithWarning("--affinity", "PLACES", "set KMP_AFFINITY or OMP_PLACES instead");
  addWithWarning("--useTCL", "", "texc times no other library");
  addWithWarning("--timePacking", "", "texc times only whole calls");
}

} // namespace

void addTccgFlags(CommandLine &line, CompileOptions &options) {
  line.choice("--floatType", "", options.frontend.elementType,
              {{"s", frontend::ElementType::F32}, {"d", frontend::ElementType::F64}});
  line.option("--numThreads", "N", "", [&](llvm::StringRef value) {
    if (value != "0")
      useThreads(value, options);
  });
  line.option("--maxWorkspace", "GB", "", [&](llvm::StringRef value) {
    double number = 0;
    const bool isUnlimited = llvm::to_float(value, number) && number == -1;
    options.pipeline.memoryLimit = isUnlimited ? 0 : parseBytes(value, /*defaultUnit=*/1 << 30);
  });
  pipelines::ContractionOptions &contraction = options.pipeline.contraction;
  line.option("--arch", "NAME", "", [&](llvm::StringRef value) {
    // Only the cost model cares: the runtime picks its instructions where it runs.
    if (llvm::is_contained({"avx", "avx2", "hsw"}, value))
      options.pipeline.vectorBytes = 32;
    else if (llvm::is_contained({"avx512", "knl"}, value))
      options.pipeline.vectorBytes = 64;
    else
      throw Error("texc plans for avx, avx2, hsw, avx512 or knl; on another processor leave it "
                  "out, and the runtime picks its instruction set");
  });
  line.option("--maxImplementations", "N", "", [&](llvm::StringRef value) {
    // TCCG counts only GETT's candidates.
    if (const int limit = parseLimit(value); limit == 0)
      contraction.noGett = true;
    else
      options.mostCandidates = limit;
  });
  line.option("--compiler", "NAME", "", [&](llvm::StringRef value) {
    if (value != "g++" && value != "icpc")
      throw Error("expected g++ or icpc; the variable CXX can name any other C++ compiler");
    options.build.compiler = value;
  });
  line.flag("--testing", "", options.testsCode);
  line.option("--gettOnly", "", "",
              [&](llvm::StringRef) { contraction.noLog = contraction.noTtgt = true; });
  line.flag("--ignoreDatabase", "", options.ignoreTuning);
  line.flag("--noGETT", "", contraction.noGett);
  line.flag("--noLoG", "", contraction.noLog);
  line.flag("--noTTGT", "", contraction.noTtgt);
  addIdleFlags(line);
}

} // namespace texc::driver
