"""Inverses, determinants and Kronecker products of sparse matrices, against SciPy and NumPy."""

import shutil
import subprocess

import numpy as np
import pytest
import scipy.io
import scipy.linalg
from hard_data import inv, logdet
from numpy.testing import assert_allclose
from random_programs.rounding import SLACK
from scipy import sparse
from scipy.sparse.linalg import spsolve
from sparse_files import read_sparse, write_sparse
from test_sparse import FORMATS

SOLVE = "n ~ 100\nMatrix A(n, n) <Sparse>\nColumnVector b(n)\nx = inv(A)*b\n"


def save(texc, rng, **matrices):
    """Files with the nonzeros of each matrix, and a few of its zeros."""
    for name, values in matrices.items():
        stored = (values != 0) | (rng.random(values.shape) < 0.02)
        write_sparse(texc.folder / f"{name}.tns", rng, values, stored)
    return {name: f"{name}.tns" for name in matrices}


def scatter(rng, rows, columns):
    return rng.uniform(-1, 1, (rows, columns)) * (rng.random((rows, columns)) < 3 / columns)


def general(rng, order):
    return rng.permutation(scatter(rng, order, order) + 4 * np.eye(order))


def laplacian(rng, order):
    weights = np.abs(np.tril(scatter(rng, order, order), -1)) + np.eye(order, k=-1) / 3
    return np.diag((weights + weights.T).sum(axis=1)) - weights - weights.T


def second_differences(order):
    return sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(order, order))


def kernels(texc, program):
    return [step["kernel"] for step in texc.explain(program)["steps"]]


@pytest.mark.parametrize(("example", "tolerance"), [("poisson", 1e-12), ("poisson_cg", 1e-8)])
def test_poisson_example(texc, rng, example, tolerance):
    T, identity, f = second_differences(100), sparse.identity(100), rng.standard_normal(100**2)
    scipy.io.mmwrite(texc.folder / "T.mtx", T)
    found = texc.run(texc.root / f"examples/sparse/{example}.texc", {"T": "T.mtx", "f": f})["u"]
    expected = spsolve((sparse.kron(identity, T) + sparse.kron(T, identity)).tocsc(), f / 101**2)
    assert_allclose(found, expected, rtol=0, atol=tolerance * np.abs(expected).max())


