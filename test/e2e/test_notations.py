"""The notation of a product does not decide its plan.

TEXC_PRODUCT_SEEDS=0:2000 tries more random products.
"""

import itertools
import os
import random
import re
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from sparse_files import write_sparse

SEEDS = range(*map(int, os.environ.get("TEXC_PRODUCT_SEEDS", "0:60").split(":")))
EXTENTS = [5, 12, 40, 90, 200, 350]


@dataclass
class Matrix:
    """A product in matrix notation, and a function that gives its factors for two indices."""

    text: str
    factors: object
    links: tuple = ()


class Products:
    """Draws matrices of given extents, and declares their operands."""

    def __init__(self, seed, sparse_share=0):
        self.sparse_share = sparse_share
        self.random = random.Random(seed)
        self.declarations = []
        self.indices = (f"k{number}" for number in itertools.count())

    def extent(self):
        return self.random.choice(EXTENTS)

    def declare(self, kind, extents, properties=""):
        name = f"{kind[0]}{len(self.declarations)}"
        self.declarations.append(f"{kind} {name}({', '.join(map(str, extents))}) {properties}")
        return name

    def operand(self, rows, columns):
        if self.sparse_share and self.random.random() < self.sparse_share:
            entries = max(rows * columns // 30, rows, columns)
            name = self.declare("Matrix", (rows, columns), f"<Sparse, nnz={entries}>")
            return Matrix(name, lambda i, j: [f"{name}[{i},{j}]"])
        if rows == columns and self.random.random() < 0.7:
            return self.structured(rows)
        if self.random.random() < 0.3:
            name = self.declare("Matrix", (columns, rows))
            return Matrix(f"{name}'", lambda i, j: [f"{name}[{j},{i}]"])
        name = self.declare("Matrix", (rows, columns))
        return Matrix(name, lambda i, j: [f"{name}[{i},{j}]"])

    def structured(self, order):
        properties, inverts = self.random.choice(
            [
                ("<LowerTriangular>", False),
                ("<UpperTriangular>", True),
                ("<Diagonal>", False),
                ("<Diagonal>", True),
                ("<Tridiagonal>", False),
                ("<Symmetric>", False),
                ("<SPD>", True),
                ("", True),
            ]
        )
        name = self.declare("Matrix", (order, order), properties)
        text = f"inv({name})" if inverts else name
        return Matrix(text, lambda i, j: [f"{text}[{i},{j}]"])

    def mask(self, rows, columns):
        if rows != columns or self.random.random() < 0.6:
            return self.operand(rows, columns)
        name, k = self.declare("Matrix", (rows, self.extent())), next(self.indices)
        return Matrix(f"{name}*{name}'", lambda i, j: [f"{name}[{i},{k}]", f"{name}[{j},{k}]"])

    def matrix(self, rows, columns, operands):
        if operands == 1:
            return self.operand(rows, columns)
        first = self.random.randint(1, operands - 1)
        if self.random.random() < 0.3:
            # Of two sides that may cancel, brackets keep one formed, and then mean more than none.
            a, b = self.matrix(rows, columns, operands - 1), self.mask(rows, columns)
            text = f"(({a.text}) .* ({b.text}))"
            return Matrix(text, lambda i, j: a.factors(i, j) + b.factors(i, j))
        inner = self.random.choice([rows, columns, self.extent()])
        a, b = self.matrix(rows, inner, first), self.matrix(inner, columns, operands - first)
        k = next(self.indices)
        return Matrix(
            f"{a.text}*{b.text}",
            lambda i, j: a.factors(i, k) + b.factors(k, j),
            (a.links or (a.text,)) + (b.links or (b.text,)),
        )

    def spellings(self):
        """One product, as a statement in each notation."""
        rows = self.extent()
        columns = self.random.choice([rows, self.extent()])
        m = self.matrix(rows, columns, self.random.randint(1, 5))
        flat = "*".join(m.factors("i", "j"))
        use = self.random.choice(["vector", "matrix", "tensor", "tensor", "diagonal"])
        if use == "tensor":
            return self.on_tensor(m, flat, columns)
        if use == "matrix":
            b = self.declare("Matrix", (columns, self.extent()))
            return [
                f"R = {m.text}*{b}",
                f"R[i,l] = {flat}*{b}[j,l]",
                f"R = mode_product({b}, {m.text}, 1)",
            ]
        x = self.declare("ColumnVector", (columns,))
        if use == "diagonal" and rows == columns:
            on_diagonal = "*".join(m.factors("i", "i"))
            return [
                f"s = diag({m.text})'*{x}",
                f"s = ({m.text})[i,i]*{x}[i]",
                f"s = {on_diagonal}*{x}[i]",
            ]
        return [f"y = {m.text}*{x}", f"y[i] = ({m.text})[i,j]*{x}[j]", f"y[i] = {flat}*{x}[j]"]

    def on_tensor(self, m, flat, columns):
        mode = self.random.randrange(3)
        extents, others = [self.extent(), self.extent()], ["a", "b"]
        x = self.declare("Tensor", (*extents[:mode], columns, *extents[mode:]))
        read, written = (",".join([*others[:mode], index, *others[mode:]]) for index in "ji")
        nested = x
        for link in reversed(m.links or (m.text,)):
            nested = f"mode_product({nested}, {link}, {mode + 1})"
        return [
            f"Y[{written}] = {flat}*{x}[{read}]",
            f"Y[{written}] = ({m.text})[i,j]*{x}[{read}]",
            f"Y = mode_product({x}, {m.text}, {mode + 1})",
            f"Y = {nested}",
        ]


def count_flops(texc, declarations, statement):
    return texc.explain("\n".join([*declarations, statement, ""]))["flops"]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_products_cost_the_same_in_every_notation(texc, seed):
    products = Products(seed)
    spellings = products.spellings()
    flops = {each: count_flops(texc, products.declarations, each) for each in spellings}
    assert max(flops.values()) <= 1.1 * min(flops.values()), (products.declarations, flops)


@pytest.mark.parametrize("seed", SEEDS)
def test_so_do_those_with_sparse_factors(texc, seed):
    """Their search minimises time, and two plans that take as long may differ in operations."""
    products = Products(seed, sparse_share=0.4)
    spellings = products.spellings()
    plans = [texc.explain("\n".join([*products.declarations, each])) for each in spellings]
    costs = [[plan[key] for plan in plans] for key in ("flops", "estimated_seconds")]
    assert min(max(each) / min(each) for each in costs) <= 1.1, (products.declarations, spellings)


N, R, A, B = 300, 7, 20, 30
OPERANDS = [
    f"Matrix P({N}, {R}); Matrix Q({R}, {N}); Matrix U({N}, {R}); Matrix V({N}, {R})",
    f"Matrix S({N}, {N}) <SPD>; Matrix L({N}, {N}) <LowerTriangular>",
    f"Matrix D({N}, {N}) <Diagonal>",
    f"Tensor X({N}, {A}, {B}); ColumnVector x({N})",
]


@pytest.mark.parametrize(
    ("statement", "by_hand"),
    [
        ("Y[i,a,b] = (P*Q)[i,k]*X[k,a,b]", 4 * N * R * A * B),
        ("Y[i,a,b] = inv(S)[i,k]*X[k,a,b]", N**3 / 3 + 2 * N**2 * A * B),
        ("Y[i,a,b] = L[i,k]*X[k,a,b]", N**2 * A * B),
        ("Y = mode_product(X, L, 1)", N**2 * A * B),
        ("s = (P*Q)[i,i]*x[i]", 2 * N * R + 2 * N),
        ("y = (P*Q .* D)*x", 2 * N * R + 2 * N),
        ("Y[i,j] = inv(L)[i,k]*inv(S)[k,j]*U[i,r]*V[j,r]", 2 * N**3 + 2 * N**2 * R),
        ("y = ((U*U') .* (V*V'))*x", 4 * N * R * R + 3 * N * R),
    ],
)
def test_a_product_costs_what_it_would_by_hand(texc, statement, by_hand):
    assert count_flops(texc, OPERANDS, statement) == pytest.approx(by_hand, rel=0.1)


KRONECKER = {
    "C": (9, 12), "D": (14, 11), "E": (12, 12), "F": (11, 11), "A": (126, 126), "B": (126, 126),
    "X": (132, 5), "x": (132, 1), "w": (126, 1), "U": (9, 3), "V": (14, 3), "T": (6, 14, 9),
}  # fmt: skip


@pytest.mark.parametrize(
    ("matrix", "indexed", "by_hand", "value"),
    [
        ("kron(C, D)*x", "[i] = kron(C, D)[i,j]*x[j]", 5148, lambda v: v.K @ v.x),
        ("kron(C, D)*X", " = mode_product(X, kron(C, D), 1)", 5 * 5148, lambda v: v.K @ v.X),
        (
            "A*B*kron(C, D)*x",
            "[i] = (A*B)[i,k]*kron(C, D)[k,j]*x[j]",
            5148 + 4 * 126**2,
            lambda v: v.A @ v.B @ v.K @ v.x,
        ),
        (
            "w'*A*kron(C, D)*x",
            " = w[i]*A[i,k]*kron(C, D)[k,j]*x[j]",
            5148 + 2 * 126**2,
            lambda v: v.w.T @ v.A @ v.K @ v.x,
        ),
        (
            "inv(A)*kron(C, D)*x",
            "[i] = inv(A)[i,k]*kron(C, D)[k,j]*x[j]",
            2 * 126**3 / 3 + 2 * 126**2,
            lambda v: np.linalg.solve(v.A, v.K @ v.x),
        ),
        (
            "A*B*khatri_rao(U, V)",
            "[i,r] = A[i,j]*B[j,k]*khatri_rao(U, V)[k,r]",
            12 * 126**2,
            lambda v: v.A @ v.B @ v.R,
        ),
        (
            "unfold(T, 1)*khatri_rao(U, V)",
            "[i,r] = unfold(T, 1)[i,k]*khatri_rao(U, V)[k,r]",
            (12 + 1) * 3 * 126,
            lambda v: v.T.reshape(6, -1, order="F") @ v.R,
        ),
        (
            "inv(-3*kron(E, F))*x",
            "[i] = inv(kron(-3*E, F))[i,j]*x[j]",
            2 * (12**3 + 11**3) / 3 + 2 * 132 * 23,
            lambda v: np.linalg.solve(-3 * np.kron(v.E, v.F), v.x),
        ),
        ("trace(kron(E, F))", " = kron(E, F)[i,i]", 23, lambda v: np.trace(np.kron(v.E, v.F))),
    ],
)
def test_a_kronecker_product_is_applied_by_its_factors(texc, rng, matrix, indexed, by_hand, value):
    names = {name: shape for name, shape in KRONECKER.items() if re.search(rf"\b{name}\b", matrix)}
    declarations = [f"Tensor {name}{shape}".replace(", 1)", ")") for name, shape in names.items()]
    v = SimpleNamespace(**{name: rng.standard_normal(shape) for name, shape in KRONECKER.items()})
    v.K, v.R = np.kron(v.C, v.D), (v.U[:, None] * v.V).reshape(-1, 3)
    expected = np.squeeze(value(v))
    for statement in (f"Y = {matrix}", f"Y{indexed}"):
        assert count_flops(texc, declarations, statement) == pytest.approx(by_hand, rel=0.1)
        inputs = {name: np.squeeze(getattr(v, name)) for name in names}
        got = texc.run("\n".join([*declarations, statement]), inputs)["Y"]
        assert np.linalg.norm(got - expected) < 1e-10 * np.linalg.norm(expected)


LADDER = "R[i,j,a,b] = t[i,j,e,f]*(V[a,b,e,f] + t[m,n,a,b]*G[m,n,e,f])"


def declare_ladder(o, v):
    return (
        f"Tensor t({o}, {o}, {v}, {v}); Tensor V({v}, {v}, {v}, {v}); Tensor G({o}, {o}, {v}, {v})"
    )


def test_a_sum_in_index_notation_is_applied_term_by_term(texc):
    o, v = 20, 200
    plan = texc.explain(f"{declare_ladder(o, v)}\n{LADDER}\n")
    assert plan["flops"] == pytest.approx(2 * o**2 * v**4 + 4 * o**4 * v**2, rel=0.01)
    assert plan["workspace_bytes"] <= 8 * o**4


def test_a_sum_of_stored_terms_is_formed(texc):
    program = (
        "Tensor T(4, 50, 60); Matrix X(50, 60); Matrix Y(50, 60)\ny[a] = T[a,i,j]*(X[i,j] - Y[i,j])"
    )
    assert texc.explain(program)["flops"] == 2 * 4 * 50 * 60 + 50 * 60


def test_a_mode_of_one_may_stand_anywhere(texc, rng):
    t = rng.standard_normal((4, 1, 3, 3, 4))
    program = "Tensor T(4, 1, 3, 3, 4)\nX[a,j,q,p] = T[q,a,j,j,p]"
    got = texc.run(program, {"T": t}, "--layout=row")
    np.testing.assert_array_equal(got["X"], np.einsum("qajjp->ajqp", t))


@pytest.mark.parametrize("layout", ["column", "row"])
def test_products_across_notations_match_numpy(texc, rng, layout):
    """The data are graded, and the sizes are known only at run time."""
    n, r, a, b, o, v = 23, 3, 5, 7, 2, 9
    grades = np.logspace(0, -6, n)
    q = np.linalg.qr(rng.standard_normal((n, n)))[0]
    s = (q * grades) @ q.T
    values = {
        "S": (s + s.T) / 2,
        "L": np.tril(rng.standard_normal((n, n))) + 4 * np.eye(n),
        "U": grades[:, None] * rng.standard_normal((n, r)),
        "W": 1e3 + rng.standard_normal((n, r)),
        "X": rng.standard_normal((n, a, b)),
        "Z": rng.standard_normal((a, n, b)),
        "T": rng.standard_normal((a, b, n)),
        "d": rng.standard_normal(n),
        "x": rng.standard_normal(n),
        "t": rng.standard_normal((o, o, v, v)),
        "V": rng.standard_normal((v, v, v, v)),
        "G": rng.standard_normal((o, o, v, v)),
    }
    program = f"""
        n ~ 300; p ~ 20
        Matrix S(n, n) <SPD>; Matrix L(n, n) <LowerTriangular>; Matrix U(n, {r}); Matrix W(n, {r})
        Tensor X(n, p, {b}); Tensor Z(p, n, {b}); Tensor T(p, {b}, n)
        ColumnVector d(n); ColumnVector x(n)
        {declare_ladder(o, v)}
        First[i,c,e] = inv(S)[i,k]*X[k,c,e]
        Middle[e,i,c] = L[k,i]*Z[c,k,e]
        Last = mode_product(T, inv(L), 3)
        Fitted[l,c,e] = inv(W'*W)[l,m]*W[k,m]*X[k,c,e]
        masked = (U*W' .* diag(d))*x
        kernel = ((U*U') .* (W*W'))*x
        {LADDER.replace("n", "q")}
    """
    got = texc.run(program, values, f"--layout={layout}", "--size=n=300", "--size=p=20")
    S, L, U, W, X, Z, T, d, x, t, V, G = values.values()
    expected = {
        "First": (np.linalg.solve(S, X.reshape(n, -1)).reshape(X.shape), 1e-8),
        "Middle": (np.einsum("ki,cke->eic", L, Z), 1e-13),
        "Last": (np.einsum("ik,cek->cei", np.linalg.inv(L), T), 1e-12),
        "Fitted": (np.einsum("lk,kce->lce", np.linalg.pinv(W), X), 1e-7),
        "masked": ((U * W).sum(axis=1) * d * x, 1e-13),
        "kernel": (((U @ U.T) * (W @ W.T)) @ x, 1e-13),
        "R": (np.einsum("ijef,abef->ijab", t, V + np.einsum("mnab,mnef->abef", t, G)), 1e-13),
    }
    for name, (value, tolerance) in expected.items():
        assert np.linalg.norm(got[name] - value) <= tolerance * np.linalg.norm(value), name


@pytest.mark.parametrize("limit", range(8, 30, 3))
def test_sharing_gives_way_to_the_memory_limit(texc, limit):
    """Each T*Mk is worth keeping for the last statements, but only one at a time has to be."""
    count, size = 6, 8 * 40**3
    lines = ["n = 40", "Tensor T(n, n, n)"]
    lines += [f"Matrix M{k}(n, n)" for k in range(count)]
    lines += [f"Tensor U{side}(n, n, n)" for side in "01"]
    lines += [
        f"Y{side}{k}[a,d] = T[a,b,c]*M{k}[c,e]*U{side}[d,b,e]"
        for side in "01"
        for k in range(count)
    ]
    plan = texc.explain("\n".join(lines), f"--memory-limit={limit * size // 4}")
    assert plan["workspace_bytes"] <= limit * size // 4
    is_shared = plan["flops"] < 0.9 * 4 * count * 2 * 40**4
    assert is_shared == (limit > 4 * count)


@pytest.mark.parametrize("scale", [1, 1e150])
def test_two_products_that_cancel_are_not_both_opened(texc, rng, scale):
    x, w = 1e6 + rng.standard_normal((100, 3)), rng.standard_normal((90, 3))
    w -= w.mean(axis=1, keepdims=True)
    values = {"X": scale * x, "W": w / scale, "V": np.roll(w, 1, axis=1) / scale}
    values["v"] = rng.standard_normal(90)
    program = """
        Matrix X(100, 3); Matrix W(90, 3); Matrix V(90, 3); ColumnVector v(90)
        twice = ((X*W') .* (X*W'))*v
        let Z = X*V'
        named = (Z .* Z)*v
        squared[i] = (X[i,k]*W[j,k])^2*v[j]
        mixed = ((X*W') .* (X*V'))*v
    """
    got = texc.run(program, values)
    X, W, V, v = (value.astype(np.longdouble) for value in values.values())
    z, y = X @ W.T, X @ V.T
    for name, matrix in {"twice": z * z, "named": y * y, "squared": z * z, "mixed": z * y}.items():
        assert np.linalg.norm(got[name] - matrix @ v) < 1e-8 * np.linalg.norm(matrix @ v), name


@pytest.mark.parametrize("order", [1, 30])
def test_a_beta_of_zero_leaves_the_operand_unread(texc, rng, order):
    x, mu = rng.standard_normal((70, order)), rng.standard_normal(order)
    nans = np.full((order, order), np.nan)
    program = f"""
        n = {order}; Matrix X(70, n); ColumnVector mu(n); Scalar beta
        Matrix C(n, n); Matrix D(n, n); Matrix E(n, n)
        C[j,k] = beta*C[j,k] + X[i,j]*X[i,k]
        let Z[i,j] = X[i,j] - mu[j]
        D[j,k] = Z[i,j]*Z[i,k] - beta*D[j,k] + mu[j]*mu[k]
        E[j,k] = C[j,k]*D[j,k] + beta*E[j,k]
        Matrix L(n, n) <LowerTriangular>; ColumnVector y(n)
        y[j] = L[j,k]*mu[k] + beta*y[j]
    """
    lower = np.tril(x[:order])
    unread = {"C": nans, "D": nans, "E": nans, "y": nans[0]}
    got = texc.run(program, {"X": x, "mu": mu, "L": lower, "beta": 0, **unread})
    c, d = x.T @ x, (x - mu).T @ (x - mu) + np.outer(mu, mu)
    for name, value in {"C": c, "D": d, "E": c * d, "y": lower @ mu}.items():
        np.testing.assert_allclose(got[name], value, rtol=1e-10, err_msg=name)


def test_a_solve_along_a_mode_gives_way_to_the_memory_limit(texc):
    program = "Matrix L(50, 50) <LowerTriangular>; Tensor X(20, 50, 17)\n"
    plan = texc.explain(program + "Y = mode_product(X, inv(L), 2)", "--memory-limit=100K")
    assert plan["workspace_bytes"] < 8 * 20 * 50 * 17


def test_a_divisor_may_have_no_reciprocal(texc, rng):
    a, t = rng.standard_normal((4, 5)), rng.standard_normal((5, 3, 2))
    program = """
        Matrix A(4, 5); Tensor T(5, 3, 2); Matrix B(5, 3); Scalar z
        Y[i,a,b] = A[i,k]*T[k,a,b]/z
        Z[i,a] = A[i,k]*B[k,a]/z
    """
    got = texc.run(program, {"A": a, "T": 1e-300 * t, "B": 1e-300 * t[:, :, 0], "z": 1e-310})
    np.testing.assert_allclose(got["Y"], 1e10 * np.einsum("ik,kab->iab", a, t), rtol=1e-9)
    np.testing.assert_allclose(got["Z"], 1e10 * a @ t[:, :, 0], rtol=1e-9)


def test_an_antisymmetrised_product_is_zero_on_its_diagonal(texc, rng):
    z, t = rng.standard_normal((6, 6, 4)), 1e9 * rng.standard_normal((6, 5, 4))
    program = """
        Tensor Z(6, 6, 4); Tensor T(6, 5, 4); Matrix F(6, 5)
        let Y[a,b,i] = T[a,e,i]*F[b,e]
        R[a,b,i] = Z[a,b,i] + (Y[a,b,i] - Y[b,a,i])
    """
    got = texc.run(program, {"Z": z, "T": t, "F": rng.standard_normal((6, 5))})
    np.testing.assert_array_equal(np.einsum("aai->ai", got["R"]), np.einsum("aai->ai", z))


@pytest.mark.parametrize("properties", ["", "<Sparse>"])
def test_a_thin_product_that_is_a_factor_twice_is_applied_in_turn(texc, rng, properties):
    x, w = 1e6 + rng.standard_normal((100, 3)), rng.standard_normal((90, 3))
    w -= w.mean(axis=1, keepdims=True)
    values = {"X": x, "W": w, "B": rng.standard_normal((90, 40)), "d": rng.random(100)}
    program = f"""
        Matrix X(100, 3) {properties}; Matrix W(90, 3); Matrix B(90, 40); ColumnVector d(100)
        let Y = X*W'
        gram = Y'*Y
        applied = (X*W')'*(X*W')*B
        weighted = Y'*diag(d)*Y
        total = trace(Y'*Y)
        squares[j] = Y[i,j]*Y[i,j]
        indexed[j,l] = Y[i,j]*Y[i,k]*B[k,l]
    """
    X, W, B, d = (value.astype(np.longdouble) for value in values.values())
    if properties:
        write_sparse(texc.folder / "X.tns", rng, x, x != 0)
        values["X"] = "X.tns"
    got = texc.run(program, values)
    Y = X @ W.T
    gram = Y.T @ Y
    expected = {"gram": gram, "applied": gram @ B, "indexed": gram @ B, "total": np.trace(gram)}
    for name, value in (expected | {"squares": np.diag(gram), "weighted": Y.T * d @ Y}).items():
        assert np.linalg.norm(got[name] - value) < 1e-8 * np.linalg.norm(value), name


@pytest.mark.parametrize("layout", ["column", "row"])
def test_a_repeated_divisor_may_have_no_reciprocal(texc, rng, layout):
    b, t = rng.uniform(1, 2, (4, 5)), rng.uniform(1, 2, (5, 3, 4))
    d, e, m = rng.uniform(1, 2, 4), rng.uniform(1, 2, 5), rng.uniform(1, 2, (4, 5))
    program = """
        Matrix B(4, 5); Tensor T(5, 3, 4); ColumnVector d(4); RowVector e(5); Matrix M(4, 5)
        rows[i,j] = B[i,j]/d[i]
        columns[j,i] = B[i,j]/e[j]
        total[j] = B[i,j]/d[i]
        slices[j,a,i] = T[j,a,i]/d[i]
        fibers[i,j,a] = T[j,a,i]/M[i,j]
        softmax[i,j] = B[i,j]/sum[k](B[i,k])
    """
    values = {"B": b, "T": t, "d": d, "e": e, "M": m}
    got = texc.run(program, {k: 1e-310 * v for k, v in values.items()}, f"--layout={layout}")
    expected = {"rows": b / d[:, None], "columns": (b / e).T, "total": b.T @ (1 / d)}
    expected |= {"slices": t / d, "fibers": t.transpose(2, 0, 1) / m[:, :, None]}
    for name, value in (expected | {"softmax": b / b.sum(axis=1, keepdims=True)}).items():
        np.testing.assert_allclose(got[name], value, rtol=1e-11, err_msg=name)
