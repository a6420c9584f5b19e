"""The front end's IR through the stock mlir-opt, to linalg or to the runtime's C ABI, and run."""

import ctypes
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.linalg import inv, norm, pinv, slogdet
from numpy.testing import assert_allclose

TOOLS = Path(os.environ.get("TEXC_LLVM_TOOLS", "/usr/lib/llvm-22/bin"))

DECLARATIONS = """Matrix A(7, 5) <FullRank>
Matrix B(5, 6) <RowMajor>
Matrix G(7, 7)
Matrix S(7, 7) <SPD>
Matrix Y(7, 7) <Symmetric>
Matrix L(7, 7) <LowerTriangular>
Matrix D(7, 7) <Diagonal>
Matrix W(7, 7) <Tridiagonal>
ColumnVector x(7)
ColumnVector v(6)
Tensor T(7, 5, 6)
Tensor U(17, 19, 23)
Tensor V(23, 18, 17)
"""

# Each case is a right side, and its value from the same operands.
PRODUCTS = {
    "A*B*v - 2*x": lambda A, B, v, x, **_: A @ B @ v - 2 * x,
    "x*v' + A*B": lambda A, B, v, x, **_: np.outer(x, v) + A @ B,
    "A*A' + S": lambda A, S, **_: A @ A.T + S,
    "D*L'*A/(x'*x)": lambda A, D, L, x, **_: D @ L.T @ A / (x @ x),
    "W*A*trace(G*Y)": lambda A, G, W, Y, **_: W @ A * np.trace(G @ Y),
    "sqrt(abs(G .* L')) + norm(A)*D": lambda A, D, G, L, **_: np.sqrt(abs(G * L.T)) + norm(A) * D,
    "diag(G) + Y*x": lambda G, Y, x, **_: np.diag(G) + Y @ x,
    "kron(B, A)": lambda A, B, **_: np.kron(B, A),
    "max(A, 0)": lambda A, **_: np.maximum(A, 0),
    "exp(L - D)*x*exp(-norm(v))": lambda D, L, v, x, **_: np.exp(L - D) @ x * np.exp(-norm(v)),
    "[k,p] T[i,j,k]*A[i,j]*x[p]": lambda A, T, x, **_: np.einsum("ijk,ij,p", T, A, x),
    "[b,a] U[i,a,k]*V[k,b,i]": lambda U, V, **_: np.einsum("iak,kbi->ba", U, V),
    "[b,a,i] U[i,a,k]*V[k,b,i]": lambda U, V, **_: np.einsum("iak,kbi->bai", U, V),
    "[i,a,b,j] U[i,a,k]*V[k,b,j]": lambda U, V, **_: np.einsum("iak,kbj->iabj", U, V),
    "[k,i,j] 3*U[i,j,k]": lambda U, **_: 3 * U.transpose(2, 0, 1),
}
FACTORIZATIONS = {
    "inv(S)*A": lambda A, S, **_: inv(S) @ A,
    "A'*inv(G)": lambda A, G, **_: A.T @ inv(G),
    "inv(Y)*x": lambda Y, x, **_: inv(Y) @ x,
    "inv(L')*x*logdet(S)": lambda L, S, x, **_: inv(L.T) @ x * slogdet(S)[1],
    "inv(S) + inv(L)": lambda L, S, **_: inv(S) + inv(L),
    "inv(W)*x": lambda W, x, **_: inv(W) @ x,
    "inv(A'*A)*A'*x": lambda A, x, **_: pinv(A) @ x,
    "pinv(B)": lambda B, **_: pinv(B),
}


def draw(rng):
    shapes = re.findall(r" (\w)\((.*?)\)", DECLARATIONS)
    values = {name: rng.standard_normal([int(n) for n in text.split(",")]) for name, text in shapes}
    shift = 4 * np.eye(7)
    values["S"] = values["S"] @ values["S"].T + shift
    values["Y"] = values["Y"] + values["Y"].T
    values["L"] = np.tril(values["L"]) + shift
    values["D"] = np.diag(np.diag(values["D"]))
    values["W"] = np.triu(np.tril(values["W"], 1), -1) + shift
    return values


def add_main(function, values):
    """A main that calls `function` on `values`, and prints each result."""
    w = values["W"]
    bands = [np.r_[0, np.diag(w, 1)], np.diag(w), np.r_[np.diag(w, -1), 0]]
    stored = {**values, "D": np.diag(values["D"]), "W": np.array(bands)}
    inputs, outputs = re.search(r"@program\((.*)\) -> (.*)", function).groups()
    inputs = re.findall(r'(tensor<[^{]*>) \{.*?algebra.name = "(\w+)"', inputs)
    results = re.findall(r"tensor<.*?>", outputs)
    lines = []
    for kind, name in inputs:
        plain = re.sub(r", #algebra.storage<.*?>", "", kind)
        lines.append(
            f'%plain{name} = arith.constant dense<"0x{stored[name].tobytes().hex()}"> : {plain}'
        )
        lines.append(f"%{name} = tensor.cast %plain{name} : {plain} to {kind}")
    lines.append(
        f"%r:{len(results)} = call @program({', '.join(f'%{name}' for _, name in inputs)})"
        f" : ({', '.join(kind for kind, _ in inputs)}) -> ({', '.join(results)})"
    )
    for i, kind in enumerate(results):
        lines.append(f"%u{i} = tensor.cast %r#{i} : {kind} to tensor<*xf64>")
        lines.append(f"call @printMemrefF64(%u{i}) : (tensor<*xf64>) -> ()")
    body = function.strip().removeprefix("module {").removesuffix("}")
    declaration = "func.func private @printMemrefF64(tensor<*xf64>)"
    return "\n".join([body, declaration, "func.func @main() {", *lines, "return }"])