@pytest.mark.parametrize("options", [["--dtype=f64"], ["--dtype=f32", "--layout=row"]], ids=str)
def test_every_way_to_use_an_inverse(texc, rng, options):
    A, S, B = general(rng, 23), laplacian(rng, 7) + np.eye(7), scatter(rng, 23, 7)
    L, D = np.tril(scatter(rng, 23, 23), -1) + 2 * np.eye(23), np.diag(rng.uniform(1, 2, 23))
    F, X = rng.standard_normal((23, 7)), rng.standard_normal((7, 23, 3))
    b, c, Ai, eye = rng.standard_normal(23), rng.standard_normal(7), inv(A), np.eye(23)
    cases = {
        "inv(A)*b": Ai @ b,
        "b'*inv(A)/s": b @ Ai / 3,
        "inv(A)'*F*inv(S)": Ai.T @ F @ inv(S),
        "inv(A' + s*eye(n))*B*c": inv(A.T + 3 * eye) @ B @ c,
        "inv(B'*B + S)*B'*b": inv(B.T @ B + S) @ B.T @ b,
        "A^-3*b": Ai @ Ai @ Ai @ b,
        "inv(L*inv(D)*L')*b": inv(L @ inv(D) @ L.T) @ b,
        "(S - B'*inv(A)*B)*c": (S - B.T @ Ai @ B) @ c,
        "inv(S - B'*inv(A)*B)*c": inv(S - B.T @ Ai @ B) @ c,
        "b'*(A - L + inv(L) - s*inv(A)')": b @ (A - L + inv(L) - 3 * Ai.T),
        "inv(A) + L": Ai + L,
        "trace(inv(A)*L) + trace(inv(S))": np.trace(Ai @ L) + np.trace(inv(S)),
        "diag(F'*inv(A)*F)": np.diag(F.T @ Ai @ F),
        "logdet(A*L) - log(det(S)) + logdet(D)": logdet(A @ L) - logdet(S) + logdet(D),
        "logdet(inv(A))*inv(inv(A))*b": -logdet(A) * A @ b,
        "mode_product(X, inv(A), 2)": np.einsum("ik,akb->aib", Ai, X),
        "[j,i] inv(A)[k,i]*X[a,k,j]*inv(S)[a,e]*c[e]": np.einsum("ki,akj,a->ji", Ai, X, inv(S) @ c),
        "[i] inv(A)[i,k]": Ai.sum(axis=1),
    }
    program = """n ~ 100\nm ~ 10\nScalar s\nColumnVector b(n)\nColumnVector c(m)
        Matrix A(n, n) <Sparse>\nMatrix S(m, m) <CSC, SPD>\nMatrix B(n, m) <Sparse>
        Matrix L(n, n) <COO, LowerTriangular>\nMatrix D(n, n) <Sparse, Diagonal>
        Matrix F(n, m)\nTensor X(m, n, 3)\n"""
    for number, text in enumerate(cases):
        left, right = text.split(" ", 1) if text[0] == "[" else ("", text)
        program += f"Y{number}{left} = {right}\n"
    values = save(texc, rng, A=A, S=S, B=B, L=L, D=D) | {"F": F, "X": X, "b": b, "c": c, "s": 3}
    found = texc.run(program, values, *options)
    precision = 2e-5 if "--dtype=f32" in options else 1e-13
    for number, (text, expected) in enumerate(cases.items()):
        bound = precision * np.abs(expected).max()
        assert_allclose(found[f"Y{number}"], expected, rtol=0, atol=bound, err_msg=text)


def test_every_format(texc, rng):
    matrices = {name: general(rng, 11) for name in FORMATS}
    program, b = "ColumnVector b(11)\n", rng.standard_normal(11)
    for name in FORMATS:
        program += f"Matrix A{name}(11, 11) <{name}>\nx{name} = inv(A{name})*b\n"
    files = save(texc, rng, **{f"A{name}": values for name, values in matrices.items()})
    found = texc.run(program, files | {"b": b})
    for name, values in matrices.items():
        assert_allclose(found[f"x{name}"], np.linalg.solve(values, b), 1e-12, err_msg=name)


def hard_matrices(rng, digits):
    eye, scales = np.eye(40), 10 ** rng.uniform(-digits, digits, (2, 40))
    constraints = scatter(rng, 13, 27) + np.eye(13, 27)
    weak = laplacian(rng, 27) + 10.0**-digits * np.eye(27)
    return {
        "nearly singular": laplacian(rng, 40) + 10.0**-digits * eye,
        "just indefinite": laplacian(rng, 40) - 10.0**-digits * eye,
        "units": scales[0, :, None] * general(rng, 40) * scales[1],
        "saddle point": np.block([[weak, constraints.T], [constraints, np.zeros((13, 13))]]),
        "tiny diagonal": general(rng, 40) + 10.0**-digits * eye,
        "triangle": eye - 10 ** (digits / 40) * np.eye(40, k=1),
    }


