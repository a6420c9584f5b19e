"""Building and calling code for a GPU. The first two tests need none."""

import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from random_programs.gpu import random_gpu_program

NVCC = ["nvcc", "-std=c++20", "--extended-lambda", "--expt-relaxed-constexpr"]


def test_says_why_it_cannot_run_without_a_gpu(texc):
    texc.environment["CUDA_VISIBLE_DEVICES"] = "-1"
    said = texc.refuse("Scalar a\nb = 2*a", {"a": 1}, "--target=cuda")
    assert re.search("error: (no GPU can be used: |this texc cannot run code on a GPU: )", said)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs the CUDA toolkit")
def test_nvcc_compiles_and_links_the_code_without_warnings(texc):
    sources = []
    for seed in range(8):
        program, _ = random_gpu_program(texc, seed, 10, ["f64", "f32"][seed // 4])
        sources.append(f"random{seed}.cu")
        path = texc.write(str(program), f"random{seed}.texc")
        texc(path, *program.options, "--target=cuda", "-o", sources[-1])
    for name in "ridge_regression", "kalman_update", "heat_step", "tucker_product":
        sources.append(f"{name}.cu")
        path = texc.root / "examples" / f"{name}.texc"
        texc(path, "--target=cuda", "--extern-c", "-o", sources[-1])
    texc.write("".join(f'#include "{source}"\n' for source in sources), "all.cu")
    flags = ["-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror,-fPIC"]
    if (texc.build / "lib" / "libtexc_cuda.so").exists():
        flags += ["-shared", "-Xlinker=--no-undefined", *link_flags(texc)]
    else:
        flags += ["-c", f"-I{texc.build}/include"]
    subprocess.run([*NVCC, "all.cu", *flags], cwd=texc.folder, check=True)


def link_flags(texc):
    folder = texc.build / "lib"
    libraries = ["-cudart=shared", "-ltexc_cuda", "-ltexc_runtime"]
    return [f"-I{texc.build}/include", f"-L{folder}", f"-Xlinker=-rpath={folder}", *libraries]


def test_checks_and_times(gpu):
    program = gpu.root / "examples" / "kalman_update.texc"
    assert "FAIL" not in gpu("check", program).stdout
    report = json.loads(gpu("bench", program, "--json", "--repeat=3").stdout)
    assert report["gpu"] and report["samples"] == 3 and report["seconds"] > 0


def test_keeps_its_promises_to_a_caller(gpu):
    inputs = gpu.root / "test" / "Runtime" / "Inputs" / "cuda"
    for program in inputs.glob("*.texc"):
        gpu(program, "--target=cuda", "-o", f"{program.stem}.cu")
    command = [*NVCC, "-arch=native", "-I.", inputs / "caller.cu", *link_flags(gpu), "-o", "caller"]
    subprocess.run(command, cwd=gpu.folder, check=True)
    subprocess.run([gpu.folder / "caller"], check=True, timeout=60)


def test_the_example_runs_from_cuda_and_from_python(gpu):
    example = gpu.root / "examples" / "cuda"
    gpu(example / "least_squares.texc", "--target=cuda", "--extern-c", "-o", "least_squares.cu")

    def output_of(*command):
        return subprocess.check_output(command, cwd=gpu.folder, text=True)

    build = [*NVCC, "-arch=native", "-I.", "least_squares.cu", *link_flags(gpu)]
    output_of(*build, example / "fit_line.cu", "-o", "fit_line")
    assert output_of("./fit_line") == "y = 0.70 + 2.20 t\n"
    if not all(map(find_spec, ["torch", "cupy"])):
        pytest.skip("needs PyTorch and CuPy")
    output_of(*build, "-shared", "-Xcompiler=-fPIC", "-o", "formulas.so")
    printed = output_of(sys.executable, example / "fit_line.py", "./formulas.so")
    assert printed == "PyTorch: y = 0.70 + 2.20 t\nCuPy: y = 0.70 + 2.20 t\n"