def tool(name, text, *arguments):
    result = subprocess.run([TOOLS / name, *arguments], input=text, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[:3000]
    return result.stdout


def run_on_llvm(texc, source, values, passes):
    """The finished run of `source`, which prints its outputs."""
    ir = add_main(texc(texc.write(source), "--emit=mlir").stdout, values)
    plugin = f"--load-dialect-plugin={texc.build}/lib/libtexc_plugin.so"
    to_llvm = "".join((texc.root / "examples/custom-opt/to-llvm.txt").read_text().split())
    for pipeline in [f"builtin.module({passes})", to_llvm]:
        ir = tool("mlir-opt", ir, plugin, f"-pass-pipeline={pipeline}")
    libraries = [texc.build / "lib/libtexc_runtime.so"]
    libraries += [TOOLS / f"../lib/libmlir_{name}_utils.so" for name in ["runner", "c_runner"]]
    options = ["-entry-point-result=void", f"-shared-libs={','.join(map(str, libraries))}"]
    # A failed assertion aborts without flushing its message.
    command = ["stdbuf", "-o0", TOOLS / "mlir-runner", *options]
    return subprocess.run(command, input=ir, capture_output=True, text=True)


def read_outputs(run):
    assert run.returncode == 0, run.stdout[-300:] + run.stderr[:3000]
    return [
        np.array(re.sub(r"[][,]", " ", text.split("data =")[1]).split(), dtype=float)
        for text in run.stdout.split("Unranked Memref")[1:]
    ]


@pytest.mark.parametrize(
    ("passes", "cases"),
    [("texc-lower-to-linalg", PRODUCTS), ("texc-linalg-to-kernels", PRODUCTS | FACTORIZATIONS)],
    ids=["linalg", "runtime"],
)
def test_a_host_pipeline_carries_on_to_llvm(texc, rng, passes, cases):
    statements = [
        f"r{i}" + (text.replace("] ", "] = ", 1) if text.startswith("[") else f" = {text}")
        for i, text in enumerate(cases)
    ]
    values = draw(rng)
    outputs = read_outputs(run_on_llvm(texc, DECLARATIONS + "\n".join(statements), values, passes))
    for numbers, (formula, evaluate) in zip(outputs, cases.items(), strict=True):
        assert_allclose(numbers, evaluate(**values).ravel(), rtol=2e-5, atol=1e-9, err_msg=formula)


LOOPS = """p = x
q = G*x
r = x
repeat 3 {
    let old = p
    p = q
    q = old
    repeat 2 {
        r = G*r/4 + x - p
    }
    q = 2*q + r
}
h = x
repeat 50 {
    h = h/2
} until norm(h) < norm(x)/100
"""
ROUTES = ["texc-lower-to-linalg", "texc-linalg-to-kernels"]


@pytest.mark.parametrize("passes", ROUTES)
def test_loops_carry_on_to_llvm(texc, rng, passes):
    values = draw(rng)
    G, x = values["G"], values["x"]
    p, q, r = x, G @ x, x
    for _ in range(3):
        p, q = q, p
        for _ in range(2):
            r = G @ r / 4 + x - p
        q = 2 * q + r
    outputs = read_outputs(run_on_llvm(texc, DECLARATIONS + LOOPS, values, passes))
    assert_allclose(outputs, [p, q, r, x / 128], rtol=2e-5)


@pytest.mark.parametrize(
    ("step", "condition", "message"),
    [
        ("1e100*h", "norm(h) < 0", "has overflowed: the loop diverges"),
        ("1e100*h", "1/norm(h) <= 0", "has overflowed: the loop diverges"),
        ("sqrt(-abs(h))", "norm(h) < 0", "compares a NaN"),
    ],
)
def test_a_loop_fails_on_llvm_as_in_cpp(texc, rng, step, condition, message):
    source = f"{DECLARATIONS}h = x\nrepeat 9 {{\nh = {step}\n}} until {condition}"
    run = run_on_llvm(texc, source, draw(rng), "texc-lower-to-linalg")
    assert run.returncode != 0
    assert message in run.stdout


def test_every_dense_kernel_has_a_c_function(texc):
    runtime = ctypes.CDLL(texc.build / "lib/libtexc_runtime.so")
    definitions = (texc.root / "dialects/Kernel/DenseOps.td").read_text()
    kernels = re.findall(r'Kernel_CallOp<"(\w+)"', definitions)
    assert "gemm" in kernels
    kernels.remove("cholesky_solve")  # It is lowered to two calls of trsm.
    symbols = [f"_mlir_ciface_texc_{name}_f{bits}" for name in kernels for bits in [32, 64]]
    assert [symbol for symbol in symbols if not hasattr(runtime, symbol)] == []
