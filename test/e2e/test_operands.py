"""How `texc run` reads, checks and writes operands."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

DOUBLE = "m ~ 10\nn ~ 10\nMatrix A(m, n)\nB = 2*A\n"
TENSOR = "a ~ 9\nb ~ 9\nc ~ 9\nTensor T(a, b, c)\nU[i,j,k] = 2*T[i,j,k]\n"


def apply(properties, shape="n, n"):
    return f"n ~ 50\nMatrix A({shape}) <{properties}>\nColumnVector x(n)\ny = A*x\n"


@pytest.mark.parametrize(
    "dtype", ["?", "i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">u8", "<f2", ">f2", ">f4", ">f8"]
)
def test_element_types(texc, rng, dtype):
    A = rng.uniform(0 if "u" in dtype else -100, 100, (3, 5)).astype(dtype)
    A[1, 2] = 0
    assert_array_equal(texc.run(DOUBLE, {"A": A})["B"], 2 * A.astype(float))


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_header_versions(texc, rng, version):
    A = rng.standard_normal((3, 5))
    with open(texc.folder / "A.npy", "wb") as file:
        np.lib.format.write_array(file, A, version)
    assert_array_equal(texc.run(DOUBLE, {"A": "A.npy"})["B"], 2 * A)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("options", [[], ["--layout=row", "--dtype=f32"]])
def test_orders_and_layouts(texc, rng, order, options):
    T = np.asarray(rng.standard_normal((37, 3, 70)), order=order)
    U = texc.run(TENSOR, {"T": T}, *options)["U"]
    assert U.dtype == (np.float32 if options else np.float64)
    assert_array_equal(U, 2 * T.astype(U.dtype))


def test_empty_operand(texc):
    assert texc.run(DOUBLE, {"A": np.zeros((0, 4))})["B"].shape == (0, 4)


@pytest.mark.parametrize("shape", [(4,), (4, 1), (1, 4)])
def test_vectors_and_scalars(texc, rng, shape):
    program = "n ~ 9\nRowVector r(n)\nScalar a\nScalar b\nv = a*r\ns = b*r*r'\n"
    r = rng.standard_normal(4)
    result = texc.run(program, {"r": r.reshape(shape), "a": -1.5e-3, "b": np.array([[3]])})
    assert_allclose(result["v"], -1.5e-3 * r, strict=True)
    assert_allclose(result["s"], np.array(3 * r @ r), strict=True)


def test_diagonal_whole_or_compact(texc, rng):
    d, x = rng.standard_normal((2, 5))
    for A in [d, np.diag(d), d.reshape(5, 1)]:
        assert_allclose(texc.run(apply("Diagonal"), {"A": A, "x": x})["y"], d * x)


def test_rectangular_diagonal_whole_or_compact(texc, rng):
    d, x = rng.standard_normal(3), rng.standard_normal(5)
    for A in [d, np.eye(3, 5) * d[:, None]]:
        assert_allclose(texc.run(apply("Diagonal", "3, n"), {"A": A, "x": x})["y"], d * x[:3])


@pytest.mark.parametrize("n", [4, 7])
def test_bands_whole_or_compact(texc, rng, n):
    A = np.triu(np.tril(rng.standard_normal((n, n)), 1), -2)
    x = rng.standard_normal(n)
    bands = np.full((4, n), np.nan)
    for i, j in zip(*A.nonzero(), strict=True):
        bands[1 + i - j, j] = A[i, j]
    # A square array is always the whole matrix.
    for given in [A] if n == 4 else [A, bands]:
        assert_allclose(texc.run(apply("Banded(2, 1)"), {"A": given, "x": x})["y"], A @ x)


@pytest.mark.parametrize(
    ("properties", "element", "value", "message"),
    [
        ("LowerTriangular", (1, 3), 0.5, "lower triangular, but A[1, 3] is 0.5"),
        ("UpperTriangular", (2, 0), np.nan, "upper triangular, but A[2, 0] is nan"),
        ("Diagonal", (0, 1), 1e-9, "diagonal, but A[0, 1] is 1e-09"),
        ("Tridiagonal", (3, 1), 2, "tridiagonal, but A[3, 1] is 2"),
        ("Hessenberg", (2, 0), 2, "Hessenberg, but A[2, 0] is 2"),
        ("Symmetric", (2, 1), 1e-5, "symmetric, but A[2, 1] is 1e-05 and A[1, 2] is 0"),
        ("SPD", (2, 2), -1, "positive definite, but A[2, 2] is -1"),
        ("LowerTriangular, UnitDiagonal", (1, 1), 2, "to have a unit diagonal, but A[1, 1] is 2"),
        ("Permutation", (0, 2), 1, "a permutation, but row 0 has 2 ones"),
        ("Orthogonal", (1, 1), 1.001, "to have orthonormal columns, but column 1 is not"),
    ],
)
def test_false_property(texc, properties, element, value, message):
    A = np.eye(4)
    A[element] = value
    error = texc.refuse(apply(properties), {"A": A, "x": np.ones(4)})
    assert f"program.texc:2:8: error: A is declared {message}" in error


def test_rounding_is_no_violation(texc, rng):
    Q = np.linalg.qr(rng.standard_normal((30, 30)))[0]
    A = np.linalg.inv(Q * np.logspace(0, 6, 30) @ Q.T)
    assert (A != A.T).any()
    x = rng.standard_normal(30)
    assert_allclose(texc.run(apply("SPD"), {"A": A, "x": x})["y"], A @ x, atol=1e-9)


def test_unchecked(texc):
    values = {"A": np.ones((3, 3)), "x": np.ones(3)}
    assert_array_equal(texc.run(apply("Diagonal"), values, "--unchecked")["y"], np.ones(3))


@pytest.mark.parametrize(
    ("A", "message"),
    [
        (np.eye(3), "x must be a vector of n, but 'input1.npy' is a vector of 4; n is 3 in A"),
        (np.ones((4, 4, 2)), "A must be n x n, but 'input0.npy' is 4 x 4 x 2"),
        (2.5, "A must be n x n, but '2.5' is a scalar"),
        (np.eye(4, dtype=complex), "it holds complex numbers"),
        (np.zeros(4, "f8,i4"), "it holds records"),
        (np.array(["a"]), "its elements are of type '<U1'"),
        ("missing.npy", "is neither a number nor a readable file"),
        ("program.texc", "it is not a .npy file"),
        (".", "it is a folder"),
    ],
)
def test_wrong_value(texc, A, message):
    assert message in texc.refuse(apply(""), {"A": A, "x": np.ones(4)})


def test_failure_names_the_expression_and_keeps_the_outputs(texc):
    program = "Matrix X(64, 16) <FullRank>\nColumnVector y(64)\nz = 2*y\nb = inv(X'*X)*X'*y\n"
    before = texc.run(program, {"X": np.eye(64, 16), "y": np.ones(64)})
    error = texc.refuse(program, {"X": np.ones((64, 16)), "y": np.zeros(64)}, "-o", "out")
    assert "program.texc:4:" in error
    assert "error: X does not have full rank" in error
    assert sorted(path.name for path in (texc.folder / "out").iterdir()) == ["b.npy", "z.npy"]
    assert_array_equal(np.load(texc.folder / "out" / "z.npy"), before["z"])


def test_outputs_appear_together_or_not_at_all(texc):
    (texc.folder / "out" / "b.npy").mkdir(parents=True)
    error = texc.refuse("Scalar x\na = 2*x\nb = 3*x\n", {"x": 1}, "-o", "out")
    assert "cannot write 'out/b.npy'" in error
    assert [path.name for path in (texc.folder / "out").iterdir()] == ["b.npy"]


def test_size_option_outranks_the_data(texc):
    program = "n ~ 5\nMatrix A(n, n)\nColumnVector x(n)\ny = A*x\n"
    (binding,) = texc.bind({"x": np.ones(10)})
    assert texc.explain(program, binding)["flops"] == 2 * 10**2
    assert texc.explain(program, binding, "--size=n=30")["flops"] == 2 * 30**2
