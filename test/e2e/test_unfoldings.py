"""Kronecker products, Khatri-Rao products and unfoldings, combined so that none is formed."""

import numpy as np
import pytest
from numpy import kron
from numpy.linalg import inv, norm
from numpy.testing import assert_allclose


def unfold(tensor, mode):
    return np.moveaxis(tensor, mode - 1, 0).reshape(tensor.shape[mode - 1], -1, order="F")


def khatri_rao(left, right):
    return np.einsum("ir,jr->ijr", left, right).reshape(-1, left.shape[1])


def formulas(X, Y, A, B, C, S, R, u, v, w):
    model = A @ khatri_rao(C, B).T
    return {
        "unfold(X, 2)*kron(C, A)*kron(v, v)": unfold(X, 2) @ kron(C, A) @ kron(v, v),
        "unfold(X, 1)*khatri_rao(B, C)": unfold(X, 1) @ khatri_rao(B, C),
        "unfold(X, 3)*khatri_rao(kron(u, v'), A)": unfold(X, 3) @ khatri_rao(np.outer(u, v), A),
        "kron(w', u')*unfold(X, 1)'": kron(w, u) @ unfold(X, 1).T,
        "kron(w, u)'*kron(C, B)*kron(v, v)": kron(w, u) @ kron(C, B) @ kron(v, v),
        "kron(w, u)'*kron(2, kron(C, B))*kron(v, 3, v)": 6 * kron(w, u) @ kron(C, B) @ kron(v, v),
        "khatri_rao(C, B)'*khatri_rao(C, B)": khatri_rao(C, B).T @ khatri_rao(C, B),
        "norm(kron(A, kron(B, C))'*khatri_rao(A, khatri_rao(B, C)))": norm(
            kron(A, kron(B, C)).T @ khatri_rao(A, khatri_rao(B, C))
        ),
        "unfold(X, 1)*inv(kron(R, S)')*unfold(Y, 1)'": (
            unfold(X, 1) @ inv(kron(R, S).T) @ unfold(Y, 1).T
        ),
        "(max(unfold(X, 1), 0) - 2*unfold(Y, 1))*kron(w, B)": (
            (np.maximum(unfold(X, 1), 0) - 2 * unfold(Y, 1)) @ kron(w[:, None], B)
        ),
        "column_norms(khatri_rao(A, khatri_rao(C, B)))": norm(
            khatri_rao(A, khatri_rao(C, B)), axis=0
        ),
        "fit(unfold(X, 1), A*khatri_rao(C, B)')": 1 - norm(unfold(X, 1) - model) / norm(X),
        "fit(unfold(X, 1), A*khatri_rao(B, C)')": (
            1 - norm(unfold(X, 1) - A @ khatri_rao(B, C).T) / norm(X)
        ),
    }


@pytest.mark.parametrize(
    "sizes",
    ["a = 3; b = 4; c = 5; r = 2", "a ~ 3; b ~ 4; c ~ 5; r = 2", "a = 3; b = 1; c = 5; r = 1"],
)
def test_values(texc, rng, sizes):
    a, b, c, r = (int(size[-1]) for size in sizes.split("; "))
    shapes = {"X": (a, b, c), "Y": (a, b, c), "A": (a, r), "B": (b, r), "C": (c, r)}
    shapes |= {"S": (b, b), "R": (c, c), "u": b, "v": r, "w": c}
    values = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    expected = formulas(**values)
    program = f"""{sizes}
        Tensor X(a, b, c); Tensor Y(a, b, c); Matrix A(a, r); Matrix B(b, r); Matrix C(c, r)
        Matrix S(b, b); Matrix R(c, c); ColumnVector u(b); ColumnVector v(r); ColumnVector w(c)\n"""
    program += "\n".join(f"out{number} = {text}" for number, text in enumerate(expected))
    texc.environment["TEXC_CXXFLAGS"] = "-O0"
    results = texc.run(program, values)
    for number, (text, value) in enumerate(expected.items()):
        assert_allclose(results[f"out{number}"].squeeze(), np.squeeze(value), 1e-9, err_msg=text)


def test_a_scalar_factor_does_not_make_a_kronecker_product_formed(texc):
    program = "Matrix A(30, 40); Matrix B(50, 60); ColumnVector x(2400); Scalar s\n"
    plain = texc.explain(program + "y = kron(A, B)*x")["flops"]
    assert texc.explain(program + "y = kron(s, kron(A, B))*x")["flops"] < 1.01 * plain


def test_check_does_not_form_a_large_kronecker_product(texc, rng):
    A, B = (rng.normal(size=(order, order)) + 40 * np.eye(order) for order in (300, 400))
    program = "Matrix A(300, 300); Matrix B(400, 400); ColumnVector x(120000)\n"
    path = texc.write(program + "y = inv(kron(A, B))*x")
    report = texc("check", path, *texc.bind({"A": A, "B": B, "x": rng.normal(size=120000)})).stdout
    assert "ok" in report
