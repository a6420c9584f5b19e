"""The rewrites that depend on the data, and plans for other run-time sizes."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest
from hard_data import Case, eye, graded, inv, logdet, spd

FELL_BACK = "so the safe plan ran"
N, K = 150, 4
DECLARATIONS = f"""n = {N}; k = {K}
    Matrix D(n, n) <Diagonal, SPD>; Matrix U(n, k) <FullRank>; Matrix C(k, k) <SPD>
    Matrix S(n, n) <SPD>; Matrix P(n, n) <SPSD>; Matrix F(400, n)
    ColumnVector b(n); Scalar a <Positive>; IdentityMatrix I(n, n)
"""

# For each rewrite: its test, and a function that gives easy or hard data.
GUARDS = {}


def guarded_by(test):
    def register(make):
        GUARDS[make.__name__] = test, make
        return make

    return register


def update(rng, is_hard):
    """Hard, with one diagonal element so small that only the update keeps the sum regular."""
    diagonal = rng.uniform(1, 2, N)
    U = rng.standard_normal((N, K))
    if is_hard:
        diagonal[:K] = 1e-11
        U[:K] = np.eye(K)
    return {"D": np.diag(diagonal), "U": U, "b": rng.standard_normal(N)}


@guarded_by("expectClose")
def woodbury(rng, is_hard):
    program = DECLARATIONS + "Y = inv(D + U*U')*b"
    return Case(program, lambda D, U, b: inv(D + U @ U.T) @ b, update(rng, is_hard))


def one_precise_sensor(rng, is_hard):
    values = update(rng, False)
    values["D"][0, 0] = 1e-8 if is_hard else 1
    return values


@guarded_by("expectClose")
def push_through(rng, is_hard):
    program = DECLARATIONS + "Y = U'*inv(U*U' + D)*b"
    values = one_precise_sensor(rng, is_hard)
    return Case(program, lambda D, U, b: U.T @ inv(U @ U.T + D) @ b, values)


@guarded_by("expectClose")
def push_through_from_the_right(rng, is_hard):
    values = one_precise_sensor(rng, is_hard) | {"b": rng.standard_normal(K)}
    program = DECLARATIONS.replace("b(n)", "b(k)") + "Y = inv(U*U' + D)*U*b"
    return Case(program, lambda D, U, b: inv(U @ U.T + D) @ U @ b, values)


@guarded_by("expectClose")
def determinant_lemma(rng, is_hard):
    values = {"D": np.eye(N), "U": rng.standard_normal((N, K)) / N}
    if is_hard:
        values["D"][0, 0] = 1e-7
        values["U"][0] = 1
    return Case(DECLARATIONS + "Y = logdet(D + U*U')", lambda D, U: logdet(D + U @ U.T), values)


@guarded_by("expectClose")
def shared_eigenvectors(rng, is_hard):
    order, shifts = 360, range(1, 43)
    units = rng.permutation(np.geomspace(1, 1e5 if is_hard else 1, order))
    values = {"S": spd(rng, order) * np.outer(units, units), "b": rng.standard_normal(order)}
    program = DECLARATIONS.replace(f"n = {N}", f"n = {order}")
    program += "Y = " + " + ".join(f"inv(S + {shift}*I)*b" for shift in shifts)

    def formula(S, b):
        # One step of refinement is enough for extended precision, and far quicker.
        def solve(matrix):
            inverse = np.linalg.inv(matrix.astype(float))
            x = inverse @ b
            return x + inverse @ (b - matrix @ x) if b.dtype == np.longdouble else x

        return sum(solve(S + shift * eye(order, S)) for shift in shifts)

    return Case(program, formula, values)


@guarded_by("expectFactor")
def pivoted_cholesky(rng, is_hard):
    root = rng.standard_normal((N, 20))
    # Hard, with the errors of an earlier computation, which leave it slightly indefinite.
    noise = rng.standard_normal((N, N)) * (1e-10 if is_hard else 0)
    values = {"F": rng.standard_normal((400, N)), "P": root @ root.T + (noise + noise.T)}
    return Case(DECLARATIONS + "Y = F*P*F'", lambda F, P: F @ P @ F.T, values)


class ByOrthogonalFactors(Case):
    """Its formula is written with LAPACK's SVD, and `truth` is known."""

    def error(self, result):
        return np.linalg.norm(result - self.truth) / np.linalg.norm(self.truth)


def least_squares(rng, formula, condition):
    U, truth = graded(rng, N, K, condition), rng.standard_normal(K)
    values = {"U": U, "b": U @ truth}
    case = ByOrthogonalFactors(
        DECLARATIONS + formula, lambda U, b: np.linalg.lstsq(U, b)[0], values
    )
    case.truth = truth
    return case


@guarded_by("expectConditioned")
def normal_equations(rng, is_hard):
    return least_squares(rng, "Y = inv(U'*U)*U'*b", 1e6 if is_hard else 3)


@guarded_by("expectFullRank")
def pinv_of_a_tall_matrix(rng, is_hard):
    return least_squares(rng, "Y = pinv(U)*b", 8e3 if is_hard else 3)


@guarded_by("expectFullRank")
def pinv_of_a_definite_matrix(rng, is_hard):
    diagonal, b = rng.uniform(1, 2, N), rng.standard_normal(N)
    diagonal[7] = 1e-20 if is_hard else 1
    values = {"S": np.diag(diagonal), "b": b}
    case = ByOrthogonalFactors(
        DECLARATIONS + "Y = pinv(S)*b", lambda S, b: np.linalg.pinv(S) @ b, values
    )
    case.truth = np.where(diagonal > 1e-10, b / diagonal, 0)
    return case


