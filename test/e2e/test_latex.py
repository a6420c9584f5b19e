"""LaTeX documents: the examples, random programs in many styles, and sums against NumPy."""

import re
from pathlib import Path

import numpy as np
import pytest
from random_latex.generator import Generator

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
DOCUMENTS = sorted((EXAMPLES / "latex").glob("*.tex"))


def by_name(path):
    return path.stem


def show(texc, path, syntax="plain"):
    return texc("explain", path, f"--show={syntax}").stdout


def statements(texc, path):
    """Those of `path` as they were understood, with one name for all identities."""
    return re.sub(r"\bI(_[mnr])?\b", "I", show(texc, path).split("\n\n")[1])


@pytest.mark.parametrize("document", DOCUMENTS, ids=by_name)
def test_example_has_the_plan_of_its_twin(texc, document):
    twin = document.with_suffix(".texc")
    assert texc.explain(document) == texc.explain(twin if twin.exists() else EXAMPLES / twin.name)


@pytest.mark.parametrize("document", DOCUMENTS, ids=by_name)
def test_example_passes_check(texc, document):
    sizes = re.findall(
        r"(\w+) [=~] (\d+)\b", "".join(re.findall(r"% texc:.*\n", document.read_text()))
    )
    smaller = [
        f"--size={name}={int(value) // 25 + 3}" for name, value in sizes if int(value) >= 150
    ]
    texc("check", document, *smaller)


@pytest.mark.parametrize("seed", range(60))
def test_random_program_is_read_back(texc, seed):
    plain, latex = Generator(seed).write()
    program = texc.write(plain)
    expected = statements(texc, program)
    assert statements(texc, texc.write(latex, "styled.tex")) == expected
    assert statements(texc, texc.write(show(texc, program, "latex"), "printed.tex")) == expected


@pytest.mark.parametrize("program", sorted(EXAMPLES.rglob("*.texc")), ids=by_name)
def test_printed_latex_has_the_same_cost(texc, program):
    printed = texc.write(show(texc, program, "latex"), "printed.tex")
    assert texc.explain(printed)["flops"] == texc.explain(program)["flops"]


def check_equations(texc, declarations, values, equations):
    """`equations` gives the value of each left side, with @ for a name that is made up here."""
    lines = [f"% texc: {declarations}"]
    for number, (equation, value) in enumerate(equations.items()):
        shape = np.shape(value)
        lines.append(f"% texc: Tensor out_{number}({', '.join(map(str, shape))})")
        lines.append(r"\[ " + equation.replace("@", rf"\mathrm{{out\_{number}}}") + r" \]")
    results = texc.run(texc.write("\n".join(lines), "paper.tex"), values)
    for number, (equation, value) in enumerate(equations.items()):
        np.testing.assert_allclose(results[f"out_{number}"], value, atol=1e-11, err_msg=equation)


def test_sums_mean_what_the_page_shows(texc, rng):
    A, S = rng.uniform(1, 2, (3, 5)), rng.uniform(1, 2, (3, 3)) + 3 * np.eye(3)
    x, y, c = rng.uniform(1, 2, 5), rng.uniform(1, 2, 5), rng.uniform(1, 2, 3)
    check_equations(
        texc,
        "m = 3; n = 5; Matrix A(m, n); Matrix S(m, m); "
        "ColumnVector x(n); ColumnVector y(n); ColumnVector c(m)",
        {"A": A, "S": S, "x": x, "y": y, "c": c},
        {
            r"@_i = \sum_j A_{ij} x_j + c_i": A @ x + c,
            r"@_i = \sum_{j=1}^n (A_{ij} + c_i)": A.sum(1) + 5 * c,
            r"@_i = 2 \sum_j c_i (1 - A_{ij})": 2 * c * (1 - A).sum(1),
            r"@ = \frac1n \sum_{i=0}^{n-1} (x_i - y_i)^2": np.mean((x - y) ** 2),
            r"@ = \sum_i |x_i - y_i| + \sum_i x_i^2": abs(x - y).sum() + x @ x,
            r"@ = \Big(\sum_i x_i\Big)^2": x.sum() ** 2,
            r"@ = \sum_i x_i \sum_i y_i": x.sum() * y.sum(),
            r"@ = (\sum_i x_i)(\sum_i c_i)": x.sum() * c.sum(),
            r"@ = \sum_i \frac{1}{x_i + y_i}": (1 / (x + y)).sum(),
            r"@ = \sum_i \frac{1}{x_i y_i}": (1 / (x * y)).sum(),
            r"@ = \sum_i \sqrt{x_i y_i}": np.sqrt(x * y).sum(),
            r"@ = \sum_i \frac{1}{S_{ii}}": (1 / S.diagonal()).sum(),
            r"@ = \sqrt{x_i (x_i + y_i)}": np.sqrt(x @ (x + y)),
            r"@ = \sqrt{1 + \sum_i x_i}": np.sqrt(1 + x.sum()),
            r"@ = \sum_i \Big(c_i - \sum_j A_{ij} x_j\Big)^2": ((c - A @ x) ** 2).sum(),
            r"@_j = \frac{x_j}{\sum_j x_j}": x / x.sum(),
            r"@_{ij} = A_{ij} / \sum_k A_{ik}": A / A.sum(1, keepdims=True),
            r"@ = A x / \sum_k y_k": A @ x / y.sum(),
            r"@_{ij} = (1 - \delta_{ij}) S_{ji}": S.T - np.diag(S.diagonal()),
            r"@_i = (S^{-1})_{ii} c_i^{-1}": np.linalg.inv(S).diagonal() / c,
            r"@_{ji} = A^T_{ji} + A_{ij}^2": (A + A**2).T,
            r"@ = \|x - y\|_1 + \langle A, A \rangle + x \cdot y": (
                abs(x - y).sum() + (A * A).sum() + x @ y
            ),
        },
    )


