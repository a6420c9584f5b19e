"""Layouts, types and owners of memory. Each call is made twice: the second takes a shortcut."""

import pickle
import tracemalloc

import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import texc

PRODUCT = texc.compile("C = A*B")
UPDATE = texc.compile("X = X + A*X\nY = X'")


def shift(array):
    """A copy whose address is no multiple of the size of an element."""
    copy = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def freeze(array):
    array = array.copy()
    array.flags.writeable = False
    return array


class Foreign:
    """An array of another library, which shows itself only through DLPack."""

    def __init__(self, array, device=(1, 0)):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = lambda: device


LAYOUTS = {
    "C": np.ascontiguousarray,
    "F": np.asfortranarray,
    "gaps": lambda a: np.repeat(np.repeat(a, 2, 0), 3, 1)[::2, ::3],
    "block of F": lambda a: np.asfortranarray(np.pad(a, 1))[1:-1, 1:-1],
    "reversed": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "swapped bytes": lambda a: a.astype(">f8"),
    "unaligned": shift,
    "field": lambda a: np.rec.fromarrays([a.astype("f4"), a])["f1"],
    "masked, but nowhere": np.ma.masked_invalid,
}
READ_ONLY = {
    "read-only": freeze,
    "list": np.ndarray.tolist,
    "DLPack": lambda a: Foreign(a.T.copy().T),
}


@pytest.mark.parametrize("arrange", (LAYOUTS | READ_ONLY).values(), ids=LAYOUTS | READ_ONLY)
@pytest.mark.parametrize("shape", [(3, 5, 4), (4, 4, 4)])
def test_every_layout_is_read_rightly(rng, arrange, shape):
    m, k, n = shape
    for _ in range(2):
        A, B = rng.random((m, k)), rng.random((k, n))
        assert_allclose(PRODUCT(A=arrange(A), B=B), A @ B)
        assert_allclose(PRODUCT(B=arrange(B), A=arrange(A)), A @ B)


