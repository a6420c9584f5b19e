"""Programs over sparse operands, against their dense evaluation in NumPy.

TEXC_SPARSE_SEEDS=N tries N times as many random programs.
"""

import os
from dataclasses import dataclass

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from index_notation import spell_product
from sparse_files import read_sparse, write_sparse

ROUNDS = int(os.getenv("TEXC_SPARSE_SEEDS", "1"))
FORMATS = ["Sparse", "CSR", "CSC", "COO", "CSF", "ModeGeneric", "ModeSpecific", "FCOO", "HiCOO"]
ORDERINGS = ["none", "lexi", "bfs-mcs", "random"]
# Two indices share each size, so that operands can be transposed and have diagonals.
SIZE_OF = {"i": "m", "j": "m", "k": "n", "l": "n", "r": "p", "s": "p"}
SMALL = {"m": 7, "n": 5, "p": 3}
# Enough entries that the loops are shared among threads.
LARGE = {"m": 29, "n": 23, "p": 18}


def random_sparse(rng, shape, density):
    """Values, and which of them are stored: with empty slices and explicit zeros."""
    stored = rng.random(shape) < density
    for mode, extent in enumerate(shape):
        if extent > 2:
            stored[(slice(None),) * mode + (rng.integers(extent),)] = False
    return rng.normal(size=shape) * stored * (rng.random(shape) > 0.1), stored


def check(texc, rng, program, sparse, dense, expected, *options):
    """Runs `program`, compares its outputs, and returns the names of the sparse ones."""
    for name, (values, stored) in sparse.items():
        write_sparse(texc.folder / f"{name}.tns", rng, values, stored)
    found = texc.run(program, {**dense, **{name: f"{name}.tns" for name in sparse}}, *options)
    files = {path.stem: path for path in texc.folder.glob("out/*") if path.suffix != ".npy"}
    found |= {name: read_sparse(path, np.shape(expected[name])) for name, path in files.items()}
    assert found.keys() == expected.keys()
    tolerance = 1e-4 if "--dtype=f32" in options else 1e-11
    for name, values in expected.items():
        scale = max(1.0, np.abs(values).max())
        np.testing.assert_allclose(
            found[name], values, rtol=0, atol=tolerance * scale, err_msg=f"{name} in\n{program}"
        )
    return set(files)


@dataclass
class Operand:
    name: str
    sizes: list
    properties: str

    @property
    def is_sparse(self):
        return self.properties in FORMATS

    def declare(self):
        return f"Tensor {self.name}({', '.join(self.sizes)}) <{self.properties}>"


class RandomProgram:
    """Sums of products in index notation. Most sparse operands have the format `favourite`."""

    def __init__(self, rng, favourite, statements):
        self.rng = rng
        self.favourite = favourite
        self.inputs = []
        self.outputs = []
        self.statements = [self.make_statement(f"Y{number}") for number in range(statements)]

    def pick_format(self, order):
        name = self.favourite if self.rng.random() < 0.7 else str(self.rng.choice(FORMATS))
        return "Sparse" if name in ("CSR", "CSC") and order != 2 else name

    def pick_layout(self, order):
        return "RowMajor" if order > 1 and self.rng.random() < 0.4 else ""

    def make_factor(self, pool, is_sparse):
        order = self.rng.choice([1, 2, 2, 2, 3, 3, 4] if is_sparse else [1, 2, 2, 2, 3])
        repeats = order > len(pool) or self.rng.random() < 0.1
        indices = "".join(self.rng.choice(pool, order, replace=repeats))
        sizes = [SIZE_OF[index] for index in indices]
        alike = [old for old in self.inputs if (old.sizes, old.is_sparse) == (sizes, is_sparse)]
        if alike and self.rng.random() < 0.6:
            return alike[0], indices
        properties = self.pick_format(order) if is_sparse else self.pick_layout(order)
        self.inputs.append(Operand(f"X{len(self.inputs)}", sizes, properties))
        return self.inputs[-1], indices

    def make_term(self, pool):
        kinds = [True] + [self.rng.random() < 0.35 for _ in range(self.rng.integers(4))]
        factors = [self.make_factor(pool, kind) for kind in self.rng.permutation(kinds)]
        return float(self.rng.choice([1, 1, -1, 0.5])), factors

    def make_statement(self, name):
        pool = self.rng.choice(list(SIZE_OF), self.rng.integers(2, 6), replace=False)
        terms = [self.make_term(pool) for _ in range(self.rng.choice([1, 1, 1, 2, 3]))]
        used = sorted({index for _, indices in terms[0][1] for index in indices})
        result = "".join(self.rng.permutation(used)[: self.rng.choice([0, 1, 2, 2, 2, 3, 3, 4])])
        storage = self.rng.choice(["inferred", "sparse", "dense"])
        if result and storage != "inferred":
            pick = self.pick_format if storage == "sparse" else self.pick_layout
            self.outputs.append(Operand(name, [SIZE_OF[i] for i in result], pick(len(result))))
        return name, result, terms

    def spell(self, sizes):
        def subscript(name, indices):
            return f"{name}[{','.join(indices)}]" if indices else name

        def spell_term(coefficient, factors, result):
            named = [(operand.name, indices) for operand, indices in factors]
            return f"({coefficient}) * " * (coefficient != 1) + spell_product(named, result)

        lines = sizes + [operand.declare() for operand in self.inputs + self.outputs]
        for name, result, terms in self.statements:
            lines.append(
                f"{subscript(name, result)} = " + " + ".join(spell_term(*t, result) for t in terms)
            )
        return "\n".join(lines) + "\n"

    def evaluate(self, values, sizes):
        outputs = {}
        for name, result, terms in self.statements:
            ones = np.ones([sizes[SIZE_OF[index]] for index in result])
            outputs[name] = 0
            for coefficient, factors in terms:
                formula = ",".join(indices for _, indices in factors) + f",{result}->{result}"
                arrays = [values[operand.name] for operand, _ in factors]
                outputs[name] += coefficient * np.einsum(formula, *arrays, ones, optimize=True)
        return outputs


