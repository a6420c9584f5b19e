"""Formulas that are written as they are for the sake of rounding, and must stay so."""

import numpy as np
import pytest
from hard_data import Case, eye, graded, inv, spd
from sparse_files import write_sparse

CASES = {}


def case(make):
    CASES[make.__name__] = make
    return make


def centred(X, e):
    return X - np.outer(e, e @ X / len(e))


CENTRING = "Matrix X(90, 14); ColumnVector e(90); Matrix W(14, 5)\nlet Z = X - e*(e'*X/90)\n"


@case
def covariance(rng):
    def formula(X, e):
        return centred(X, e).T @ centred(X, e)

    values = {"X": 3e9 + rng.standard_normal((90, 14)), "e": np.ones(90)}
    return Case(CENTRING + "Y = Z'*Z", formula, values)


@case
def total_variance_in_single_precision(rng):
    values = {"X": rng.integers(1990, 2000, (90, 14)).astype(float), "e": np.ones(90)}

    def formula(X, e):
        return np.sum(centred(X, e) ** 2)

    return Case(CENTRING + "Y = trace(Z'*Z)", formula, values, dtype=np.float32)


@case
def scores_about_a_given_mean(rng):
    mean = rng.uniform(1e8, 2e8, 14)
    values = {"X": mean + rng.standard_normal((90, 14)), "e": np.ones(90), "m": mean}
    program = "Matrix X(90, 14); ColumnVector e(90); ColumnVector m(14); ColumnVector w(14)\n"
    return Case(
        program + "Y = (X - e*m')*w",
        lambda X, e, m, w: (X - np.outer(e, m)) @ w,
        values | {"w": rng.standard_normal(14)},
    )


@case
def sum_of_squared_residuals(rng):
    def formula(A, B, X):
        return np.sum((B - A @ X) ** 2, axis=0)

    A, X = rng.standard_normal((70, 9)), 1e6 * rng.standard_normal((9, 40))
    values = {"A": A, "X": X, "B": A @ X + 1e-3 * rng.standard_normal((70, 40))}
    program = "Matrix A(70, 9); Matrix X(9, 40); Matrix B(70, 40)\nY = diag((B - A*X)'*(B - A*X))"
    return Case(program, formula, values)


@case
def josephs_form(rng):
    def formula(P, H, R):
        K = P @ H.T @ inv(H @ P @ H.T + R)
        return (eye(30, P) - K @ H) @ P @ (eye(30, P) - K @ H).T + K @ R @ K.T

    program = """Matrix P(30, 30) <SPD>; Matrix H(3, 30); Matrix R(3, 3) <SPD>
        IdentityMatrix I(30, 30)
        let K = P*H'*inv(H*P*H' + R)
        Y = (I - K*H)*P*(I - K*H)' + K*R*K'"""
    values = {"P": 1e7 * spd(rng, 30), "H": np.eye(3, 30), "R": 1e-7 * spd(rng, 3)}
    return Case(program, formula, values, lambda Y: np.diag(Y)[:3])


def with_a_diffuse_prior(rng, program, measured):
    def formula(P, H):
        K = P @ H.T @ inv(H @ P @ H.T + eye(len(H), P))
        return (eye(24, P) - K @ H) @ P @ (eye(24, P) - K @ H).T + K @ K.T

    deviations = np.ones(24)
    deviations[measured] = 1e8
    values = {"P": spd(rng, 24) * np.outer(deviations, deviations), "H": np.eye(24)[measured]}
    sizes = f"""n ~ 900; m = {len(measured)}
        Matrix P(n, n) <SPD>; Matrix H(m, n); IdentityMatrix I(n, n); IdentityMatrix R(m, m)
        let K = P*H'*inv(H*P*H' + R)
        """
    return Case(sizes + program, formula, values)


@case
def josephs_form_with_a_diffuse_prior(rng):
    return with_a_diffuse_prior(rng, "Y = (I - K*H)*P*(I - K*H)' + K*K'", [2, 23, 9])


@case
def josephs_form_for_one_sensor(rng):
    return with_a_diffuse_prior(rng, "let A = K*H - I\nY = K*K' + A*(P*A')", [5])