@pytest.mark.parametrize("arrange", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_is_written_rightly(rng, arrange):
    for _ in range(2):
        A, B, out = rng.random((4, 5)), rng.random((5, 4)), arrange(np.zeros((4, 4)))
        assert PRODUCT(A=A, B=B, out=out) is out
        assert_allclose(out, A @ B)


def test_broadcast_transposed_and_empty_tensors(rng):
    f = texc.compile("y[i] = T[i,j,k]*x[k]*x[k] + 1")
    x = rng.random(5)
    for T in [
        np.broadcast_to(rng.random((3, 1, 5)), (3, 4, 5)),
        rng.random((4, 3, 5)).transpose(1, 0, 2),
        rng.random((3, 1, 5)),
        np.zeros((3, 0, 5)),
        np.zeros((0, 4, 5)),
    ] * 2:
        assert_allclose(f(T=T, x=x), T.sum(1) @ x**2 + 1)


@pytest.mark.parametrize("order", "CF")
def test_contiguous_arrays_are_not_copied(rng, order):
    A, B = np.array(rng.random((300, 200)), order=order), rng.random((200, 400))
    out = np.empty((300, 400), order=order)
    tracemalloc.start()
    for given in (A, A, Foreign(A)):
        PRODUCT(A=given, B=B, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < A.nbytes / 4
    assert_allclose(out, A @ B)


def test_results_follow_the_order_of_the_inputs_and_own_their_memory(rng):
    A = rng.random((600, 600))
    results = [PRODUCT(A=B, B=B) for B in (A, A, A.T, A.T)]
    assert [C.flags.c_contiguous for C in results] == [True, True, False, False]
    assert all(C.flags.owndata and C.ctypes.data % 64 == 0 for C in results)
    del results[0]
    # This takes the memory that has just been freed, and no other.
    assert_allclose(PRODUCT(A=A, B=2 * A), 2 * results[0])
    assert_allclose(results[2].T, results[0])
    results[0].resize(10, refcheck=False)
    assert_allclose(results[0], (A @ A)[0, :10])


@pytest.mark.parametrize(
    ("a", "x", "dtype"),
    [
        (2, np.array([1, 2]), np.float64),
        (True, np.array([True, True]), np.float64),
        (2.5, np.array([1, 2], "f4"), np.float32),
        (2**70, np.array([1, 2], "f4"), np.float32),
        (np.float32(2), np.array([1, 2], "i2"), np.float32),
        (np.float32(2), np.array([1, 2], "i4"), np.float64),
        (np.float64(2), np.array([1, 2], "f4"), np.float64),
        (np.int64(2), np.array([1, 2], "f4"), np.float64),
        (np.array(2.0), np.array([1, 2**40], "u8"), np.float64),
        (2, np.array([1, 2], "f2"), np.float32),
    ],
)
def test_types_are_promoted_as_in_numpy(a, x, dtype):
    f = texc.compile("y = a*x")
    for _ in range(2):
        assert f(a=a, x=x).dtype == dtype
        assert_array_equal(f(a=a, x=x), float(a) * x.astype(float))


@pytest.mark.parametrize(
    ("A", "message"),
    [
        (np.eye(2) * 1j, "A is complex"),
        (np.eye(2, dtype=np.longdouble), "real numbers of up to 64 bits"),
        (np.array([["1", "2"]] * 2), "A is of type <U1"),
        (None, "A is of type object"),
        ([[1, 2], [3]], "A cannot be read as an array"),
        (np.ma.masked_equal(np.eye(2), 0), "A has masked elements"),
        (Foreign(np.eye(2), device=(2, 0)), "not in the CPU's memory"),
    ],
)
def test_what_would_be_misread_is_refused(A, message):
    with pytest.raises(texc.Error, match=message):
        PRODUCT(A=A, B=np.eye(2))


def test_an_updated_operand_changes_only_if_asked(rng):
    for order in "CCFF":
        A, X = rng.random((4, 4)), np.array(rng.random((4, 3)), order=order)
        before = X.copy()
        assert_allclose(UPDATE(A=A, X=X).X, before + A @ before)
        assert_array_equal(X, before)
        results = UPDATE(A=A, X=X, out=(X, None))
        assert results.X is X
        assert_allclose(X, before + A @ before)
        assert_allclose(results.Y, X.T)
        Y = np.zeros((3, 4), "f4")
        assert UPDATE(A=A, X=before, out={"Y": Y}).Y is Y
        assert_allclose(Y, X.T, rtol=1e-6)


def test_out_may_overlap_the_inputs(rng):
    for _ in range(2):
        A, B = rng.random((2, 40, 40))
        expected = A @ B
        PRODUCT(A=A, B=B, out=np.empty((40, 40)))
        assert_allclose(PRODUCT(A=A, B=B, out=A), expected)
        memory = rng.random(2000)
        A, out = memory[:1600].reshape(40, 40), memory[400:].reshape(40, 40)
        expected = A @ B
        assert_allclose(PRODUCT(A=A, B=B, out=out), expected)
        expected = B + B @ B
        assert_allclose(UPDATE(A=B, X=B, out=(B, None)).X, expected)
        x, y = np.zeros(3), np.ones(3)
        texc.compile("x = x + 1\ny = y + x")(x=x, y=y, out=(y, x))
        assert (x[0], y[0]) == (2, 1)


def test_one_array_for_two_inputs_is_not_remembered_as_such(rng):
    f = texc.compile("C = A*B'")
    A, B = rng.random((2, 3, 3))
    assert_allclose(f(A=A, B=A), A @ A.T)
    assert_allclose(f(A=A, B=B), A @ B.T)


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ((np.zeros((2, 3)), None), r"X has the shape \(2, 2\), but its array has \(2, 3\)"),
        ((np.zeros((2, 2), int), None), "its array is of type int64"),
        ((freeze(np.zeros((2, 2))), None), "is read-only"),
        (([[0, 0], [0, 0]], None), "must be an array, not list"),
        ((np.zeros((2, 2)),) * 2, "the arrays for X and Y overlap"),
        (np.zeros((2, 2)), "a tuple with an array or None for each of X, Y"),
        ({"Z": np.zeros((2, 2))}, "out has 'Z', but the outputs are X, Y"),
    ],
)
def test_an_unfit_out_is_refused(out, message):
    UPDATE(A=np.eye(2), X=np.eye(2), out=(np.zeros((2, 2)), np.zeros((2, 2))))
    with pytest.raises(texc.Error, match=message):
        UPDATE(A=np.eye(2), X=np.eye(2), out=out)


def widen(matrix):
    matrix = scipy.sparse.csr_array(matrix)
    matrix.indices, matrix.indptr = matrix.indices.astype("i8"), matrix.indptr.astype("i8")
    return matrix


def scramble(matrix):
    """Unsorted, and with each entry in two halves."""
    coo = scipy.sparse.coo_array(matrix)
    order = np.argsort(np.tile(coo.row[::-1], 2), kind="stable")
    data, columns = (np.tile(each[::-1], 2)[order] for each in (coo.data / 2, coo.col))
    return scipy.sparse.csr_array((data, columns, 2 * coo.tocsr().indptr), coo.shape)


