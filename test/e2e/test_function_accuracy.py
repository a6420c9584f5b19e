"""The functions on data that squaring, cancellation or a long sum would spoil."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from random_programs.rounding import norm
from sparse_files import read_sparse, write_sparse

TYPES = {"f64": np.float64, "f32": np.float32}
SCALES = {"f64": [1, 1e-170, 1e200], "f32": [1, 1e-25, 1e25]}
both_types = pytest.mark.parametrize("dtype", TYPES)


def run(texc, rng, program, dtype, sparse, **values):
    """Rounds the values to the type in place, and passes those named in `sparse` as files."""
    bound = {}
    for name, value in values.items():
        value[...] = value.astype(TYPES[dtype])
        bound[name] = value
        if name in sparse:
            write_sparse(texc.folder / f"{name}.tns", rng, value, value != 0)
            bound[name] = f"{name}.tns"
    return texc.run(program, bound, f"--dtype={dtype}")


def orthonormal(rng, rows, columns):
    return np.linalg.qr(rng.standard_normal((rows, columns)))[0]


def with_singular_values(rng, rows, columns, values):
    return orthonormal(rng, rows, len(values)) * values @ orthonormal(rng, columns, len(values)).T


def check_vectors(found, matrix, dtype):
    """Each vector must be within a small multiple of the error bound of an SVD."""
    vectors, values, _ = np.linalg.svd(matrix / np.abs(matrix).max(), full_matrices=False)
    for j, column in enumerate(found.T):
        gap = np.abs(np.delete(values, j) - values[j]).min()
        error = min(norm(column - vectors[:, j]), norm(column + vectors[:, j]))
        assert error < 40 * np.finfo(TYPES[dtype]).eps * values[0] / gap, j
        assert column[np.abs(column).argmax()] > 0


@both_types
def test_leading_vectors_are_as_accurate_as_an_svd(texc, rng, dtype):
    program = """
        Matrix W(13, 70); Matrix T(9000, 21); Matrix S(14, 50) <Sparse>; Matrix P(11, 11) <SPSD>
        Tensor X(6, 12, 9) <RowMajor>; Tensor Y(6, 12, 9) <Sparse>
        w = leading_vectors(W, 4); t = leading_vectors(T, 4); s = leading_vectors(S, 4)
        p = leading_vectors(P, 4)
        x = leading_vectors(unfold(X, 2), 4); y = leading_vectors(unfold(Y, 2), 4)"""
    smallest = 1e-9 if dtype == "f64" else 2e-4
    mild, graded = 0.7 ** np.arange(8), smallest ** (np.arange(8) / 3)
    offset = np.r_[1, smallest * mild[:7]]
    cases = [(graded, 1), (offset, 1), *((mild, scale) for scale in SCALES[dtype])]
    for values, scale in cases:
        sizes = {"W": (13, 70), "T": (9000, 21), "S": (14, 40), "X": (12, 54), "Y": (12, 54)}
        given = {name: scale * with_singular_values(rng, *sizes[name], values) for name in sizes}
        given["S"] = np.insert(given["S"], range(0, 40, 4), 0, axis=1)
        basis = orthonormal(rng, 11, 8)
        given["P"] = scale * (basis * values @ basis.T)
        given["P"] = (given["P"] + given["P"].T) / 2
        tensors = {name: given[name].reshape(12, 6, 9).swapaxes(0, 1) for name in "XY"}
        found = run(texc, rng, program, dtype, "SY", **(given | tensors))
        for name, matrix in given.items():
            check_vectors(found[name.lower()], matrix, dtype)


def test_leading_vectors_beyond_the_rank_are_orthonormal(texc, rng):
    program = """Matrix A(7, 20); Matrix S(7, 20) <Sparse>
        a = leading_vectors(A, 4); t = leading_vectors(A', 9); s = leading_vectors(S, 4)"""
    matrix = np.outer(rng.integers(1, 9, 7), rng.integers(0, 3, 20)).astype(float)
    for scale in (1, 0):
        found = run(texc, rng, program, "f64", "S", A=scale * matrix, S=scale * matrix)
        for vectors in found.values():
            assert_allclose(vectors.T @ vectors, np.eye(vectors.shape[1]), atol=1e-14)
        if scale:
            assert_allclose(found["s"][:, 0], matrix.sum(1) / norm(matrix.sum(1)), rtol=1e-14)


# For each: the declarations, the model, the shapes of its factors, and the model for `einsum`.
MODELS = {
    "cp": (
        "let M[i,j,k] = w[r]*A[i,r]*B[j,r]*C[k,r]",
        {"w": (3,), "A": (19, 3), "B": (11, 3), "C": (14, 3)},
        ["r,ir,jr,kr->ijk"],
    ),
    "tucker": (
        "let M[i,j,k] = G[r,s,t]*A[i,r]*B[j,s]*C[k,t]",
        {"G": (2, 4, 3), "A": (19, 2), "B": (11, 4), "C": (14, 3)},
        ["rst,ir,js,kt->ijk"],
    ),
    "train": (
        "let M[i,j,k] = A[i,r]*G[r,j,s]*C[k,s]",
        {"A": (19, 2), "G": (2, 11, 3), "C": (14, 3)},
        ["ir,rjs,ks->ijk"],
    ),
    "chain": (
        "let M = (V*G'*U')'",
        {"U": (31, 4), "G": (4, 3), "V": (23, 3)},
        ["ir,rs,js->ij"],
    ),
    "sum": (
        "let M = U*V' + u*v' + D",
        {"U": (31, 4), "V": (23, 4), "u": (31,), "v": (23,), "D": (31, 23)},
        ["ir,jr->ij", "i,j->ij", "ij->ij"],
    ),
}


def declare(name, shape, properties=""):
    kind = ["ColumnVector", "Matrix", "Tensor"][len(shape) - 1]
    return f"{kind} {name}({', '.join(map(str, shape))}) {properties}\n"


def split_terms(factors, subscripts):
    arrays = iter(factors.values())
    return [[next(arrays) for _ in text.split(",")] for text in subscripts]


def expand(factors, subscripts):
    terms = split_terms(factors, subscripts)
    return sum(np.einsum(text, *term) for text, term in zip(subscripts, terms, strict=True))


@pytest.mark.parametrize(
    ("kind", "dtype"), [*((kind, "f64") for kind in MODELS), ("cp", "f32"), ("chain", "f32")]
)
def test_fit_is_as_accurate_as_the_residual(texc, rng, kind, dtype):
    model, shapes, subscripts = MODELS[kind]
    shape = expand({name: np.ones(size) for name, size in shapes.items()}, subscripts).shape
    program = declare("X", shape, "<RowMajor>") + declare("S", shape, "<Sparse>")
    program += "".join(declare(*each) for each in shapes.items())
    program += f"{model}\nx = fit(X, M)\ns = fit(S, M)"
    eps = np.finfo(TYPES[dtype]).eps
    cases = [(noise, 1) for noise in (0, 1e3 * eps, eps**0.5, 2e-3, 0.05)]
    for noise, scale in cases + [(0.5, scale) for scale in SCALES[dtype]]:
        factors = {name: rng.standard_normal(size) for name, size in shapes.items()}
        for factor in factors.values():
            factor[len(factor) // 2 : -4] = 0
        for term in split_terms(factors, subscripts):
            term[0] *= scale
        exact = expand(factors, subscripts)
        tensor = exact * (1 + noise * rng.standard_normal(shape))
        found = run(texc, rng, program, dtype, "S", X=tensor, S=tensor, **factors)
        expected = 1 - norm(tensor - expand(factors, subscripts)) / norm(tensor)
        assert_allclose([found["x"], found["s"]], expected, rtol=0, atol=40 * eps)


def test_fit_sees_factors_that_cancel_or_are_out_of_scale(texc, rng):
    program = """m ~ 900; n ~ 700; r ~ 3
        Matrix X(m, n); Matrix S(m, n) <Sparse>; Matrix U(m, r); Matrix V(n, r)
        x = fit(X, U*V'); s = fit(S, U*V')"""
    left, right = rng.standard_normal((1100, 3)), rng.standard_normal((500, 3))
    tensor = rng.standard_normal((1100, 500)) * (rng.random((1100, 500)) < 0.01)
    units = np.array([1e-170, 1, 1e170])
    opposed = left[:, [0, 0, 1]] * [1e5, -1e5, 1], right[:, [0, 0, 1]]
    for (U, V), tolerance in [((left * units, right / units), 1e-14), (opposed, 1e-11)]:
        found = run(texc, rng, program, "f64", "S", X=tensor, S=tensor, U=U, V=V)
        expected = 1 - norm(tensor - U @ V.T) / norm(tensor)
        assert_allclose([found["x"], found["s"]], expected, rtol=tolerance)
    left[7, 1] = np.nan
    found = run(texc, rng, program, "f64", "S", X=tensor, S=tensor, U=left, V=right)
    assert np.isnan([found["x"], found["s"]]).all()


def test_the_fit_of_a_huge_sparse_tensor_forms_no_model(texc, rng):
    size = 200_000
    program = f"""Tensor X({size}, {size}, {size}) <Sparse>; Matrix A({size}, 2)
        let model[i,j,k] = A[i,r]*A[j,r]*A[k,r]
        f = fit(X, model)"""
    rows = np.r_[np.sort(rng.choice(size - 1, 5, replace=False)), size - 1]
    factor = np.zeros((size, 2))
    factor[rows] = rng.standard_normal((6, 2))
    model = np.einsum("ir,jr,kr->ijk", *[factor[rows]] * 3)
    block = model + 1e-11 * rng.standard_normal(model.shape)
    entries = np.column_stack([rows[np.argwhere(block)] + 1, block.ravel()])
    np.savetxt(texc.folder / "x.tns", entries, ["%d"] * 3 + ["%.17g"])
    found = texc.run(program, {"X": "x.tns", "A": factor})
    assert_allclose(1 - found["f"], norm(block - model) / norm(block), rtol=1e-3)


@both_types
def test_norms_neither_overflow_nor_underflow(texc, rng, dtype):
    program = """
        Matrix A(37, 7); Matrix R(1100, 7) <RowMajor>; Matrix S(37, 7) <CSR>; Matrix B(3, 37)
        Matrix C(4, 7); Tensor T(5, 7, 3); Tensor Y(5, 7, 3) <Sparse>
        a = column_norms(A); r = column_norms(R); s = column_norms(S); u = column_norms(S')
        p = column_norms(B*A); k = column_norms(khatri_rao(C, A))
        t = column_norms(unfold(T, 2)'); y = column_norms(unfold(Y, 2)')
        nt = norm(T); ny = norm(Y); ns = norm(S); nsum = norm(2*S - S); nproduct = norm(B*S)"""
    _, small, large = SCALES[dtype]
    for units in ([small, 1, large, 0, small, 1, 1], [small] * 7):
        shapes = {"A": (37, 7), "R": (1100, 7), "S": (37, 7), "T": (5, 3, 7), "Y": (5, 3, 7)}
        v = {name: rng.standard_normal(shape) * units for name, shape in shapes.items()}
        v |= {name: v[name].swapaxes(1, 2) for name in "TY"}
        v |= {"B": rng.standard_normal((3, 37)), "C": rng.standard_normal((4, 7))}
        v["S"][rng.random((37, 7)) < 0.6] = 0
        found = run(texc, rng, program, dtype, "SY", **v)
        expected = {name.lower(): norm(v[name], 0) for name in "ARS"}
        expected |= {name.lower(): norm(norm(v[name], 2), 0) for name in "TY"}
        expected |= {f"n{name.lower()}": norm(v[name]) for name in "TYS"}
        expected |= {"u": norm(v["S"], 1), "p": norm(v["B"] @ v["A"], 0)}
        expected |= {"k": norm(v["C"], 0) * norm(v["A"], 0), "nsum": norm(v["S"])}
        expected |= {"nproduct": norm(v["B"] @ v["S"])}
        for name, value in expected.items():
            assert_allclose(found[name], value, rtol=50 * np.finfo(TYPES[dtype]).eps, err_msg=name)


@both_types
def test_nan_and_infinity_propagate_as_in_numpy(texc, rng, dtype):
    program = """Matrix A(3, 4); Matrix S(3, 4) <Sparse>; Matrix B(3, 4); Scalar c; Scalar d
        a = column_norms(A); s = column_norms(S); n = norm(S)
        most = max(A, B); least = min(A, B); bounded = max(B, c); clipped = min(0, A)
        left = max(c, d); right = max(d, c); low = min(d, c)"""
    A = np.array([[np.nan, np.inf, np.inf, 3], [1, 1, np.nan, 4], [2, -np.inf, 0, 0]])
    B = A[::-1, ::-1].copy()
    found = run(texc, rng, program, dtype, "S", A=A, S=A, B=B, c=np.array(np.nan), d=np.array(1.0))
    expected = {"a": np.linalg.norm(A, axis=0), "s": np.linalg.norm(A, axis=0)}
    expected |= {"most": np.maximum(A, B), "least": np.minimum(A, B), "clipped": np.minimum(0, A)}
    for name, value in found.items():
        assert_array_equal(value, expected.get(name, np.nan), err_msg=name)


# Equal terms are the worst case: every rounding goes the same way.
TERM = np.float32(0.1)
LENGTH = 200_000


def write_long(texc, name, places):
    entries = np.column_stack([places + 1, np.full(len(places), TERM)])
    np.savetxt(texc.folder / name, entries, ["%d"] * places.shape[1] + ["%.9g"])
    return name


@pytest.mark.parametrize("form", ["CSR", "CSC", "COO", "CSF", "ModeSpecific", "FCOO", "HiCOO"])
def test_long_sparse_sums_in_f32(texc, form):
    program = f"""n = {LENGTH}; r ~ 5
        Matrix A(2, n) <{form}>; Matrix T(n, 2) <{form}>; ColumnVector x(n)
        Matrix B(n, 3) <RowMajor>; Matrix C(n, r) <RowMajor>
        gathered = A*x; scattered = T'*x; rows = A*B; columns = T'*B; strips = A*C
        total = A[i,j]*x[j]; product = A*T; wide = A'*(A*x)/n"""
    places = np.argwhere(np.ones((2, LENGTH)))
    values = {"A": write_long(texc, "a.tns", places), "x": np.ones(LENGTH)}
    values |= {"T": write_long(texc, "t.tns", places[:, ::-1])}
    values |= {"B": np.ones((LENGTH, 3)), "C": np.ones((LENGTH, 5))}
    found = texc.run(program, values, "--dtype=f32")
    found["total"] /= 2
    found["wide"] *= LENGTH / (2 * TERM)
    found["product"] = read_sparse(texc.folder / "out" / "product.mtx", (2, 2)) / TERM
    for name, value in found.items():
        assert_allclose(value, LENGTH * float(TERM), rtol=5e-6, err_msg=name)


@pytest.mark.parametrize("form", ["COO", "CSF", "ModeSpecific", "FCOO", "HiCOO"])
def test_long_sums_over_a_sparse_tensor_in_f32(texc, form):
    program = f"""n = {LENGTH // 2}
        Tensor X(2, n, 2) <{form}>; Matrix B(n, 8); Matrix C(2, 8); ColumnVector x(n)
        first[i,r] = X[i,j,k]*B[j,r]*C[k,r]; last[k,r] = X[i,j,k]*B[j,r]*C[i,r]
        slices[i] = X[i,j,k]; fibers[i,k] = 2*X[i,j,k]*x[j]"""
    values = {"X": write_long(texc, "x.tns", np.argwhere(np.ones((2, LENGTH // 2, 2))))}
    values |= {"B": np.ones((LENGTH // 2, 8)), "C": np.ones((2, 8)), "x": np.ones(LENGTH // 2)}
    found = texc.run(program, values, "--dtype=f32")
    found["fibers"] = read_sparse(texc.folder / "out" / "fibers.mtx", (2, 2))
    for name, value in found.items():
        assert_allclose(value, LENGTH * float(TERM), rtol=5e-6, err_msg=name)


def test_long_sums_in_dense_loops_in_f32(texc):
    program = """Tensor X(3, 2000, 300); Tensor Y(3, 2000, 300); ColumnVector x(2000000)
        slices[i] = X[i,j,k]*Y[i,j,k]; total = X[i,j,k]*Y[i,j,k]/3; long = 0.3*x[i]"""
    ones = np.ones((3, 2000, 300), np.float32)
    values = {"X": TERM * ones, "Y": ones, "x": np.full(2_000_000, TERM)}
    for name, value in texc.run(program, values, "--dtype=f32", "--strategy=loops").items():
        assert_allclose(value, 600_000 * float(TERM), rtol=5e-6, err_msg=name)


@pytest.mark.parametrize(
    ("method", "dtype", "sparse"),
    [("cp", "f64", True), ("cp", "f32", False), ("tucker", "f64", False), ("tucker", "f32", True)],
)
def test_decompositions_of_very_small_and_large_data(texc, rng, method, dtype, sparse):
    planted = [orthonormal(rng, extent, 2) for extent in (9, 6, 7)]
    tensor = np.einsum("r,ir,jr,kr->ijk", [3, 1], *planted)
    eps = np.finfo(TYPES[dtype]).eps
    (texc.folder / "start").mkdir()
    for scale in SCALES[dtype]:
        file = texc.folder / ("x.tns" if sparse else "x.npy")
        if sparse:
            write_sparse(file, rng, scale * tensor, tensor != 0)
        else:
            np.save(file, scale * tensor)
        for mode, factor in enumerate(planted):
            start = scale * (factor + 0.01 * rng.standard_normal(factor.shape))
            np.save(texc.folder / "start" / f"factor{mode}.npy", start)
        for options in ([], ["--init=start"]):
            options += ["--rank=2", f"--dtype={dtype}", "--iterations=30", "--tolerance=0"]
            report = json.loads(texc(method, file, *options, "--json", "-o", "model").stdout)
            assert abs(report["fit"] - 1) < 30 * eps
            middle = np.load(
                texc.folder / "model" / f"{'weights' if method == 'cp' else 'core'}.npy"
            )
            factors = [np.load(texc.folder / "model" / f"factor{mode}.npy") for mode in range(3)]
            subscripts = "r,ir,jr,kr->ijk" if method == "cp" else "rst,ir,js,kt->ijk"
            model = np.einsum(subscripts, middle.astype(float) / scale, *factors)
            assert_allclose(model, tensor, atol=30 * eps)


def test_a_decomposition_refuses_what_its_type_cannot_hold(texc):
    np.save(texc.folder / "x.npy", np.full((4, 3, 2), 1e-170))
    assert "too small for f32" in texc("cp", "x.npy", "--rank=1", "--dtype=f32", status=1).stderr
    np.save(texc.folder / "x.npy", np.full((4, 3, 2), 1e308))
    assert "weights would overflow" in texc("cp", "x.npy", "--rank=1", "-o", "m", status=1).stderr
