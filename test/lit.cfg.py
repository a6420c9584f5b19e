"""Configures lit. Run some of the tests with, for example, `lit -v test/Dialects`."""
# ruff: noqa: F821

import os
import sys
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()
llvm_tools = lit_config.params.get("llvm_tools", "/usr/lib/llvm-22/bin")
cxx = lit_config.params.get("cxx", "clang++-22")

config.name = "texc"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".texc", ".tex", ".test"]
config.excludes = ["Inputs", "e2e", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test" / "lit")

config.environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm_tools, os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")

if (build / "lib" / "libtexc_cuda.so").exists():
    config.available_features.add("cuda-runtime")

# Compiles and links generated code as a user would, with warnings as errors.
config.substitutions.append(
    (
        "%cxx",
        f"'{cxx}' -std=c++20 -Wall -Wextra -Werror -I'{tests.parent}/runtime/include'",
    )
)
config.substitutions.append(
    ("%runtime", f"-L'{build}/lib' -Wl,-rpath,'{build}/lib' -ltexc_runtime")
)
config.substitutions.append(("%python", f"'{sys.executable}'"))
config.substitutions.append(("%build", f"'{build}'"))
config.substitutions.append(("%{compiler}", f"'{cxx}'"))

# The stock mlir-opt with the plugin, and a host's way from tensors to printed numbers.
plugin = f"mlir-opt --load-dialect-plugin='{build}/lib/libtexc_plugin.so'"
to_llvm = (tests.parent / "examples" / "custom-opt" / "to-llvm.txt").read_text()
libraries = [
    f"{build}/lib/libtexc_runtime.so",
    *(f"{llvm_tools}/../lib/libmlir_{name}_utils.so" for name in ["runner", "c_runner"]),
]
config.substitutions.append(("%{plugin}", plugin))
config.substitutions.append(("%{to-llvm}", f"{plugin} -pass-pipeline='{''.join(to_llvm.split())}'"))
config.substitutions.append(
    (
        "%{run}",
        f"mlir-runner -entry-point-result=void -shared-libs='{','.join(libraries)}'"
        " | sed 's/.*base@ = 0x[0-9a-f]*//; s/strides = .*//; s/-0,/0,/g; s/-0]/0]/g'",
    )
)