@pytest.mark.parametrize(("dtype", "digits"), [(np.float64, 11), (np.float32, 4)])
def test_is_as_accurate_as_a_dense_inverse(texc, rng, dtype, digits):
    program = SOLVE + "y = b'*inv(A)\nd = logdet(A)\n"
    option = f"--dtype=f{np.finfo(dtype).bits}"
    for kind, values in hard_matrices(rng, digits).items():
        A, b = values.astype(dtype), rng.standard_normal(40).astype(dtype)
        found = texc.run(program, save(texc, rng, A=A.astype(float)) | {"b": b}, option)
        exact = A.astype(np.longdouble)
        for name, formula in (("x", lambda M: inv(M) @ b), ("y", lambda M: b @ inv(M))):  # noqa: B023
            size = np.linalg.norm(formula(exact))
            allowed = max(np.linalg.norm(formula(A) - formula(exact)), np.finfo(dtype).eps * size)
            assert np.linalg.norm(found[name] - formula(exact)) <= SLACK * allowed, (kind, name)
        allowed = max(abs(logdet(A) - logdet(exact)), 40 * np.finfo(dtype).eps)
        assert abs(found["d"] - logdet(exact)) <= SLACK * allowed, kind


def test_scales_that_bury_the_pivots(texc, rng):
    L = sparse.kronsum(second_differences(15), second_differences(17))
    M = sparse.bmat([[None, L], [L, sparse.eye(255)]]).toarray()
    for digits in (70, 200):
        rows, columns = 2.0 ** rng.integers(-digits, digits, (2, 510))
        values = save(texc, rng, A=rows[:, None] * M * columns) | {"b": rows * M.sum(axis=1)}
        found = texc.run(SOLVE + "d = logdet(A)\n", values)
        assert_allclose(found["x"] * columns, 1, rtol=1e-12)
        assert_allclose(found["d"], logdet(M) + np.log(rows * columns).sum(), atol=1e-10)


def test_a_repeated_constraint_is_singular(texc, rng):
    for _ in range(8):
        C = rng.standard_normal((20, 80))
        C[1] = C[0]
        A = sparse.bmat([[second_differences(80), C.T], [C, None]]).toarray()
        values = save(texc, rng, A=A) | {"b": np.arange(100.0)}
        assert "A is singular" in texc.refuse(SOLVE, values)


def test_passes_that_share_factors_on_two_threads(texc, rng):
    program = """n ~ 100; Matrix A(n, n) <Sparse>; Matrix B(n, n); Matrix X(n, n)
        for t = 1:n { X[:,t] = inv(A)*B[:,t] }
        y[t] = norm(inv(A)*B[:,t])\n"""
    A, B = general(rng, 200), rng.standard_normal((200, 200))
    found = texc.run(program, save(texc, rng, A=A) | {"B": B}, "--threads=2")
    assert_allclose(found["X"], np.linalg.solve(A, B), atol=1e-13)
    assert_allclose(found["y"], np.linalg.norm(found["X"], axis=0), rtol=1e-13)


def test_a_scaled_product_is_solved_factor_by_factor(texc, rng):
    program = """Matrix L(9, 9) <Sparse, LowerTriangular>; ColumnVector b(9); Scalar s
        x = inv(s*L*L')*b; d = logdet(L*L'/s)"""
    L, b = np.tril(scatter(rng, 9, 9), -1) + 2 * np.eye(9), rng.standard_normal(9)
    scipy.io.mmwrite(texc.folder / "L.mtx", sparse.coo_matrix(L))
    found = texc.run(program, {"L": "L.mtx", "b": b, "s": -3.0})
    assert_allclose(found["x"], np.linalg.solve(-3 * L @ L.T, b), rtol=1e-13)
    assert_allclose(found["d"], 9 * np.log(4 / 3), rtol=1e-14)
    assert "MatrixKind::Lower" in (code := texc(texc.write(program)).stdout)
    assert "MatrixKind::Symmetric" not in code


def test_log_det_has_the_sign(texc, rng):
    program = "Matrix A(9, 9) <Sparse>\nd = log(det(A))\n"
    A = general(rng, 9)
    for values in (A, -A):
        sign, size = np.linalg.slogdet(values)
        found = texc.run(program, save(texc, rng, A=values))["d"]
        assert_allclose(found, size if sign > 0 else np.nan, rtol=1e-13)