@case
def gram_matrix_of_a_product_that_cancels(rng):
    X = graded(rng, 200, 10, 1e7)
    W = np.linalg.svd(X)[2][-1][:, None] * rng.uniform(1, 2, 12)
    program = "Matrix X(200, 10); Matrix W(10, 12)\nlet S = X*W\nY = S'*S"
    return Case(program, lambda X, W: (X @ W).T @ (X @ W), {"X": X, "W": W})


def near_pair(rng):
    A = 1e10 * rng.standard_normal((12, 12))
    return {"E": rng.standard_normal((12, 12)), "A": A, "B": A + rng.standard_normal((12, 12))}


PAIR = "Matrix E(12, 12); Matrix A(12, 12); Matrix B(12, 12)\nY = "


@case
def difference_before_a_small_term(rng):
    return Case(PAIR + "A - B + E", lambda A, B, E: A - B + E, near_pair(rng))


@case
def scaled_difference(rng):
    return Case(PAIR + "E + 0.3*(A - B)", lambda A, B, E: E + (A - B) * 3 / 10, near_pair(rng))


@case
def trace_of_a_difference(rng):

    def formula(A, B, E):
        return np.trace(A - B) + np.trace(E)

    return Case(PAIR + "trace(A - B) + trace(E)", formula, near_pair(rng))


@case
def difference_whose_products_are_known(rng):
    program = PAIR + "(A - B)*E\nAE = A*E\nBE = B*E"
    return Case(program, lambda A, B, E: (A - B) @ E, near_pair(rng))


@case
def shift_that_cancels_a_diagonal(rng):
    A = 1e9 * np.eye(12) + rng.standard_normal((12, 12))
    program = "Matrix A(12, 12); Matrix E(12, 12); Scalar a; IdentityMatrix I(12, 12)\n"
    values = {"A": A, "E": rng.standard_normal((12, 12)), "a": 1e9}
    return Case(program + "Y = A - a*I + E", lambda A, E, a: A - a * eye(12, A) + E, values)


@case
def two_inverses(rng):
    values = {name: graded(rng, 15, 15, 1e7) for name in "AB"}
    return Case(
        "Matrix A(15, 15); Matrix B(15, 15); Matrix C(15, 80)\nY = inv(A)*inv(B)*C",
        lambda A, B, C: inv(A) @ inv(B) @ C,
        values | {"C": rng.standard_normal((15, 80))},
    )


@case
def quotients(rng):
    values = {"a": 3e180, "b": 7e180, "c": 5e190, "d": 2e190}
    program = "Scalar a; Scalar b; Scalar c; Scalar d\nY = (a/b)*(c/d) + a/b*c/d"
    return Case(program, lambda a, b, c, d: 2 * (a / b) * (c / d), values)


@case
def scaled_before_squaring(rng):
    values = {"X": 1e220 * rng.standard_normal((9, 4)), "s": 1e220}
    program = "Matrix X(9, 4); Scalar s\nY = (X/s)'*(X/s) + X'/s*X/s + (X/1e220)'*(X/1e220)"
    return Case(program, lambda X, s: 3 * (X / s).T @ (X / s), values)


@case
def scaled_kronecker_product(rng):
    def formula(A, B, s):
        return (np.kron(A, B) / s).T @ (np.kron(A, B) / s)

    values = {"A": 1e100 * rng.standard_normal((5, 2)), "B": 1e100 * rng.standard_normal((4, 3))}
    program = "Matrix A(5, 2); Matrix B(4, 3); Scalar s\nY = (kron(A, B)/s)'*(kron(A, B)/s)"
    return Case(program, formula, values | {"s": 1e200})


@case
def covariance_in_mixed_units(rng):
    units = np.geomspace(1e8, 1e-8, 40)
    root = rng.standard_normal((40, 25)) * units[:, None]
    values = {"F": np.vstack([np.eye(40), np.eye(40)]), "P": root @ root.T}
    program = "Matrix F(80, 40); Matrix P(40, 40) <SPSD>\nY = F*P*F'"
    return Case(program, lambda F, P: F @ P @ F.T, values, lambda Y: Y[30:40, 30:40])


@case
def ridge_with_a_huge_penalty(rng):
    values = {"X": rng.standard_normal((50, 7)), "y": rng.standard_normal(50), "a": 1e18}
    program = "Matrix X(50, 7); ColumnVector y(50); Scalar a <Positive>; IdentityMatrix I(7, 7)\n"

    def formula(X, y, a):
        return inv(X.T @ X + a * eye(7, X)) @ X.T @ y

    return Case(program + "Y = inv(X'*X + a*I)*X'*y", formula, values)


