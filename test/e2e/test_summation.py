"""Where each index is added up, against NumPy."""

import math
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

DECLARATIONS = """
m = 3; n ~ 5; l = 4
Matrix A(m, n); Matrix B(n, l); Matrix C(m, l); Matrix D(l, l); Matrix X(l, n)
ColumnVector x(n); ColumnVector y(n); ColumnVector c(m); Scalar t
"""


@pytest.fixture
def operands(rng):
    shapes = {"A": (3, 5), "B": (5, 4), "C": (3, 4), "D": (4, 4), "X": (4, 5)}
    shapes |= {"x": 5, "y": 5, "c": 3}
    return {name: rng.normal(size=shape) for name, shape in shapes.items()} | {"t": 0.3}


def check(texc, operands, statements):
    """Runs the statements, and their LaTeX. Each has @ for the name of its output."""
    lines = [text.replace("@", f"out{number}") for number, text in enumerate(statements)]
    program = texc.write(DECLARATIONS + "\n".join(lines))
    latex = texc.write(texc("explain", program, "--show=latex").stdout, "printed.tex")
    used = {
        name: operands[name] for name in re.findall(r"\w+", " ".join(lines)) if name in operands
    }
    for source in (program, latex):
        results = texc.run(source, used)
        for number, (text, value) in enumerate(statements.items()):
            assert_allclose(results[f"out{number}"], value, atol=1e-12, err_msg=text, strict=True)


def test_a_function_leaves_what_no_product_repeats(texc, operands):
    A, X, x, y, c, t = (operands[name] for name in "AXxyct")
    check(
        texc,
        operands,
        {
            "@ = (x[i] - y[i])^2": ((x - y) ** 2).sum(),
            "@[i,j] = (A[i,k] - X[j,k])^2": ((A[:, None] - X) ** 2).sum(2),
            "@ = abs(x[i] - y[i])": abs(x - y).sum(),
            "@ = (x[i] - t)^2/n": ((x - t) ** 2).mean(),
            "@ = (A[i,j]*x[j] - c[i])^2": ((A @ x - c) ** 2).sum(),
            "@ = (A[i,k] - x[k])^2": ((A - x) ** 2).sum(),
            "@ = (2*(x[i] + y[i]) - 1)^2": ((2 * (x + y) - 1) ** 2).sum(),
            "@ = (y[i] - x[i]^2)^2": ((y - x**2) ** 2).sum(),
            "@ = max(x[i] - y[i], 0)": np.maximum(x - y, 0).sum(),
            "@ = min(x[i] + 1, y[i])": np.minimum(x + 1, y).sum(),
            "@ = sqrt(abs(x[i] - y[i]))": np.sqrt(abs(x - y)).sum(),
            "@ = 1/(abs(x[i]) + 1)": (1 / (abs(x) + 1)).sum(),
            # These are repeated, or in no function.
            "@ = sqrt(x[i]*x[i])": np.linalg.norm(x),
            "@ = sqrt((x[i] - y[i])*(x[i] - y[i]))": np.linalg.norm(x - y),
            "@ = (x[i]*y[i] - 1)^2": (x @ y - 1) ** 2,
            "@[i] = A[i,j]": A.sum(1),
            "@[i] = c[i]*A[i,j]": c * A.sum(1),
            "@[i] = x[i] - x[j]/n": x - x.mean(),
            "@ = 2*(x[i] + 1)": 2 * (x.sum() + 1),
        },
    )