def test_loops_factor_only_what_changes(texc, rng):
    program = """Matrix A(17, 17) <Sparse, SPD>\nColumnVector x(17)\nScalar s
        let b = 2*x
        repeat 3 {
          repeat 2 { x = inv(A + s*eye(17))*b + inv(A + eye(17))*x }
          s = s + 1
        }
        d = logdet(eye(17) + A)\n"""
    steps = texc.explain(program)["steps"]
    assert [step["repetitions"] for step in steps if step["kernel"] == "sparse_factor"] == [1, 3]
    A, x = laplacian(rng, 17) + np.eye(17), rng.standard_normal(17)
    found = texc.run(program, save(texc, rng, A=A) | {"x": x, "s": 0.5})
    b = 2 * x
    for s in np.repeat([0.5, 1.5, 2.5], 2):
        x = np.linalg.solve(A + s * np.eye(17), b) + np.linalg.solve(A + np.eye(17), x)
    assert_allclose(found["x"], x, rtol=1e-11)
    assert_allclose(found["d"], logdet(A + np.eye(17)), rtol=1e-13)


def test_one_unknown_and_none(texc, rng):
    program = SOLVE + "d = logdet(A)\n"
    found = texc.run(program, save(texc, rng, A=np.array([[-4.0]])) | {"b": np.array([2.0])})
    assert (found["x"], found["d"]) == ([-0.5], np.log(4))
    found = texc.run(program, {"A": np.zeros((0, 0)), "b": np.zeros(0)})
    assert (found["x"].size, found["d"]) == (0, 0)


def test_errors_name_the_matrix_and_the_place(texc, rng):
    def complain(program, A):
        return texc.refuse(program, save(texc, rng, A=A) | {"b": np.ones(30)})

    L, nan = laplacian(rng, 30), np.eye(30, k=3)
    nan[0, 3] = np.nan
    assert "program.texc:4:5: error: A is singular" in complain(SOLVE, L)
    assert "A is singular" in complain(SOLVE, np.tril(L) * (np.arange(30) != 7))
    assert "A has an element that is NaN or infinite" in complain(SOLVE, L + nan)
    shifted = SOLVE.replace("inv(A)", "inv(2*A - eye(n))")
    assert "2*A - I is singular" in complain(shifted, (L + np.eye(30)) / 2)
    definite = SOLVE.replace("<Sparse>", "<Sparse, SPD>")
    assert "A is not positive definite" in complain(definite, L - 0.01 * np.eye(30))
    diagonal = SOLVE.replace("<Sparse>", "<Sparse, Diagonal>")
    assert "diag(A_diagonal) is singular" in complain(diagonal, np.diag(np.arange(30.0)))


def test_kronecker_products_are_sparse(texc, rng):
    A, B, C = scatter(rng, 5, 7), scatter(rng, 4, 6), scatter(rng, 3, 7)
    D, d = rng.standard_normal((2, 3)), rng.standard_normal(3)
    X = scatter(rng, 12, 10).reshape(3, 4, 10)
    program = """Matrix A(5, 7) <CSC>\nMatrix B(4, 6) <Sparse>\nMatrix C(3, 7) <COO>
        Tensor X(3, 4, 10) <Sparse>\nMatrix D(2, 3)\nColumnVector d(3)
        K0 = kron(A, B')
        K1 = 2*kron(diag(d), A, eye(2, 3))'
        K2 = kron(kron(A*A', eye(3)) - kron(eye(5), diag(d)) + eye(15), B)
        K3 = kron(A, D)
        K4 = khatri_rao(A, C)
        K5 = unfold(X, 2)
        K6 = abs(kron(A, B))*kron(C', B')\n"""
    expected = [
        np.kron(A, B.T),
        2 * np.kron(np.kron(np.diag(d), A), np.eye(2, 3)).T,
        np.kron(np.kron(A @ A.T, np.eye(3)) - np.kron(np.eye(5), np.diag(d)) + np.eye(15), B),
        np.kron(A, D),
        scipy.linalg.khatri_rao(A, C),
        X.transpose(1, 0, 2).reshape(4, 30, order="F"),
        np.abs(np.kron(A, B)) @ np.kron(C.T, B.T),
    ]
    assert texc.run(program, save(texc, rng, A=A, B=B, C=C, X=X) | {"D": D, "d": d}) == {}
    for number, values in enumerate(expected):
        found = read_sparse(texc.folder / "out" / f"K{number}.mtx", values.shape)
        assert_allclose(found, values, rtol=0, atol=1e-14, err_msg=f"K{number}")