def test_shapes_settle_the_products(texc, rng):
    A, B, X = rng.normal(size=(3, 4)), rng.normal(size=(3, 4)), rng.normal(size=(2, 3, 4))
    x, y = rng.normal(size=3), rng.normal(size=4)
    check_equations(
        texc,
        "Matrix A(3, 4); Matrix B(3, 4); Tensor X(2, 3, 4); ColumnVector x(3); ColumnVector y(4)",
        {"A": A, "B": B, "X": X, "x": x, "y": y},
        {
            r"@ = A \odot B": A * B,
            r"@ = B \odot A": np.einsum("ir,jr->ijr", B, A).reshape(9, 4),
            r"@ = (A \circ B) \oslash B": A,
            r"@ = x \circ y \circ x": np.einsum("i,j,k->ijk", x, y, x),
            r"@ = x \otimes y": np.kron(x, y),
            r"@ = y \otimes x": np.outer(y, x),
            r"@ = I \otimes A": np.kron(np.eye(2), A),
            r"@ = X_{(2)}": X.transpose(1, 0, 2).reshape(3, 8, order="F"),
            r"@ = X \times_3 A \times_2 B^T": np.einsum("ijk,ak,jb->iba", X, A, B),
        },
    )


def test_the_root_of_a_diagonal_matrix(texc, rng):
    d, x = rng.uniform(1, 2, 3), rng.normal(size=3)
    check_equations(
        texc,
        "Matrix D(3, 3) <Diagonal>; ColumnVector x(3)",
        {"D": d, "x": x},
        {r"@ = D^{1/2} x": np.sqrt(d) * x, r"@ = D^{-1/2} x": x / np.sqrt(d)},
    )


def test_permutation_operators(texc, rng):
    t, u = rng.normal(size=(3, 3, 3)), rng.normal(size=(3, 3))
    z = np.einsum("ijl,lk->ijk", t, u)

    def permuted(array, first, second):
        return array - array.swapaxes(first, second)

    check_equations(
        texc,
        "Tensor t(3, 3, 3); Matrix u(3, 3)\n"
        "% texc: Operator P(ij) = 1 - (ij)\n"
        "% texc: Operator P(i/jk) = 1 - (ij) - (ik)\n"
        "% texc: Operator \\hat S_{ijk} = 1/2 + 2 (ijk)",
        {"t": t, "u": u},
        {
            r"@_{ijk} = P(jk) t_{ijk} + t_{ijk}": 2 * t - t.swapaxes(1, 2),
            r"@_{ijk} = u_{ik} P(ij) u_{ij}": np.einsum("ik,ij->ijk", u, u - u.T),
            r"@_{ijk} = \sum_l P(k/ij) t_{ijl} u_{lk}": z - z.swapaxes(0, 2) - z.swapaxes(1, 2),
            r"@_{ijk} = \sum_l 3 P(ij) t_{ijl} u_{lk}": 3 * (z - z.swapaxes(0, 1)),
            r"@_{ijk} = \hat S_{ijk} t_{ijk}": t / 2 + 2 * np.einsum("jki->ijk", t),
            r"@_{ijk} = (1 + 2 P(ij) P(jk)) t_{ijk}": t + 2 * permuted(permuted(t, 1, 2), 0, 1),
            r"@_{ijk} = (P(ik) - 3)(1 - P(ij)) t_{ijk}": (
                permuted(t.swapaxes(0, 1), 0, 2) - 3 * t.swapaxes(0, 1)
            ),
        },
    )


