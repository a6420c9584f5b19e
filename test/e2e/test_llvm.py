"""What texc-pipeline has planned, lowered to LLVM by the stock mlir-opt and run by mlir-runner."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import test_fusion
from numpy.linalg import inv, norm
from random_programs.scope import TINY_CACHES
from scipy import special
from test_parts import batches, blocks, slices
from test_reductions import matrix_functions, reductions
from test_sparse import FORMATS, RandomProgram, random_sparse

TOOLS = Path(os.environ.get("TEXC_LLVM_TOOLS", "/usr/lib/llvm-22/bin"))
ROUNDS = int(os.getenv("TEXC_SPARSE_SEEDS", "1"))


def tool(name, text, *arguments):
    result = subprocess.run([TOOLS / name, *arguments], input=text, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[:1000] + result.stderr[:3000]
    return result.stdout


class Main:
    """A function that calls @program, and prints the bits of each element of its outputs."""

    def __init__(self, dtype):
        self.dtype = np.dtype(dtype)
        self.real = f"f{8 * self.dtype.itemsize}"
        self.globals = ["func.func private @printI64(i64)", "func.func private @printNewline()"]
        self.before = [
            "%c0 = arith.constant 0 : index",
            "%c1 = arith.constant 1 : index",
        ]
        self.after = []

    def array(self, name, values):
        """Defines %name as a column-major copy of `values`, and returns its type."""
        flat = f"memref<{values.size}x{self.real}>"
        data = values.astype(self.dtype).tobytes("F").hex()
        self.globals.append(f'memref.global @{name} : {flat} = dense<"0x{data}">')
        strides = [int(np.prod(values.shape[:mode])) for mode in range(values.ndim)]
        layout = f", strided<{strides}>" if values.ndim > 1 else ""
        kind = f"memref<{''.join(f'{n}x' for n in values.shape)}{self.real}{layout}>"
        self.before += [
            f"%{name}_flat = memref.get_global @{name} : {flat}",
            f"%{name} = memref.reinterpret_cast %{name}_flat to offset: [0],"
            f" sizes: {list(values.shape)}, strides: {strides} : {flat} to {kind}",
        ]
        return kind

    def argument(self, name, kind, values):
        """Defines %name, of the type `kind`. An array behind it is %name_array."""
        if not kind.endswith(">"):
            self.before.append(f"%{name} = arith.constant {values} : {kind}")
            return
        own = self.array(f"{name}_array", values)
        if kind.startswith("memref"):
            self.before.append(f"%{name} = memref.cast %{name}_array : {own} to {kind}")
            return
        dense = self.dense_type(kind)
        self.before += [
            f"%{name}_dense = memref.cast %{name}_array : {own} to {dense}",
            f"%{name} = kernel.sparse_compress %{name}_dense : ({dense}) -> {kind}",
        ]

    def dense_type(self, sparse):
        shape = re.findall(r"([?\d]+)x", sparse)
        strides = ["1"]
        for extent in shape[:-1]:
            strides.append(
                "?" if "?" in (extent, strides[-1]) else str(int(extent) * int(strides[-1]))
            )
        layout = f", strided<[{', '.join(strides)}]>" if len(shape) > 1 else ""
        return f"memref<{'x'.join(shape)}x{self.real}{layout}>"

    def expand(self, name, kind, order):
        """Writes the sparse %name to the array behind it."""
        dense = self.dense_type(kind)
        indices = ", ".join(f"i{mode}" for mode in range(order))
        self.globals.append(f"""
            func.func @expand_{name}(%A: {kind}, %B: {dense}) attributes {{kernel.contiguous}} {{
              %one = arith.constant 1.0 : {self.real}
              kernel.sparse_loops %one, %A[{indices}] -> [{indices}] outs(%B)
                  walks [#kernel.layout<coo {list(range(order))}>]
                  : ({self.real}, {kind}, {dense}) -> ()
              return
            }}""")
        self.after.append(f"call @expand_{name}(%{name}, %{name}_dense) : ({kind}, {dense}) -> ()")

    def print(self, name, kind, values):
        if kind.startswith("!kernel.sparse"):
            self.expand(name, kind, values.ndim)
        widen = "arith.extf %x : f32 to f64" if self.real == "f32" else "arith.addf %x, %zero : f64"
        self.after.append(f"""%{name}_size = arith.constant {values.size} : index
            scf.for %i = %c0 to %{name}_size step %c1 {{
              %x = memref.load %{name}_array_flat[%i] : memref<{values.size}x{self.real}>
              %zero = arith.constant 0.0 : f64
              %wide = {widen}
              %bits = arith.bitcast %wide : f64 to i64
              func.call @printI64(%bits) : (i64) -> ()
              func.call @printNewline() : () -> ()
            }}""")

    def spell(self, names, kinds):
        call = f"call @program({', '.join(f'%{n}' for n in names)}) : ({', '.join(kinds)}) -> ()"
        body = [*self.before, call, *self.after, "return }"]
        return "\n".join([*self.globals, "func.func @main() {", *body])


def check(texc, program, inputs, expected, *options, stage="planned"):
    """Compares the outputs of `program` with `expected`, and returns its IR."""
    ir = texc(texc.write(program), f"--emit={stage}", *options).stdout
    single = "--dtype=f32" in options
    main = Main(np.float32 if single else np.float64)
    signature = re.search(r"@program\(.*", ir)[0]
    parameters = re.findall(r"%[\w.$-]+: (.*?) \{(.*?)\}(?:, (?=%)|\))", signature)
    names = [f"v{position}" for position in range(len(parameters))]
    outputs = []
    for variable, (kind, attributes) in zip(names, parameters, strict=True):
        name = re.search(r'algebra.name = "(\w+)"', attributes)[1]
        # An output starts as NaN, which shows any element that is not set.
        values = inputs[name] if name in inputs else np.full(np.shape(expected[name]), np.nan)
        stored = np.transpose if "algebra.reversed" in attributes else np.asarray
        main.argument(variable, kind, stored(values))
        if "kernel.output" in attributes or "kernel.updated" in attributes:
            main.print(variable, kind, stored(values))
            outputs.append((name, stored(expected[name]).ravel("F")))
    assert {name for name, _ in outputs} == expected.keys()

    module = (
        ir.rstrip().removesuffix("}") + main.spell(names, [kind for kind, _ in parameters]) + "}"
    )
    to_llvm = "".join((texc.root / "examples/custom-opt/to-llvm.txt").read_text().split())
    plugin = f"--load-dialect-plugin={texc.build}/lib/libtexc_plugin.so"
    module = tool("mlir-opt", module, plugin, f"-pass-pipeline={to_llvm}")
    libraries = f"{texc.build}/lib/libtexc_runtime.so,{TOOLS}/../lib/libmlir_c_runner_utils.so"
    printed = tool("mlir-runner", module, "-entry-point-result=void", f"-shared-libs={libraries}")
    numbers = np.array(printed.split(), dtype=np.int64).view(np.float64)
    for name, values in outputs:
        found, numbers = np.split(numbers, [values.size])
        tolerance = (1e-5 if single else 1e-11) * max(1.0, np.abs(values).max())
        np.testing.assert_allclose(found, values, 0, tolerance, err_msg=f"{name} in\n{program}")
    return ir


@pytest.mark.parametrize("stage", ["planned", "loops"])
def test_spmv_and_mttkrp(texc, rng, stage):
    program = """m ~ 50000
        n ~ 40000
        r ~ 100
        Matrix A(m, n) <CSR>
        ColumnVector x(n)
        Tensor X(m, n, 6) <CSF>
        Matrix B(n, r) <RowMajor>
        Matrix C(6, r)
        y = A*x
        M[i,s] = X[i,j,k]*B[j,s]*C[k,s]"""
    A, X = random_sparse(rng, (9, 7), 0.4)[0], random_sparse(rng, (9, 7, 6), 0.2)[0]
    x, B, C = rng.normal(size=7), rng.normal(size=(7, 37)), rng.normal(size=(6, 37))
    inputs = dict(m=9, n=7, r=37, A=A, X=X, x=x, B=B, C=C)
    expected = {"y": A @ x, "M": np.einsum("ijk,js,ks->is", X, B, C)}
    ir = check(texc, program, inputs, expected, stage=stage)
    # The product with a vector stays one kernel, since C++ has a library call for it.
    counts = ir.count("kernel.sparse_loops"), ir.count("nest.parts")
    assert counts == ((2, 0) if stage == "planned" else (1, 1))


@pytest.mark.parametrize("order", [3, 7])
def test_steps_that_are_prepared_for_inlining(texc, rng, order):
    program = f"""Matrix S({order}, {order}) <SPD>; Matrix B({order}, 2); Matrix C(5, {order})
        RowVector r({order}); ColumnVector y({order})
        X = 3*inv(S)*B; Y = C*inv(S); z = r*inv(S); x = inv(S)*y"""
    root = rng.normal(size=(order, order))
    S, B, C = (
        root @ root.T + np.eye(order),
        rng.normal(size=(order, 2)),
        rng.normal(size=(5, order)),
    )
    r, y, inverse = rng.normal(size=order), rng.normal(size=order), np.linalg.inv(S)
    expected = dict(X=3 * inverse @ B, Y=C @ inverse, z=r @ inverse, x=inverse @ y)
    ir = check(texc, program, dict(S=S, B=B, C=C, r=r, y=y), expected, stage="loops")
    assert "kernel.cholesky_solve" in ir
    assert "memref.alloca" in ir


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("favourite", FORMATS)
def test_random_sparse_programs(texc, favourite, seed):
    position = FORMATS.index(favourite)
    rng = np.random.default_rng([position, seed])
    program = RandomProgram(rng, favourite, statements=4)
    sizes = {"m": 7, "n": 5, "p": 3}
    values = {}
    for operand in program.inputs:
        shape = [sizes[size] for size in operand.sizes]
        density = 0.4 if operand.is_sparse else 1
        values[operand.name] = random_sparse(rng, shape, density)[0]
    sign = "~" if (position + seed) % 2 else "="
    text = program.spell([f"{name} {sign} {size}" for name, size in sizes.items()])
    dtype = "--dtype=f32" if (position + seed) % 3 == 0 else "--dtype=f64"
    check(texc, text, values | sizes, program.evaluate(values, sizes), dtype)


def test_sparse_kernels_that_are_not_nests(texc, rng):
    program = """Matrix A(6, 6) <CSR>
        Matrix B(6, 6) <CSC>
        Matrix D(6, 6)
        Matrix E(6, 6) <COO>
        Matrix F(6, 6) <Sparse>
        IdentityMatrix I(6, 6)
        C = A*B
        S = 2*A - B' + I
        R = sqrt(abs(A))
        E = D
        F = A
        s = norm(B)
        w = column_norms(A)"""
    A, B = (random_sparse(rng, (6, 6), 0.4)[0] for _ in range(2))
    D = rng.normal(size=(6, 6))
    expected = dict(C=A @ B, S=2 * A - B.T + np.eye(6), R=np.sqrt(abs(A)), E=D, F=A)
    check(texc, program, dict(A=A, B=B, D=D), expected | dict(s=norm(B), w=norm(A, axis=0)))


@pytest.mark.parametrize("dtype", ["f64", "f32"])
def test_sparse_solves_and_kronecker_products(texc, rng, dtype):
    program = """Matrix A(6, 6) <CSR>
        Matrix B(2, 3) <CSC>
        Matrix D(4, 6) <RowMajor>
        X = D*inv(A)'*inv(A)
        d = log(det(A))
        K = kron(B, A, B')
        M = kron(B, D)"""
    A, B = random_sparse(rng, (6, 6), 0.4)[0] + 5 * np.eye(6), random_sparse(rng, (2, 3), 0.8)[0]
    D = rng.normal(size=(4, 6))
    expected = dict(X=D @ np.linalg.inv(A @ A.T), d=np.log(np.linalg.det(A)))
    expected |= dict(K=np.kron(np.kron(B, A), B.T), M=np.kron(B, D))
    check(texc, program, dict(A=A, B=B, D=D), expected, f"--dtype={dtype}")


def test_sparse_fit_and_leading_vectors(texc, rng):
    program = """Matrix A(6, 9) <CSR>
        Matrix U(6, 2)
        Matrix V(9, 2)
        f = fit(A, U*V')
        Q = leading_vectors(A, 2)
        P = Q*Q'"""
    A, U, V = random_sparse(rng, (6, 9), 0.6)[0], rng.normal(size=(6, 2)), rng.normal(size=(9, 2))
    Q = np.linalg.svd(A)[0][:, :2]
    Q *= np.sign(Q[np.abs(Q).argmax(axis=0), [0, 1]])
    expected = dict(f=1 - norm(A - U @ V.T) / norm(A), Q=Q, P=Q @ Q.T)
    ir = check(texc, program, dict(A=A, U=U, V=V), expected)
    assert "kernel.fit" in ir
    assert "kernel.sparse_leading_vectors" in ir


def test_functions_of_small_elements(texc, rng):
    program = """ColumnVector x(9)
        a = 1e20*(log1p(1e-20*x) + expm1(1e-20*x))
        b = erf(x) + sigmoid(x) + sign(x) + atan2(x, 2) + abs(x).^0.3"""
    x = rng.normal(size=9)
    b = special.erf(x) + special.expit(x) + np.sign(x) + np.arctan2(x, 2) + np.abs(x) ** 0.3
    check(texc, program, {"x": x}, {"a": 2 * x, "b": b})


@pytest.mark.parametrize("stage", ["planned", "loops"])
@pytest.mark.parametrize("group", test_fusion.GROUPS)
def test_fused_and_tiled_kernels(texc, rng, group, stage):
    sizes = {"n": 71, "m": 13, "d": 9, "c": 5}
    program = test_fusion.write(group, "=" if stage == "loops" else "~", sizes)
    values = test_fusion.draw(rng, np.float64, **sizes)
    values |= {name: values[name] - 1e6 for name in "XYZ"}
    formulas = enumerate(test_fusion.GROUPS[group].values())
    expected = {f"R{number}": formula(**values) for number, formula in formulas}
    check(texc, program, sizes | values, expected, "--layout=row", "--machine=l2_bytes=4096")
    ir = check(texc, program, sizes | values, expected, *TINY_CACHES, stage=stage)
    assert "algebra.repeat" in ir or group == "pairs"


def test_wide_indices(texc, rng):
    program = """n ~ 3000000000
        Matrix A(n, n) <COO>
        ColumnVector x(n)
        y = A*x
        C = A*A"""
    A, x = random_sparse(rng, (6, 6), 0.5)[0], rng.normal(size=6)
    assert ", i64>" in check(texc, program, dict(n=6, A=A, x=x), dict(y=A @ x, C=A @ A))


def test_long_sums_in_single_precision(texc):
    """Added up in f32, these are wrong in the fourth digit."""
    program = """Matrix A(40000, 2) <CSR>
        Matrix B(2, 40000) <CSR>
        ColumnVector x(40000)
        Matrix X(40000, 3) <RowMajor>
        y = A'*x
        z = B*x
        Z = B*X"""
    A, x, X = np.full((40000, 2), 0.1), np.ones(40000), np.ones((40000, 3))
    expected = dict(y=A.T @ x, z=A.T @ x, Z=A.T @ X)
    check(texc, program, dict(A=A, B=A.T, x=x, X=X), expected, "--dtype=f32")


@pytest.mark.parametrize("strategy", ["log", "loops"])
def test_dense_plans_with_guards_and_loops(texc, rng, strategy):
    program = """m ~ 400
        n ~ 30
        Matrix A(m, n) <FullRank>
        Matrix G(n, m) <RowMajor>
        Matrix H(n, m)
        Matrix L(n, n) <LowerTriangular>
        Tensor T(n, 4, m)
        Tensor U(m, 3, 4)
        ColumnVector x(m)
        ColumnVector v(n)
        b = inv(A'*A)*A'*x
        E = A .* H' + 2*G'
        K = L' + L
        W[j,c] = T[j,k,i]*U[i,c,k]
        repeat 3 {
          v = L*v + b
        }"""
    shapes = dict(A=(45, 5), G=(5, 45), H=(5, 45), L=(5, 5), T=(5, 4, 45), U=(45, 3, 4), x=45, v=5)
    values = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    values["L"] = np.tril(values["L"])
    A, G, H, L, T, U, x, v = values.values()
    b = inv(A.T @ A) @ A.T @ x
    for _ in range(3):
        v = L @ v + b
    expected = dict(b=b, E=A * H.T + 2 * G.T, K=L.T + L, W=np.einsum("jki,ick->jc", T, U), v=v)
    ir = check(texc, program, values | dict(m=45, n=5), expected, f"--strategy={strategy}")
    assert "kernel.guard" in ir


@pytest.mark.parametrize("draw", [slices, blocks, batches, reductions, matrix_functions])
def test_parts_and_reductions(texc, rng, draw):
    formulas = draw(rng)
    check(texc, formulas.text(), formulas.values, formulas.expected())