FORMATS = [
    getattr(scipy.sparse, f"{kind}_array")
    for kind in ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"]
]


@pytest.mark.parametrize("store", [*FORMATS, scipy.sparse.csr_matrix, widen, scramble])
def test_sparse_arrays_of_every_format(rng, store):
    f = texc.compile("y = A*x\nG = A'*A")
    for _ in range(2):
        dense, x = rng.integers(1, 9, (7, 5)) * (rng.random((7, 5)) < 0.4), rng.random(5)
        A = store(dense)
        stored = pickle.dumps(A)
        y, G = f(A=A, x=x)
        assert pickle.dumps(A) == stored
        assert_allclose(y, dense @ x)
        assert type(G) is scipy.sparse.csr_array
        assert_allclose(G.toarray(), dense.T @ dense)


def test_sparse_values_may_change_between_calls_unless_prepared(rng):
    f = texc.compile("y = A*x")
    A, x = scipy.sparse.random_array((30, 20), density=0.2, format="csr", rng=rng), rng.random(20)
    prepared, first = pickle.loads(pickle.dumps(texc.prepare(A))), A @ x
    for _ in range(3):
        A.data *= 2
        assert_allclose(f(A=A, x=x), A @ x)
        assert_allclose(f(A=prepared, x=x), first)
    assert_allclose(f(A=texc.prepare(A.astype("f4")), x=x), A @ x, rtol=1e-6)


def test_sparse_tensors_solves_and_updates(rng):
    dense = rng.random((4, 5, 6)) * (rng.random((4, 5, 6)) < 0.3)
    U = rng.random((6, 3))
    Y = texc.compile("Y[i,j,r] = T[i,j,k]*U[k,r]")(T=scipy.sparse.coo_array(dense), U=U)
    assert_allclose(Y.toarray(), dense @ U)
    n = 100_000
    L = scipy.sparse.diags_array([-1.0, 3, -1], offsets=[-1, 0, 1], shape=(n, n), format="csc")
    x = rng.random(n)
    assert_allclose(texc.compile("Matrix L(n, n) <SPD>\nx = inv(L)*b")(L=L, b=L @ x), x, atol=1e-12)
    assert_allclose(texc.compile("x = inv(L)*b", L="Tridiagonal")(L=L, b=L @ x), x, atol=1e-12)
    double = texc.compile("L = 2*L")
    for _ in range(2):
        assert (double(L=L).diagonal()[0], L.diagonal()[0]) == (6, 3)
    forced = texc.compile("y = A*x", A="Sparse")
    for scale in (1, 2):
        assert_allclose(forced(A=scale * dense[0], x=U[:, 0]), scale * dense[0] @ U[:, 0])


def test_extents_beyond_32_bits():
    A = scipy.sparse.coo_array(([2.0, 3.0], ([0, 2**33], [1, 2**34])), (2**35, 2**35))
    assert texc.compile("s = sum(A .* A)")(A=A) == 13


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("indices", [0, 1, 7], "A: entry 2 has the index 7"),
        ("indices", [0, 1, 2**32 + 1], "A: entry 2 has the index 4294967297"),
        ("indptr", [0, 1, 2, 9], "do not fit each other"),
        ("indptr", [0, 3], "do not fit each other"),
        ("indptr", [0, 9, 2, 3], "offset 2 is smaller"),
    ],
)
def test_a_damaged_sparse_array_is_refused(field, value, message):
    A = scipy.sparse.eye_array(3, format="csr")
    setattr(A, field, np.array(value))
    with pytest.raises(texc.Error, match=message):
        texc.compile("y = A*x")(A=A, x=np.ones(3))


def test_tensors_of_pytorch():
    torch = pytest.importorskip("torch")
    A, B = torch.rand(5, 3, dtype=torch.float64).T, torch.rand(5, 4, dtype=torch.float64)
    out = torch.zeros(3, 4, dtype=torch.float64)
    assert PRODUCT(A=A, B=B, out=out) is out
    assert_allclose(out, A @ B)
    assert_allclose(PRODUCT(A=(A * 1j).conj().imag, B=B), -A @ B)
    assert_allclose(texc.einsum("ij,jk", A.float(), B.float()), A @ B, rtol=1e-5)
    with pytest.raises(texc.Error, match="detach"):
        PRODUCT(A=A.requires_grad_(), B=B)


def test_arrays_of_jax():
    A = pytest.importorskip("jax.numpy").arange(9.0).reshape(3, 3)
    assert_allclose(PRODUCT(A=A, B=A.T), A @ A.T)
    with pytest.raises(texc.Error, match="read-only"):
        PRODUCT(A=A, B=A, out=A + 1)