def test_rows_and_restricted_sums(texc, rng):
    X, G = rng.normal(size=(7, 3)), rng.normal(size=(3, 3, 2)) + 3 * np.eye(3)[:, :, None]
    y, w, A = rng.uniform(1, 2, 7), rng.normal(size=3), rng.normal(size=(7, 7))
    c = np.array([1.0, 2, 2, 1, 2, 2, 1])
    i, j = np.indices((7, 7))
    check_equations(
        texc,
        "n = 7; Matrix X(n, 3); Tensor G(3, 3, 2); Matrix A(n, n); "
        "ColumnVector y(n); ColumnVector c(n); ColumnVector w(3)\n% texc: elements y from 1",
        {"X": X, "G": G, "y": y, "w": w, "A": A, "c": c},
        {
            r"@ = \sum_i (y_i - w^\top x_i)^2": ((y - X @ w) ** 2).sum(),
            r"@ = \sum_{i=1}^n y_i (x_i - w)(x_i - w)^\top": (X - w).T * y @ (X - w),
            r"@ = \sum_{i=3}^{n-1} x_{i+1} x_i^\top": X[3:].T @ X[2:-1],
            r"@_{ij} = e^{-\|x_i - x_j\|^2}": np.exp(-((X[:, None] - X) ** 2).sum(2)),
            r"@_k = |G_k|^{1/2} w^\top G_k^{-1} w": [
                np.sqrt(np.linalg.det(g)) * w @ np.linalg.solve(g, w) for g in G.transpose(2, 0, 1)
            ],
            r"@_k = \sum_{i : c_i = k} x_i": np.stack([X[c == k].sum(0) for k in (1, 2)], 1),
            r"@ = \sum_{i<j} A_{ij} y_j": (np.triu(A, 1) * y).sum(),
            r"@_i = \sum_{j \ne i} \frac{1}{y_i - y_j}": (
                (i != j) / (y[:, None] - y + np.eye(7))
            ).sum(1),
            r"@_i = \prod_{j=i+2}^n y_j": np.where(j >= i + 2, y, 1).prod(1),
            r"@ = \sum_{t=0}^{n-1} 2^{-t} y_t": y @ 0.5 ** np.arange(7),
            r"@_i = y_{i+1} - y_i": np.diff(y),
            r"@ = \max_i \|x_i\|_1 - \min_{i \ge 4} y_i": abs(X).sum(1).max() - y[3:].min(),
        },
    )


def test_blocks_cases_and_roots(texc, rng):
    B, x = rng.normal(size=(3, 2)), rng.normal(size=3)
    S = B @ B.T + np.eye(3)
    values, vectors = np.linalg.eigh(S)
    check_equations(
        texc,
        "Matrix S(3, 3) <SPD>; Matrix B(3, 2); ColumnVector x(3)",
        {"S": S, "B": B, "x": x},
        {
            r"@ = \begin{bmatrix} S & B \\ \mathbf{0} & I \end{bmatrix} \mathbf{1}": np.r_[
                S.sum(1) + B.sum(1), 1, 1
            ],
            r"@ = S^{-1/2} B": vectors / np.sqrt(values) @ vectors.T @ B,
            r"@ = \frac{B}{S B} + \frac{1}{B}": B / (S @ B) + 1 / B,
            r"@ = x \times B_{:,2}": np.cross(x, B[:, 1]),
            r"@ = \log_2 \|x\|_3 + \arctan(x_2)": np.log2(np.linalg.norm(x, 3)) + np.arctan(x[1]),
            r"@_{ij} = \begin{cases} x_i & i = j \\ B_{ij} & i > j \end{cases}": [
                [x[0], np.nan],
                [B[1, 0], x[1]],
                B[2],
            ],
        },
    )


def test_recurrences_and_implicit_equations(texc, rng):
    A, Z, u = rng.normal(size=(3, 3)), rng.normal(size=(3, 2)), rng.normal(size=(5, 3))
    document = r"""
    % texc: n ~ 3; T ~ 5; Matrix A(n, n); Matrix Z(n, 2); Matrix u(T, n); Matrix x(n, T + 1)
    % texc: Matrix L(n, n) <LowerTriangular>; ColumnVector a(n); ColumnVector b(2)
    % texc: ColumnVector r(n)
    % texc: columns x from 0
    \[ x_0 = \mathbf{1} \]
    \[ x_k = A x_{k-1} + u_k / k, \quad k = 1, \dots, T \]
    \[ L L^\top = A A^\top + I \]
    % texc: solve a, b
    \[ \begin{bmatrix} L & Z \\ Z^\top & 0 \end{bmatrix} \begin{bmatrix} a \\ b \end{bmatrix}
       = \begin{bmatrix} x_T \\ \mathbf{0}_2 \end{bmatrix} \]
    \[ r = \mathbf{0} \]
    % texc: for i = 1:n {
    \[ r_i = \frac{1}{L_{ii}} \Big( a_i - \sum_{j<i} L_{ij} r_j \Big) \]
    % texc: }
    """
    results = texc.run(texc.write(document, "paper.tex"), {"A": A, "Z": Z, "u": u})
    x = [np.ones(3)]
    for k, step in enumerate(u, 1):
        x.append(A @ x[-1] + step / k)
    L = np.linalg.cholesky(A @ A.T + np.eye(3))
    both = np.linalg.solve(np.block([[L, Z], [Z.T, np.zeros((2, 2))]]), np.r_[x[-1], 0, 0])
    r = np.linalg.solve(L, both[:3])
    for name, value in {"x": np.transpose(x), "L": L, "a": both[:3], "b": both[3:], "r": r}.items():
        np.testing.assert_allclose(results[name], value, atol=1e-10, err_msg=name)
