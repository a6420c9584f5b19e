"""`--mask` and `--non-negative`. test/python has more on the algorithms behind them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from test_decompositions import decompose, expand_cp, multiply_modes

SHAPE = (9, 11, 8)


def expand(method, middle, factors):
    return (expand_cp if method == "cp" else multiply_modes)(middle, factors)


def write_entries(path, tensor, stored, base=1):
    np.savetxt(path, np.column_stack([np.argwhere(stored) + base, tensor[stored]]), fmt="%.17g")


@pytest.mark.parametrize("method", ["cp", "tucker"])
@pytest.mark.parametrize("extension", ["npy", "tns"])
def test_missing_elements_are_recovered(texc, rng, method, extension):
    tensor = expand_cp(np.ones(2), [rng.standard_normal((extent, 2)) for extent in SHAPE])
    known = rng.random(SHAPE) < 0.7
    np.save(texc.folder / "x.npy", np.where(known, tensor, np.nan))
    np.save(texc.folder / "known.npy", np.asfortranarray(known))
    write_entries(
        texc.folder / "x.tns", np.where(known, tensor, 99), rng.random(SHAPE) < known + 0.5
    )
    write_entries(texc.folder / "known.tns", known, known)
    options = [f"--mask=known.{extension}", "--rank=2", "--tolerance=1e-12"]
    report, middle, factors = decompose(texc, method, f"x.{extension}", *options)
    assert_allclose(report["fit"], 1)
    assert_allclose(expand(method, middle, factors), tensor, atol=1e-8)


@pytest.mark.parametrize("method", ["cp", "tucker"])
def test_a_non_negative_model_continues_from_its_folder(texc, rng, method):
    tensor = rng.random(SHAPE) - 0.2
    np.save(texc.folder / "x.npy", tensor)
    options = ["--rank=2", "--non-negative", "--tolerance=0"]
    report, middle, factors = decompose(texc, method, "x.npy", *options, "--iterations=4")
    assert min(part.min() for part in [middle, *factors]) >= 0
    residual = np.linalg.norm(expand(method, middle, factors) - tensor) / np.linalg.norm(tensor)
    assert_allclose(report["fit"], 1 - residual)
    texc(method, "x.npy", *options, "--iterations=2", "-o", "half")
    continued = decompose(texc, method, "x.npy", *options, "--iterations=2", "--init=half")[0]
    assert_allclose(continued["fit"], report["fit"], rtol=1e-3)


def test_a_mask_must_fit_its_tensor(texc):
    def refuse(*arguments):
        return texc("cp", *arguments, "--rank=1", status=1).stderr

    ones = np.ones((2, 3))
    np.save(texc.folder / "x.npy", ones)
    np.save(texc.folder / "tall.npy", ones.T)
    np.save(texc.folder / "factor0.npy", ones)
    write_entries(texc.folder / "zero.tns", ones, ones > 0, base=0)
    write_entries(texc.folder / "twos.tns", 2 * ones, ones > 0)
    assert "'tall.npy' is 3 x 2, but 'x.npy' is 2 x 3" in refuse("x.npy", "--mask=tall.npy")
    assert "'twos.tns' has 2 at [0, 0]" in refuse("x.npy", "--mask=twos.tns")
    assert "'twos.tns' could count from 0 or from 1" in refuse("twos.tns", "--mask=zero.tns")
    assert "the mask" in refuse("x.npy", "--mask=factor0.npy", "-o", ".")
