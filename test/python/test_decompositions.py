"""`texc.cp` and `texc.tucker`. test/e2e compares their iterations with the textbook's."""

import pickle
import warnings

import numpy as np
import pytest
import scipy.optimize
import scipy.sparse
import tensorly
import tensorly.decomposition
from numpy.testing import assert_allclose, assert_array_equal

import texc

pytestmark = pytest.mark.filterwarnings("ignore::texc.ConvergenceWarning")
SHAPE = (14, 17, 12)
METHODS = {"cp": (texc.cp, 3), "tucker": (texc.tucker, [3, 3, 3])}


def low_rank(draw, shape=SHAPE):
    return tensorly.cp_to_tensor((None, [draw((extent, 3)) for extent in shape]))


def sparse_factor(rng):
    return lambda shape: rng.random(shape) * (rng.random(shape) < 0.6)


def distance(model, tensor):
    return np.linalg.norm(model.to_tensor() - tensor) / np.linalg.norm(tensor)


def test_tensorly_takes_the_results_and_gives_starts(rng):
    tensor = low_rank(rng.standard_normal) + 0.1 * rng.standard_normal(SHAPE)
    before = tensor.copy()
    weights, factors = model = pickle.loads(pickle.dumps(texc.cp(tensor, 3, tol=1e-10)))
    peer = tensorly.decomposition.parafac(tensor, 3, tol=1e-12)
    assert (model.shape, model.rank, model.converged) == (SHAPE, 3, True)
    assert_allclose(tensorly.cp_to_tensor(model), peer.to_tensor(), atol=1e-4)
    assert_allclose(model.fit, 1 - distance(model, tensor))
    assert_allclose([np.linalg.norm(factor, axis=0) for factor in factors], 1)
    assert list(weights) == sorted(weights, reverse=True)
    assert len(texc.cp(tensor, 3, init=peer).fits) == 2

    model = texc.tucker(tensor, (3, 4, 2), tol=1e-12)
    peer = tensorly.decomposition.tucker(tensor, (3, 4, 2), tol=1e-12)
    assert model.core.shape == model.rank == (3, 4, 2)
    assert_allclose(tensorly.tucker_to_tensor(model), model.to_tensor())
    assert_allclose(model.fit, 1 - distance(peer, tensor), rtol=1e-4)
    assert_array_equal(tensor, before)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [1, 1e-250, 1e250])
def test_missing_elements_are_recovered(rng, method, scale):
    fit, rank = METHODS[method]
    tensor, known = low_rank(rng.standard_normal), rng.random(SHAPE) < 0.6
    given = np.where(known, scale * tensor, np.nan)
    model = fit(given, rank, mask=known, tol=1e-12, n_iter_max=500)
    assert_allclose(model.to_tensor() / scale, tensor, atol=1e-7)
    assert np.isnan(given[~known]).all()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("non_negative", [False, True])
def test_every_way_to_give_a_mask_agrees(rng, method, non_negative):
    fit, rank = METHODS[method]
    tensor, known = 100 + low_rank(sparse_factor(rng)), rng.random(SHAPE) < 0.7
    known[3] = False
    options = {"n_iter_max": 5, "non_negative": non_negative}
    model = fit(np.ma.array(tensor, mask=~known), rank, **options)
    residual = np.linalg.norm((model.to_tensor() - tensor)[known])
    assert_allclose(1 - model.fit, residual / np.linalg.norm(tensor[known]))
    sparse = scipy.sparse.coo_array
    for given, mask in [
        (sparse(tensor), sparse(known)),
        (sparse(tensor), np.asfortranarray(known)),
    ]:
        assert_allclose(fit(given, rank, mask=mask, **options).fits, model.fits, rtol=1e-7)


