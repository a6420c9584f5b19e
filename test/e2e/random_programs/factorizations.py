"""Functions of a matrix in its own precision: by LAPACK, or here if that is extended.

NumPy would not do for LAPACK, because it factors a matrix of f32 in f64.
"""

import numpy as np
import scipy.linalg

from .expressions import Unsuitable
from .rounding import EXTENDED, norm


def eliminate(matrix):
    """The triangle, and beside it any further columns, after elimination with partial pivoting."""
    work = matrix.copy()
    for k in range(len(work)):
        pivot = k + np.argmax(np.abs(work[k:, k]))
        work[[k, pivot]] = work[[pivot, k]]
        work[k + 1 :, k:] -= np.outer(work[k + 1 :, k] / work[k, k], work[k, k:])
    return work


def lapack(name, *arrays, **options):
    *results, failure = scipy.linalg.get_lapack_funcs(name, arrays)(*arrays, **options)
    if failure:
        raise Unsuitable
    return results


def inverse(matrix):
    size = len(matrix)
    identity = np.eye(size, dtype=matrix.dtype)
    if matrix.dtype != EXTENDED:
        return lapack("gesv", matrix, identity)[-1]
    triangle, result = np.hsplit(eliminate(np.hstack([matrix, identity])), 2)
    for k in reversed(range(size)):
        result[k] = (result[k] - triangle[k, k + 1 :] @ result[k + 1 :]) / triangle[k, k]
    return result


def pivots(matrix):
    return np.diag(eliminate(matrix) if matrix.dtype == EXTENDED else lapack("getrf", matrix)[0])


def svd(matrix):
    return scipy.linalg.svd(matrix, full_matrices=False, lapack_driver="gesvd")


def pseudoinverse(matrix):
    """Of a matrix of full rank."""
    if matrix.dtype != EXTENDED:
        left, singular, right = svd(matrix)
        return (right.T / singular) @ left.T
    if len(matrix) < len(matrix.T):
        return pseudoinverse(matrix.T).T
    basis = matrix.T.copy()
    for k, vector in enumerate(basis):
        for _ in range(2):
            vector -= (basis[:k] @ vector) @ basis[:k]
        vector /= norm(vector)
    return inverse(np.triu(basis @ matrix)) @ basis


def left_vectors(matrix, count):
    """The leading ones, whose singular values must be distinct."""
    if matrix.dtype != EXTENDED:
        return svd(matrix)[0][:, :count]
    # Newton's method corrects those of f64: first their orthogonality, then their directions.
    rows, columns = matrix.shape
    basis = np.linalg.svd(matrix.astype(float), full_matrices=rows > columns)[0].astype(EXTENDED)
    basis += basis @ (np.eye(rows) - basis.T @ basis) / 2
    rotated = basis.T @ matrix
    squares = np.sum(rotated**2, axis=1)
    gaps = squares[:count] - squares[:, None]
    np.fill_diagonal(gaps, np.inf)
    return basis[:, :count] + basis @ (rotated @ rotated[:count].T / gaps)