@pytest.mark.parametrize("accuracy", ["fast", "stable"])
@pytest.mark.parametrize("name", CASES)
def test_is_as_accurate_as_written(texc, rng, name, accuracy):
    formula = CASES[name](rng)
    result, _ = formula.run(texc, f"--accuracy={accuracy}")
    assert formula.error(result) <= formula.allowed_error()


@pytest.mark.parametrize("columns", [1, 70])
@pytest.mark.parametrize("orthogonal", ["", "<OrthogonalColumns>"])
def test_a_second_projection_restores_orthogonality(texc, rng, columns, orthogonal):
    Q = np.linalg.qr(rng.standard_normal((200, 11)))[0]
    V = Q @ rng.standard_normal((11, columns)) + 1e-11 * rng.standard_normal((200, columns))
    program = f"""Matrix Q(200, 11) {orthogonal}; Matrix V(200, {columns})
        let U = V - Q*Q'*V
        W = U - Q*Q'*U"""
    W = texc.run(program, {"Q": Q, "V": V})["W"]
    assert np.linalg.norm(Q.T @ W) < 1e-14 * np.linalg.norm(W)


@pytest.mark.parametrize("first", ["v - Q*(Q'*v)", "(v - Q*Q'*v)"])
def test_a_projection_may_be_written_out_twice(texc, rng, first):
    Q = np.linalg.qr(rng.standard_normal((200, 3)))[0]
    v = 1e9 * Q @ rng.standard_normal(3) + rng.standard_normal(200)
    program = f"""Matrix Q(200, 3); ColumnVector v(200); ColumnVector u(200)
        w = {first} - Q*Q'*({first}) + u"""
    u = rng.standard_normal(200)
    w = texc.run(program, {"Q": Q, "v": v, "u": u})["w"]
    assert np.linalg.norm(Q.T @ (w - u)) < 1e-13


@pytest.mark.parametrize("centred", ["Z", "(X - e*(X'*e/m)')"])
def test_a_sparse_matrix_is_centred_by_one_mean(texc, rng, centred):
    X = (1e6 + rng.standard_normal((31, 6))) * (np.arange(6) % 2)
    write_sparse(texc.folder / "X.tns", rng, X, X != 0)
    program = f"""m ~ 10; Matrix X(m, 6) <COO>; ColumnVector e(m)
        let Z = X - e*(X'*e/m)'
        Y = {centred}'*{centred}"""
    Y = texc.run(program, {"X": "X.tns", "e": np.ones(31)})["Y"]
    Z = X.astype(np.longdouble) - X.mean(axis=0, dtype=np.longdouble)
    assert np.linalg.norm(Y - Z.T @ Z) < 1e-14 * np.linalg.norm(Y)


def test_a_size_is_one_scalar_wherever_it_stands(texc):
    program = "m ~ 5000; Matrix X(m, 60); ColumnVector e(m)\n"
    centred = "(X - e*(e'*X/m))"
    named = texc.explain(f"{program}let Z = {centred}\nY = Z'*Z")
    assert texc.explain(f"{program}Y = {centred}'*{centred}")["flops"] == named["flops"]


def test_refinement_takes_sparse_right_hand_sides(texc, rng):
    A = 2 * np.eye(45) - np.tri(45)
    A[:, -1] = 1
    A *= rng.uniform(1, 1.01, 45)
    B = rng.standard_normal((45, 45)) * (rng.random((45, 45)) < 0.2)
    write_sparse(texc.folder / "B.tns", rng, B, B != 0)
    program = """Matrix A(45, 45); Matrix B(45, 45) <CSR>
        X = inv(A)*B
        Z = X + inv(A)*(B - A*X)"""
    out = texc.run(program, {"A": A, "B": "B.tns"})
    assert np.linalg.norm(B - A @ out["Z"]) < 1e-3 * np.linalg.norm(B - A @ out["X"])


