"""Declared properties on badly scaled data: faults are found, and rounding errors are none."""

import numpy as np
import pytest
import scipy.io
import scipy.linalg
import scipy.sparse

N = 12


@pytest.fixture(params=[np.float32, np.float64])
def real(request):
    return request.param


@pytest.fixture(params=["dense", "sparse"])
def judge(request, texc, real):
    """Gives a matrix to a program that declares properties for it, and returns the diagnostic."""

    def give(properties, matrix, status):
        matrix = matrix.astype(real)
        if request.param == "sparse":
            entries = scipy.sparse.coo_array(matrix.astype(float))
            scipy.io.mmwrite(texc.folder / "A.mtx", entries, symmetry="general")
            properties, value = properties + ", Sparse", "A=A.mtx"
        else:
            (value,) = texc.bind({"A": matrix})
        program = texc.write(f"Matrix A{matrix.shape} <{properties}>\nB = 2*A\n")
        dtype = "--dtype=f32" if real is np.float32 else "--dtype=f64"
        return texc(program, value, dtype, "--emit=mlir", status=status).stderr

    return give


FAULTS = [
    ("Diagonal", (2, 1), 0.9, "diagonal"),
    ("LowerTriangular", (1, 2), 0.9, "lower triangular"),
    ("UpperTriangular", (2, 1), 0.9, "upper triangular"),
    ("Tridiagonal", (1, 3), 0.9, "tridiagonal"),
    ("Banded(2, 1)", (1, 3), 0.9, "banded"),
    ("Hessenberg", (3, 1), 0.9, "Hessenberg"),
    ("Symmetric", (2, 1), 0.9, "symmetric"),
    ("SPD", (1, 2), 0.9, "symmetric"),
    ("SPSD", (1, 1), -0.5, "positive semidefinite"),
]


@pytest.mark.parametrize(("properties", "element", "value", "message"), FAULTS)
def test_a_large_element_hides_no_fault(judge, real, properties, element, value, message):
    large = 1e10 if real is np.float32 else 1e24
    for outliers in [[0], [2], [3], [0, 3]]:
        A = np.eye(4)
        A[outliers, outliers] = large
        A[element] = value
        for scale in [1, 1 / large]:
            assert f"A is declared {message}, but A[" in judge(properties, scale * A, 1)


@pytest.mark.parametrize("properties", ["Diagonal", "LowerTriangular", "Symmetric"])
def test_a_full_matrix_with_outliers(judge, rng, real, properties):
    for count in [1, N // 2]:
        A = rng.standard_normal((N, N)) + np.diag(np.arange(N) < count) * 1e3 / np.finfo(real).eps
        assert "A is declared" in judge(properties, A, 1)


def test_many_small_elements_are_no_noise(judge, real):
    A = np.full((400, 400), np.sqrt(np.finfo(real).eps) / 2)
    np.fill_diagonal(A, 1)
    A[0, 0] = 1 / np.finfo(real).eps
    assert "A is declared diagonal" in judge("Diagonal", A, 1)


def test_scaling_hides_no_fault(judge, real):
    big = 1 / np.finfo(real).eps
    L = np.array([[1, 0, 0], [big, 1, 0.5], [0, big, 1]])
    assert "lower triangular, but A[1, 2] is 0.5" in judge("LowerTriangular", L, 1)
    scales = np.array([1, 1, 1 / big])
    A = scales[:, None] * np.array([[4, 1, 1], [1, 3, 1], [-1, -1, 5]]) * scales
    for properties in ["Symmetric", "SPD"]:
        assert "A is declared symmetric" in judge(properties, A, 1)


def test_a_large_neighbour_hides_no_asymmetry(judge, real):
    scales = np.array([1, 1, 1 / np.finfo(real).eps])
    A = scales[:, None] * np.array([[1, 0.5, 0.1], [-0.5, 1, 0.1], [0.1, 0.1, 1]]) * scales
    for properties in ["Symmetric", "SPD"]:
        assert "A is declared symmetric, but A[" in judge(properties, A, 1)


def test_noise_in_the_zero_block_of_a_saddle_point_matrix(judge, rng, real):
    B = rng.standard_normal((3, N))
    noise = np.finfo(real).eps * rng.standard_normal((3, 3))
    assert judge("Symmetric", np.block([[np.eye(N), B.T], [B, noise]]), 0) == ""


@pytest.mark.parametrize("element", [(0, 2), (2, 0)])
def test_a_nan_on_one_side(texc, element):
    A = 2 * np.eye(3)
    A[element] = np.nan
    program = texc.write("Matrix A(3, 3) <Symmetric>\nB = 2*A\n")
    assert "A is declared symmetric" in texc("run", program, *texc.bind({"A": A}), status=1).stderr


def test_faults_of_ones(judge):
    L = np.array([[1, 0, 0], [1e20, 1.5, 0], [0, 0, 1]])
    assert "unit diagonal, but A[1, 1] is 1.5" in judge("LowerTriangular, UnitDiagonal", L, 1)
    assert "a permutation, but A[0, 0] is 0.5" in judge("Permutation", np.diag([0.5, 1e20]), 1)
    assert "orthonormal" in judge("Orthogonal", np.diag([1, 1e-20, 1]), 1)


def test_a_small_block_beside_a_large_one(judge, rng):
    large = rng.standard_normal((N, N))
    A = scipy.linalg.block_diag(1e20 * (large + large.T), [[1, 0.9], [0.1, 1]])
    assert "A is declared symmetric" in judge("Symmetric", A, 1)


def test_computed_matrices_pass(judge, rng, real):
    single = real is np.float32
    Q = np.linalg.qr(rng.standard_normal((N, N)).astype(real))[0]
    d = np.logspace(0, 2 if single else 6, N, dtype=real)
    scales = np.logspace(0, 6 if single else 14, N)
    S = Q * d @ Q.T
    tall = rng.standard_normal((2 * N, N)).astype(real)
    L = np.tril(tall[:N]) + 2 * np.eye(N, dtype=real)
    # The first unit vector is in the span, so its row of the projector is nothing but noise.
    basis = np.linalg.qr(np.column_stack([tall[:N, :2], np.eye(N, 1, dtype=real)]))[0]
    projector = np.eye(N, dtype=real) - basis @ basis.T
    for properties, A in [
        ("Diagonal", Q.T @ S @ Q),
        ("Diagonal", scales[:, None] * (Q.T @ Q) * scales),
        ("UpperTriangular", np.linalg.qr(tall, "complete")[0].T @ tall),
        ("LowerTriangular", np.linalg.inv(L)),
        ("LowerTriangular, UnitDiagonal", Q.T @ (Q @ (L / L.diagonal()))),
        ("Tridiagonal", scipy.linalg.hessenberg(S)),
        ("SPD", S),
        ("SPD", scales[:, None] * np.linalg.inv(Q * np.sqrt(d) @ Q.T) * scales),
        ("SPSD", projector),
        ("SPSD", Q.T @ (Q @ projector)),
        ("Permutation", Q.T @ Q[:, rng.permutation(N)]),
        ("Orthogonal", Q),
    ]:
        assert judge(properties, A, 0) == ""
