"""The programs of examples/methods, against SciPy."""

import numpy as np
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