def test_sum_adds_up_exactly_where_it_stands(texc, operands):
    A, B, C, D, X, x, y, c, t = (operands[name] for name in "ABCDXxyct")
    check(
        texc,
        operands,
        {
            "@[i,j] = sqrt(sum[k]((A[i,k] - X[j,k])^2))": np.linalg.norm(A[:, None] - X, axis=2),
            "@ = (sum[i](x[i]) - sum[i](y[i]))^2": (x.sum() - y.sum()) ** 2,
            "@ = sum[i]((x[i]*y[i] - x[i])^2)": ((x * y - x) ** 2).sum(),
            "@ = sum[i](((x[i] - t)/y[i])^2)": (((x - t) / y) ** 2).sum(),
            "@ = sum[k](x[k] + 1)": x.sum() + 5,
            "@[i] = sum[k](A[i,k] + c[i])": A.sum(1) + 5 * c,
            "@ = sum[i,k](A[i,k]*x[k] + c[i])": (A @ x).sum() + 5 * c.sum(),
            "@ = sum[k](A[i,k])^2": (A.sum(1) ** 2).sum(),
            "@[i,j] = sum[k](A[i,k])*sum[k](B[k,j])": np.outer(A.sum(1), B.sum(0)),
            "@[i,j] = sum[k,p](A[i,k]*B[p,j])": np.outer(A.sum(1), B.sum(0)),
            "@[i,j] = A[i,j]/sum[k](A[i,k])": A / A.sum(1, keepdims=True),
            "@[i,j] = sum[k](X[i,k]*B[k,j] - 2*B[k,i]*X[j,k])": X @ B - 2 * (X @ B).T,
            "@[i,q] = sum[j](C[i,j]*sum[k](D[j,k]*D[k,q]))": C @ D @ D,
            "@ = x[i]*y[i]/sum[i](x[i]*x[i])": x @ y / (x @ x),
            "@ = sum[i](x[i]*y[i]/(x[i]*x[i]))": (y / x).sum(),
            "@ = (x[i] - sum[j](x[j]/n))^2/(n - 1)": x.var(ddof=1),
            "@ = sum[i,j]((x[i] - c[j])^2)": ((x[:, None] - c) ** 2).sum(),
            # Its index hides one of the same name, and may have another extent.
            "@[i] = c[i]/sum[i](x[i])": c / x.sum(),
            "@ = sum[i](c[i]*sum[i](x[i]*y[i]))": c.sum() * (x @ y),
            # If it leaves no index, it is a scalar of matrix notation too.
            "@ = A*x/sum[k](abs(x[k]))": A @ x / abs(x).sum(),
            "@ = sum[i](inv(D*sum[k](x[k]))[i,i])": np.trace(np.linalg.inv(D)) / x.sum(),
        },
    )


def test_sum_subtracts_before_it_adds(texc, rng):
    x = 1e15 + rng.integers(0, 1000, 999)
    y = x + rng.integers(1, 9, 999)
    declarations = "ColumnVector x(999); ColumnVector y(999); Scalar s\n"
    latex = texc.write(f"% texc: {declarations}\\[ s = \\sum_k (y_k - x_k) \\]", "paper.tex")
    for program in (declarations + "s = sum[k](y[k] - x[k])", latex):
        assert texc.run(program, {"x": x, "y": y})["s"] == math.fsum(y - x)


def test_sum_of_products_stores_no_summand(texc):
    declarations = "".join(f"Matrix {name}(400, 400)\n" for name in "ABCD")
    named = texc.explain(declarations + "R[i,j] = sum[k](A[i,k]*B[k,j] - C[i,k]*D[k,j])")
    plain = texc.explain(declarations + "R[i,j] = A[i,k]*B[k,j] - C[i,k]*D[k,j]")
    assert (named["flops"], named["workspace_bytes"]) == (plain["flops"], 0)


def test_nested_sums_are_one_product(texc):
    declarations = "Matrix A(90, 90); Matrix B(90, 90); ColumnVector x(90)\n"
    nested = texc.explain(declarations + "y[i] = sum[k](sum[j](A[i,j]*B[j,k])*x[k])")
    assert nested["flops"] == texc.explain(declarations + "y = A*(B*x)")["flops"]


def test_an_operand_may_be_called_sum(texc):
    program = "ColumnVector sum(3)\ns = sum[k](sum[k]*sum[k]) + sum[j]"
    assert texc.run(program, {"sum": np.array([1.0, 2, 4])})["s"] == 28


def test_elements_side_by_side_are_multiplied(texc, operands):
    A, B, C, t = (operands[name] for name in "ABCt")
    check(texc, operands, {"@[i,j] = 2.0 A[i,k] B[k,j] + t C[i,j]": 2 * A @ B + t * C})