@pytest.mark.parametrize("dtype", ["f8", "f4"])
@pytest.mark.parametrize("is_masked", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_a_non_negative_model_is_found(rng, method, is_masked, dtype):
    fit, rank = METHODS[method]
    tensor = low_rank(sparse_factor(rng)).astype(dtype)
    mask = rng.random(SHAPE) < 0.8 if is_masked else None
    model = fit(tensor, rank, mask=mask, non_negative=True, n_iter_max=1000, tol=1e-9)
    assert all(part.min() >= 0 and part.dtype == dtype for part in [model[0], *model.factors])
    assert distance(model, tensor) < 2e-3
    again = fit(tensor, rank, mask=mask, non_negative=True, n_iter_max=1, init=model)
    assert distance(again, tensor) < 2e-3 + 0.02 * (is_masked and method == "cp")


def test_each_factor_solves_its_non_negative_least_squares(rng):
    tensor = rng.standard_normal(SHAPE) + low_rank(sparse_factor(rng))
    model = texc.cp(tensor, 2, non_negative=True, n_iter_max=2000, tol=1e-14)
    assert np.all(np.diff(model.fits) > -1e-14)
    for mode, factor in enumerate(model.factors):
        others = tensorly.tenalg.khatri_rao(model.factors, skip_matrix=mode)
        rows = [scipy.optimize.nnls(others, row)[0] for row in tensorly.unfold(tensor, mode)]
        assert_allclose(factor * model.weights, rows, atol=1e-4)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("value", [0, -1])
def test_a_tensor_without_a_positive_element(method, value):
    fit, rank = METHODS[method]
    model = fit(np.full(SHAPE, value), rank, non_negative=True)
    assert_allclose(model.to_tensor(), 0, atol=1e-9)


def test_progress_and_warnings(rng, capsys):
    tensor = rng.random(SHAPE)
    with pytest.warns(texc.ConvergenceWarning, match="did not converge"):
        model = texc.cp(tensor, 3, n_iter_max=4, verbose=True)
    lines = capsys.readouterr().err.splitlines()
    assert [line[:31] for line in lines] == [
        f"iteration {k + 1:3}: fit {fit:.10f}" for k, fit in enumerate(model.fits)
    ]
    with warnings.catch_warnings(action="error"):
        assert texc.cp(tensor, 3, n_iter_max=4, tol=0).fits == model.fits
    assert capsys.readouterr().err == ""
    with pytest.warns(texc.ProgramWarning, match="its rank is 12 and not 13"):
        assert texc.tucker(tensor, 13).rank == (13, 13, 12)


def test_a_terminal_sees_a_long_run_until_ctrl_c(script):
    printed = script("""
        import io, sys
        class Terminal(io.StringIO):
            def isatty(self):
                return True
            def flush(self):
                if self.getvalue().count("\\r") == 2:
                    os.kill(os.getpid(), signal.SIGINT)
        sys.stderr = Terminal()
        try:
            texc.cp(np.random.default_rng(0).random((14, 17, 12)), 3, n_iter_max=10**9, tol=0)
        except KeyboardInterrupt:
            print(sys.stderr.getvalue().count("\\riteration"), sys.stderr.getvalue().count("\\n"))
    """)
    assert printed == "3 1\n"


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"tensor": np.full((2, 2), np.nan)}, r"nan at \[0, 0\].*or a mask that leaves"),
        ({"tensor": np.ones((2, 0))}, "nothing to decompose"),
        ({"tensor": np.ones(3), "non_negative": True}, "needs two modes"),
        ({"mask": np.ones((2, 3))}, "the mask is 2 x 3, but the tensor is 2 x 2"),
        ({"mask": np.full((2, 2), 0.5)}, "a mask has 1 where an element is known"),
        ({"mask": np.zeros((2, 2))}, "no element is known"),
        ({"rank": 0}, "rank must be from 1"),
        ({"rank": 0.5}, "rank must be an integer"),
        ({"tol": -1}, "tol must be a number of 0 or more"),
        ({"init": "svd"}, 'init must be "random" or a pair'),
        ({"init": (None, [np.ones((3, 1))] * 2)}, "factor1 of init is 3 x 1, but"),
        ({"normalize_factors": True}, "no keyword 'normalize_factors'"),
    ],
)
def test_a_fault_is_named(keywords, message):
    with pytest.raises(texc.Error, match=message):
        texc.cp(**{"tensor": np.ones((2, 2)), "rank": 1} | keywords)