@pytest.mark.parametrize("name", GUARDS)
def test_easy_data_take_the_cheap_way(texc, rng, name):
    case = GUARDS[name][1](rng, is_hard=False)
    result, said = case.run(texc)
    assert FELL_BACK not in said
    assert case.error(result) <= case.allowed_error()
    plan = texc.explain(case.program)
    assert 0 < plan["guard_flops"] < plan["flops"] < plan["fallback"]["flops"]
    assert "fallback" not in texc.explain(case.program, "--accuracy=stable")


@pytest.mark.parametrize("name", GUARDS)
def test_hard_data_fall_back_and_would_be_wrong_without_the_test(texc, rng, name):
    test, make = GUARDS[name]
    case = make(rng, is_hard=True)
    result, said = case.run(texc)
    assert FELL_BACK in said
    assert case.error(result) <= case.allowed_error()

    text = f"""#include <texc/fixed.hpp>
    #include <texc/runtime.hpp>
    namespace texc {{ inline Status pass() {{ return {{}}; }}
    namespace fixed {{ using texc::pass; }} }}
    #define {test}(...) pass()
    """
    header = texc.write(text, "off.hpp")
    texc.environment["TEXC_CXXFLAGS"] = f"-include {header}"
    assert case.error(case.run(texc)[0]) > case.allowed_error()


def test_normal_equations_that_break_down_fall_back(texc, rng):
    case = least_squares(rng, "Y = inv(U'*U)*U'*b", 1e11)
    result, said = case.run(texc)
    assert "U'*U is not positive definite, so the safe plan ran" in said
    assert case.error(result) <= case.allowed_error()


def test_the_fallback_starts_from_the_inputs_as_they_were(texc, rng):
    # The first loop has overwritten b and a by the time that a test fails.
    def formula(D, U, b, a):
        return inv(D + 4 * a * U @ U.T) @ (9 * b)

    program = DECLARATIONS + "repeat 2 { b = 3*b; a = 2*a }\nY = inv(D + a*U*U')*b"
    case = Case(program.replace("a <Positive>", "a"), formula, update(rng, True) | {"a": 0.25})
    result, said = case.run(texc)
    assert FELL_BACK in said
    assert case.error(result) <= case.allowed_error()
    assert np.load(texc.folder / "out" / "a.npy") == 1


def test_an_invariant_factorization_is_tested_once(texc):
    program = DECLARATIONS + "repeat 50 { b = b - U*inv(U'*D*U)*U'*D*b }"
    steps = {step["kernel"]: step for step in texc.explain(program)["steps"]}
    assert steps["cholesky"]["repetitions"] == steps["expect_conditioned"]["repetitions"] == 1


def test_a_fallback_that_does_not_fit_the_memory_limit_is_an_error_when_needed(texc, rng):
    easy, hard = (replace(woodbury(rng, each), options=["--memory-limit=64K"]) for each in (0, 1))
    assert easy.error(easy.run(texc)[0]) <= easy.allowed_error()
    assert "no safe plan fits the memory limit" in texc.refuse(
        hard.program, hard.values, *hard.options
    )


RIDGE = """n ~ 4000; p ~ 100
    Matrix X(n, p); ColumnVector y(n); Scalar a <Positive>; IdentityMatrix I(n, n)
    Y = X'*inv(X*X' + a*I)*y"""
CHAIN = "m ~ 900; n ~ 900\nMatrix A(n, n); Matrix B(n, n); Matrix C(n, m)\n"


def run_in_little_memory(texc, program, values, *options):
    """With no room for a matrix of 30,000 squared."""
    command = [texc.path, "run", texc.write(program), *texc.bind(values), *options, "-o", "out"]
    capped = ["sh", "-c", 'ulimit -v 4000000 && exec "$@"', "sh", *command]
    subprocess.run(capped, cwd=texc.folder, env=texc.environment, check=True)
    return np.load(texc.folder / "out" / "Y.npy")


@pytest.mark.parametrize("shape", [(30, 30_000), (30_000, 30)])
@pytest.mark.parametrize("options", [[], ["--size=n=4000", "--size=p=100"]], ids=str)
def test_a_plan_for_other_sizes_is_no_disaster(texc, rng, shape, options):
    X, y = rng.standard_normal(shape), rng.standard_normal(shape[0])
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    expected = right.T @ (singular / (singular**2 + 2) * (left.T @ y))
    result = run_in_little_memory(texc, RIDGE, {"X": X, "y": y, "a": 2}, *options)
    np.testing.assert_allclose(result, expected, atol=1e-12)


@pytest.mark.parametrize(
    "formula", ["Y[i,l] = A[i,j]*C[j,l]*w[l]", "Y = A*C", "Y = inv(A)*C + B*C"]
)
def test_there_is_no_branch_where_one_plan_suits_all_sizes(texc, formula):
    assert texc.explain(CHAIN + "ColumnVector w(m)\n" + formula)["alternatives"] == []


@pytest.mark.parametrize("formula", ["Y = C*C'*C", "Y[i,l] = C[i,j]*E[k,j]*F[k,l]"])
def test_the_order_of_a_product_follows_the_sizes(texc, rng, formula):
    program = "m ~ 50; n ~ 2000\nMatrix C(n, m); Matrix E(n, m); Matrix F(n, m)\n" + formula
    assert len(texc.explain(program)["alternatives"]) == 1
    values = {name: rng.standard_normal((7, 30_000)) for name in "CEF" if name in formula}
    C, E, F = (values.get(name, values["C"]) for name in "CEF")
    result = run_in_little_memory(texc, program, values, "--size=m=50", "--size=n=2000")
    np.testing.assert_allclose(result, C @ E.T @ F, atol=1e-7)