def test_pinv_takes_graded_columns_whatever_shape_was_estimated(texc, rng):
    A = rng.standard_normal((7, 3))
    scales = np.array([1, 1e8, 1])
    program = "n ~ 20; Matrix A(7, n)\nP = pinv(A)"
    P = texc.run(program, {"A": A * scales}, "--size=n=20", "--accuracy=stable")["P"]
    literal = np.linalg.pinv(A * scales)
    exact = np.linalg.pinv(A) / scales[:, None]
    assert np.linalg.norm(P - exact) <= 100 * max(np.linalg.norm(literal - exact), 1e-16)


@pytest.mark.parametrize("beside", ["", "w, Z = eigh(S)"])
@pytest.mark.parametrize("limit", [0, 2048])
def test_pinv_of_badly_scaled_symmetric_matrices(texc, rng, limit, beside):
    errors = []
    program = f"Matrix S(9, 9) <Symmetric>\nP = pinv(S)\n{beside}"
    for _ in range(9):
        core, scales = spd(rng, 9, 5), 10 ** rng.uniform(-3, 3, 9)
        scaling = np.outer(scales, scales)
        S, exact = core * scaling, inv(core) / scaling
        P = texc.run(program, {"S": S}, f"--inline-limit={limit}")["P"]
        errors.append(np.linalg.norm(P - exact) / np.linalg.norm(np.linalg.pinv(S) - exact))
    # Through eigenvectors, the median is about 100.
    assert np.median(errors) < 5


@pytest.mark.parametrize("columns", [1, 6])
@pytest.mark.parametrize("solution", ["X", "(inv(A)*B)"])
def test_a_residual_is_measured_and_refinement_removes_it(texc, rng, columns, solution):
    # Partial pivoting doubles the last column at each step, so the first solution is poor.
    A = 2 * np.eye(45) - np.tri(45)
    A[:, -1] = 1
    B = rng.standard_normal((45, columns))
    program = f"""Matrix A(45, 45); Matrix B(45, {columns})
        X = inv(A)*B
        r = norm(B - A*X)
        Z = {solution} + inv(A)*(B - A*{solution})"""
    out = texc.run(program, {"A": A, "B": B})
    assert out["r"] == pytest.approx(np.linalg.norm(B - A @ out["X"]), rel=1e-3)
    assert np.linalg.norm(B - A @ out["Z"]) < 1e-5 * out["r"]


def test_a_loss_of_orthogonality_is_measured(texc, rng):
    Q = np.linalg.qr(rng.standard_normal((60, 8)))[0].astype(np.float32)
    program = "Matrix Q(60, 8) <OrthogonalColumns>; IdentityMatrix I(8, 8)\nd = norm(Q'*Q - I)"
    assert 1e-8 < texc.run(program, {"Q": Q}, "--dtype=f32")["d"] < 1e-5


@pytest.mark.parametrize("accuracy", ["fast", "stable"])
@pytest.mark.parametrize(
    "formula",
    [
        "(I - u*v')*P",
        "P*(I - K*H)'",
        "(I - K*H)*P*(I - K*H)' + K*K'",
        "(I - u*v')*(I - K*H)*P",
        "(P + K*H)*u",
    ],
)
def test_a_difference_is_still_applied_without_being_formed(texc, formula, accuracy):
    program = f"""n = 2000
        Matrix P(n, n) <SPD>; Matrix K(n, 5); Matrix H(5, n); IdentityMatrix I(n, n)
        ColumnVector u(n); ColumnVector v(n)
        Y = {formula}"""
    limit = 3 if formula.endswith("u") else 60
    assert texc.explain(program, f"--accuracy={accuracy}")["flops"] < limit * 2000**2


@pytest.mark.parametrize("shape", [(3000, 3), (3, 3000)])
def test_the_cutoff_of_pinv_follows_the_longer_side(texc, rng, shape):
    A, b = np.full(shape, 0.1), rng.standard_normal(shape[0])
    program = f"Matrix A{shape}; ColumnVector b({shape[0]})\nx = pinv(A)*b"
    expected = np.full(shape[1], b.sum() / (0.1 * A.size))
    np.testing.assert_allclose(texc.run(program, {"A": A, "b": b})["x"], expected, rtol=1e-9)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_pinv_of_a_vector_stays_in_range(texc, scale):
    x = np.array([3.0, 4.0])
    result = texc.run("ColumnVector x(2)\ny = pinv(x)", {"x": scale * x})["y"]
    np.testing.assert_allclose(result * scale, x / 25, rtol=1e-14)