@pytest.fixture
def strict(texc):
    """Builds sooner, and refuses warnings."""
    texc.environment["TEXC_CXXFLAGS"] = "-O0 -Wall -Wextra -Werror"


@pytest.mark.usefixtures("strict")
@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_plans_for_large_operands(texc, seed):
    """`run` plans for the data that it is given, but `check` keeps the declared estimates."""
    rng = np.random.default_rng([seed, 1])
    program = RandomProgram(rng, ["CSR", "Sparse"][seed % 2], statements=10)
    text = program.spell(["m ~ 20000", "n ~ 500", "p ~ 16", "Tensor Z(m, n, p)", "z = Z[i,k,r]"])
    sizes = texc.bind({"Z": rng.normal(size=(9, 7, 5))})
    assert texc("check", texc.write(text), *sizes).stdout.startswith("ok")


@pytest.mark.usefixtures("strict")
@pytest.mark.parametrize("seed", range(len(FORMATS) * ROUNDS))
def test_random_sums_of_products(texc, seed):
    rng = np.random.default_rng(seed)
    program = RandomProgram(rng, FORMATS[seed % len(FORMATS)], statements=10)
    fixed = seed % 2 == 0
    text = program.spell(["m ~ 40", "n ~ 30", "p = 3" if fixed else "p ~ 16"])
    options = ["--threads=3", f"--reorder={rng.choice(['auto', 'auto', *ORDERINGS])}"]
    for sizes, densities in [(SMALL, [0, 0.4, 0.4, 0.4, 1]), (LARGE, [0.03])]:
        sizes = {**sizes, "p": 3} if fixed else sizes
        sparse, dense = {}, {}
        for operand in program.inputs:
            shape = [sizes[size] for size in operand.sizes]
            if operand.is_sparse:
                density = rng.choice(densities) * (10 if sizes["m"] > 7 and len(shape) < 4 else 1)
                sparse[operand.name] = random_sparse(rng, shape, density)
            else:
                dense[operand.name] = rng.normal(size=shape)
        values = dense | {name: pair[0] for name, pair in sparse.items()}
        expected = program.evaluate(values, sizes)
        found = check(texc, rng, text, sparse, dense, expected, *options)
        for output in program.outputs:
            assert (output.name in found) == output.is_sparse


@pytest.mark.parametrize("ordering", ORDERINGS)
def test_diagonal_of_a_tree_under_each_ordering(texc, rng, ordering):
    sparse = {"X": random_sparse(rng, (11, 7, 11), 0.5)}
    U = rng.normal(size=(7, 11))
    program = "Tensor X(11, 7, 11) <CSF>\nMatrix U(7, 11)\ny[k] = X[s,k,s] * U[k,s]\n"
    expected = {"y": np.einsum("sks,ks->k", sparse["X"][0], U)}
    check(texc, rng, program, sparse, {"U": U}, expected, f"--reorder={ordering}")