def test_kronecker_sum_of_run_time_sizes(texc, rng):
    program = """n ~ 100\nm ~ 100\nMatrix S(n, n) <Sparse>\nMatrix T(m, m) <Sparse>
        ColumnVector x(n)\nColumnVector y(m)
        let K = kron(S, eye(m)) + kron(eye(n), T) + 9*kron(eye(n), eye(m))
        s = kron(x, y)'*inv(K)*kron(x, y) + logdet(K)\n"""
    assert kernels(texc, program).count("sparse_factor") == 1
    S, T, x, y = general(rng, 6), general(rng, 11), rng.random(6), rng.random(11)
    found = texc.run(program, save(texc, rng, S=S, T=T) | {"x": x, "y": y})
    K = np.kron(S, np.eye(11)) + np.kron(np.eye(6), T) + 9 * np.eye(66)
    assert_allclose(found["s"], np.kron(x, y) @ inv(K) @ np.kron(x, y) + logdet(K), rtol=1e-13)


def test_latex(texc, rng):
    document = r"""% texc: Matrix A(12, 12) <Sparse, SPD>; ColumnVector b(12)
        % texc: ColumnVector x(12); Scalar s
        % texc: output K
        % texc: \otimes = kron
        \[ x = A^{-1} b \] \[ s = b^\top A^{-\top} b + \log \det A \] \[ K = A \otimes A \]"""
    A, b = laplacian(rng, 12) + np.eye(12), rng.standard_normal(12)
    found = texc.run(texc.write(document, "paper.tex"), save(texc, rng, A=A) | {"b": b})
    assert_allclose(found["x"], inv(A) @ b, rtol=1e-12)
    assert_allclose(found["s"], b @ inv(A) @ b + logdet(A), rtol=1e-13)
    assert_allclose(read_sparse(texc.folder / "out" / "K.mtx", (144, 144)), np.kron(A, A))


@pytest.mark.parametrize("properties", ["Sparse", "CSC, SPD", "Sparse, UpperTriangular"])
def test_check(texc, properties):
    program = SOLVE.replace("Sparse", properties).replace("100", "12") + "d = logdet(A)\n"
    assert "ok   x" in texc("check", texc.write(program)).stdout


def test_only_a_factorization_needs_the_library(texc, rng):
    (texc.folder / "lib").mkdir()
    (texc.folder / "include").symlink_to(texc.build / "include")
    shutil.copytree(texc.build / "bin", texc.folder / "bin", ignore=lambda *_: ["texc-opt"])
    for library in texc.build.glob("lib/libtexc_runtime.so*"):
        shutil.copy(library, texc.folder / "lib", follow_symlinks=False)
    texc.path = texc.folder / "bin" / "texc"
    assert "mumps" not in subprocess.check_output(["ldd", texc.path], text=True)

    A, b = laplacian(rng, 8) + np.eye(8), np.ones(8)
    found = texc.run(SOLVE, save(texc, rng, A=np.tril(A)) | {"b": b})
    assert_allclose(found["x"], np.linalg.solve(np.tril(A), b), rtol=1e-13)
    said = texc.refuse(SOLVE, save(texc, rng, A=A) | {"b": b})
    assert "A is sparse and needs texc's module for MUMPS" in said
    assert "libtexc_mumps.so' is missing; install MUMPS and build texc again" in said
