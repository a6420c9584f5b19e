"""The programs of examples/methods, against SciPy."""

import numpy as np
import pytest
from hard_data import graded, spd
from numpy.testing import assert_allclose
from scipy import linalg, optimize, spatial, special, stats


def test_gaussian_process_on_points_far_from_the_origin(texc, rng):
    X, X_test = (1e8 + rng.uniform(0, 4, (count, 3)) for count in (61, 13))
    y, length, noise = rng.standard_normal(61), 1.3, 1e-4
    values = {"X": X, "y": y, "X_test": X_test, "length": length, "noise": noise}
    outputs = texc.run(texc.root / "examples/methods/gaussian_process.texc", values)

    def kernel(points):
        return np.exp(-spatial.distance.cdist(X, points, "sqeuclidean") / (2 * length**2))

    C, cross = kernel(X) + noise * np.eye(61), kernel(X_test)
    weights = linalg.solve(C, cross, assume_a="pos")
    assert_allclose(outputs["mean"], y @ weights, rtol=1e-8)
    assert_allclose(outputs["variance"], 1 - np.sum(cross * weights, axis=0), rtol=1e-8)
    assert_allclose(outputs["log_likelihood"], stats.multivariate_normal(cov=C).logpdf(y), 1e-9)


def test_logistic_regression_on_badly_scaled_features(texc, rng):
    scales = np.logspace(-3, 3, 7)
    X = rng.standard_normal((300, 7)) * scales
    y = 1.0 * (rng.random(300) < special.expit(X @ (rng.standard_normal(7) / scales)))
    penalty = 1e-6
    values = {"X": X, "y": y, "lambda": penalty}
    outputs = texc.run(texc.root / "examples/methods/logistic_regression.texc", values)

    def gradient(scaled):
        w = scaled / scales
        return (X.T @ (special.expit(X @ w) - y) + penalty * w) / scales

    expected = optimize.root(gradient, np.zeros(7), tol=1e-12).x / scales
    assert_allclose(outputs["w"], expected, rtol=1e-8)


def test_attention_with_large_scores(texc, rng):
    Q, K, V = (scale * rng.standard_normal((23, 5, 3)) for scale in (30, 30, 1))
    outputs = texc.run(texc.root / "examples/methods/attention.texc", {"Q": Q, "K": K, "V": V})
    scores = np.einsum("ikb,jkb->bij", Q, K) / np.sqrt(5)
    assert scores.max() > 1000
    weights = special.softmax(np.where(np.tri(23, dtype=bool), scores, -np.inf), axis=2)
    assert_allclose(outputs["O"], np.einsum("bij,jkb->ikb", weights, V), rtol=1e-9, atol=1e-12)


def test_kalman_smoother_gives_the_posterior_of_the_whole_series(texc, rng):
    n, m, steps = 6, 3, 17
    F = 0.95 * np.linalg.qr(rng.standard_normal((n, n)))[0]
    H, Y, x0 = rng.standard_normal((m, n)), rng.standard_normal((m, steps)), rng.standard_normal(n)
    Q, R, P0 = 0.1 * spd(rng, n, 100), 1e-4 * spd(rng, m), 1e3 * spd(rng, n)
    values = {"F": F, "Q": Q, "H": H, "R": R, "x0": x0, "P0": P0, "Y": Y}
    outputs = texc.run(texc.root / "examples/methods/kalman_smoother.texc", values)

    def posterior(count):
        """The mean and the covariance of all the states, from x0 on, as one Gaussian."""
        dynamics = np.eye(n * (count + 1)) - np.kron(np.eye(count + 1, k=-1), F)
        prior = dynamics.T @ linalg.block_diag(*map(linalg.inv, [P0, *[Q] * count]))
        observed = np.kron(np.eye(count, count + 1, k=1), H)
        weighted = observed.T @ np.kron(np.eye(count), linalg.inv(R))
        covariance = linalg.inv(prior @ dynamics + weighted @ observed)
        mean = covariance @ (prior[:, :n] @ x0 + weighted @ Y[:, :count].ravel("F"))
        return mean[n:].reshape(count, n).T, covariance[n:, n:].reshape(count, n, count, n)

    mean, covariance = posterior(steps)
    assert_allclose(outputs["smoothed"], mean, atol=1e-7)
    assert_allclose(outputs["P_smoothed"], np.einsum("titj->ijt", covariance), atol=1e-7)
    assert_allclose(outputs["filtered"][:, 8], posterior(9)[0][:, -1], atol=1e-7)


@pytest.mark.parametrize("condition", [10, 1e14])
def test_equality_constrained_qp(texc, rng, condition):
    # The constraints fix the directions in which H is nearly singular.
    basis = np.linalg.qr(rng.standard_normal((53, 53)))[0]
    H = (basis * np.r_[np.full(5, 1 / condition), rng.uniform(1, 2, 48)]) @ basis.T
    H = (H + H.T) / 2
    A = np.vstack([basis[:, :5].T, rng.standard_normal((6, 53))]) + 0.01 * rng.random((11, 53))
    c, b = rng.standard_normal(53), rng.standard_normal(11)
    values = {"H": H, "c": c, "A": A, "b": b}
    outputs = texc.run(texc.root / "examples/methods/equality_qp.texc", values)
    free, start = linalg.null_space(A), linalg.lstsq(A, b)[0]
    x = start - free @ linalg.solve(free.T @ H @ free, free.T @ (c + H @ start))
    assert_allclose(outputs["x"], x, atol=1e-11)
    assert_allclose(outputs["multipliers"], -linalg.lstsq(A.T, c + H @ x)[0], atol=1e-11)


def test_lasso(texc, rng):
    A = rng.standard_normal((70, 19)) * np.logspace(-1, 1, 19)
    b, penalty = A[:, ::4] @ rng.standard_normal(5) + 0.1 * rng.standard_normal(70), 5.0
    values = {"A": A, "b": b, "lambda": penalty, "rho": 40.0}
    z = texc.run(texc.root / "examples/methods/lasso.texc", values)["z"]
    # The residual is the projection of b on a polytope, which is a problem with bounds.
    basis, triangle = linalg.qr(A, mode="economic")
    whitening = linalg.inv(triangle).T
    slopes = optimize.lsq_linear(whitening, basis.T @ b, (-penalty, penalty), "bvls", 1e-14).x
    assert_allclose(z, linalg.solve(triangle, basis.T @ b - whitening @ slopes), atol=1e-7)
    assert 0 < np.count_nonzero(z) < 19


def test_pca_whitening_of_data_with_a_large_mean(texc, rng):
    X = 1e6 + graded(rng, 200, 14, 1e5) * 1e3
    outputs = texc.run(texc.root / "examples/methods/pca_whitening.texc", {"X": X})
    centered = X - X.mean(axis=0)
    _, singular, directions = linalg.svd(centered, full_matrices=False)
    assert_allclose(outputs["variances"], singular[:10] ** 2 / 199, rtol=1e-8)
    assert_allclose(np.cov(outputs["whitened"].T), np.eye(10), atol=1e-7)
    assert_allclose(centered @ outputs["W"], outputs["whitened"], atol=1e-6)
    cosines = directions[:10] @ (outputs["W"] / linalg.norm(outputs["W"], axis=0))
    assert_allclose(np.abs(cosines), np.eye(10), atol=1e-7)