MATRICES = """
m ~ 2000
n ~ 1500
Matrix A(m, n) <{0}>
Matrix B(m, n) <{1}>
Matrix S(m, m) <{0}>
Matrix U(m, 20)
Matrix V(n, 20) <RowMajor>
Matrix W(m, n)
Matrix D(m, m) <Diagonal>
Matrix P(m, n)
Matrix Q(m, n) <CSC>
IdentityMatrix I(m, m)
ColumnVector x(m)
ColumnVector z(n)
Scalar c
gram = A*A'*x
residual = A'*(A*z - x) + c*z
row = x'*S*A
wide = A*V + U
tall = A'*U
sampled = A .* (U*V')
ratio = B ./ (abs(W) + abs(U*V'))
product = A*B'
masked = S .* (A*B')
combined = 2*A - c*B + A .* B
symmetric = S + S'
laplacian = D - S + c*I
scaled = inv(D)*S*D
shifted = (S - c*I + x*x')*x
roots = sqrt(abs(A))
mixed = A + W
P = A - B
Q = W .* W
main = diag(S*S)
scalars = norm(A - B) + trace(A*B') + x'*S*x
solved = inv(dense(S) + 100*I)*x
B = B + A
"""


@pytest.mark.parametrize(
    ("formats", "dtype"), [(("Sparse", "CSC"), "f64"), (("CSR", "COO"), "f32")]
)
def test_matrix_notation(texc, rng, formats, dtype):
    m, n, c = 150, 130, 0.75
    shapes = {"A": (m, n), "B": (m, n), "S": (m, m)}
    sparse = {name: random_sparse(rng, shape, 0.3) for name, shape in shapes.items()}
    shapes = {"U": (m, 20), "V": (n, 20), "W": (m, n), "x": m, "z": n}
    dense = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    d = 1 + rng.random(m)
    (A, B, S), (U, V, W, x, z) = (pair[0] for pair in sparse.values()), dense.values()
    D, unit = np.diag(d), np.eye(m)
    stay_sparse = {
        "sampled": A * (U @ V.T),
        "ratio": B / (abs(W) + abs(U @ V.T)),
        "product": A @ B.T,
        "masked": S * (A @ B.T),
        "combined": 2 * A - c * B + A * B,
        "symmetric": S + S.T,
        "laplacian": D - S + c * unit,
        "scaled": np.linalg.inv(D) @ S @ D,
        "roots": np.sqrt(abs(A)),
        "Q": W * W,
        "B": B + A,
    }
    are_dense = {
        "gram": A @ A.T @ x,
        "residual": A.T @ (A @ z - x) + c * z,
        "row": x @ S @ A,
        "wide": A @ V + U,
        "tall": A.T @ U,
        "shifted": (S - c * unit + np.outer(x, x)) @ x,
        "mixed": A + W,
        "P": A - B,
        "main": np.diag(S @ S),
        "scalars": np.linalg.norm(A - B) + np.trace(A @ B.T) + x @ S @ x,
        "solved": np.linalg.solve(S + 100 * unit, x),
    }
    inputs = {**dense, "D": d, "c": c}
    program = MATRICES.format(*formats)
    found = check(texc, rng, program, sparse, inputs, stay_sparse | are_dense, f"--dtype={dtype}")
    assert found == stay_sparse.keys()


SCATTERED = """
m ~ 10
n ~ 10
k ~ 10
Matrix A(m, n) <CSR>
Matrix U(m, k) <RowMajor>
Matrix V(n, k) <RowMajor>
ColumnVector x(n)
ColumnVector z(m)
y = A*x
w = A'*z
wide = A*V
sampled = A .* (U*V')
fused = (A .* (U*V'))*V
product = A*A'
"""


@pytest.mark.usefixtures("strict")
def test_matrix_that_is_worth_prefetching(texc, rng):
    m, n, k = 9_000, 280_000, 7
    A = scipy.sparse.coo_array(
        (rng.normal(size=50_000), (rng.integers(m, size=50_000), rng.integers(n, size=50_000))),
        shape=(m, n),
    )
    scipy.io.mmwrite(texc.folder / "A.mtx", A)
    dense = {"U": (m, k), "V": (n, k), "x": n, "z": m}
    dense = {name: rng.normal(size=shape) for name, shape in dense.items()}
    U, V, x, z = dense.values()
    found = texc.run(SCATTERED, {"A": "A.mtx", **dense}, "--threads=3")
    found |= {path.stem: scipy.io.mmread(path) for path in texc.folder.glob("out/*.mtx")}
    sampled = A.copy()
    sampled.data *= np.sum(U[A.row] * V[A.col], axis=1)
    expected = {"y": A @ x, "w": A.T @ z, "wide": A @ V, "sampled": sampled}
    for name, values in (expected | {"fused": sampled @ V, "product": A @ A.T}).items():
        assert abs(found[name] - values).max() < 1e-12, name


def test_sum_inside_a_nest_is_not_repeated(texc):
    program = "Matrix A(900, 800) <CSR, nnz=5000>\nMatrix U(900, 16)\nMatrix V(800, 16)\n"
    flops = texc.explain(program + "R = (A .* (U*V'))*V\n")["flops"]
    assert 4 * 16 * 5000 <= flops <= 6 * 16 * 5000


TENSORS = """
I ~ 300
J ~ 200
K ~ 100
L ~ 50
Tensor X(I, J, K, L) <{0}, nnz=1e6>
Matrix A(I, 4)
Matrix B(J, 4) <RowMajor>
Matrix C(K, 4)
Matrix D(L, 4)
ColumnVector v(K)
Tensor twice(I, J, 4, 4) <ModeGeneric>
ttv[i,j,l] = X[i,j,k,l] * v[k]
let T[i,j,k,s] = X[i,j,k,l] * D[l,s]
twice[i,j,r,s] = T[i,j,k,s] * C[k,r]
first[p,j,r,s] = twice[i,j,r,s] * A[i,p]
mttkrp[k,r] = X[i,j,k,l] * A[i,r] * B[j,r] * D[l,r]
core[p,q,r,s] = X[i,j,k,l] * A[i,p] * B[j,q] * C[k,r] * D[l,s]
"""


@pytest.mark.parametrize(
    ("layout", "option"),
    [
        ("Sparse", "--reorder=lexi"),
        ("Sparse", "--memory-limit=20M"),
        ("HiCOO", "--reorder=bfs-mcs"),
        ("ModeSpecific", "--reorder=none"),
    ],
)
def test_tensor_products_repeat_exactly(texc, rng, layout, option):
    sparse = {"X": random_sparse(rng, (23, 19, 17, 13), 0.2)}
    shapes = {"A": (23, 4), "B": (19, 4), "C": (17, 4), "D": (13, 4), "v": 17}
    dense = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    X, (A, B, C, D, v) = sparse["X"][0], dense.values()
    twice = np.einsum("ijkl,kr,ls->ijrs", X, C, D)
    expected = {
        "ttv": np.einsum("ijkl,k->ijl", X, v),
        "twice": twice,
        "first": np.einsum("ijrs,ip->pjrs", twice, A),
        "mttkrp": np.einsum("ijkl,ir,jr,lr->kr", X, A, B, D),
        "core": np.einsum("ijrs,ip,jq->pqrs", twice, A, B),
    }
    runs = []
    for _ in range(2):
        program = TENSORS.format(layout)
        found = check(texc, rng, program, sparse, dense, expected, "--threads=3", option)
        assert found == {"ttv", "twice"}
        runs.append({path.name: path.read_bytes() for path in texc.folder.glob("out/*")})
    assert runs[0] == runs[1]


@pytest.mark.parametrize("layout", ["column", "row"])
def test_empty_slices_give_zeros(texc, layout):
    rng = np.random.default_rng(0)
    X = random_sparse(rng, (7, 5, 4), 0.5)
    for array in X:
        array[4:6] = 0
    B, C = rng.normal(size=(5, 3)), rng.normal(size=(4, 3))
    program = """
        Tensor X(7, 5, 4) <CSF>; Matrix B(5, 3); Matrix C(4, 3)
        M[i,r] = X[i,j,k]*B[j,r]*C[k,r]
        N[r,i] = X[i,j,k]*B[j,r]*B[j,r]*C[k,r]
    """
    expected = {
        "M": np.einsum("ijk,jr,kr->ir", X[0], B, C),
        "N": np.einsum("ijk,jr,kr->ri", X[0], B * B, C),
    }
    check(texc, rng, program, {"X": X}, {"B": B, "C": C}, expected, f"--layout={layout}")
