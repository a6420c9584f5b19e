"""`texc cp` and `texc tucker` against textbook algorithms in NumPy, and the reuse of products."""

import json
from functools import reduce

import numpy as np
import pytest
from numpy.testing import assert_allclose


def random_sparse(rng, shape, density):
    """With an empty slice in each mode, but not the last, which gives a .tns file its extents."""
    tensor = rng.standard_normal(shape) * (rng.random(shape) < density)
    for mode, extent in enumerate(shape):
        if extent > 3:
            np.moveaxis(tensor, mode, 0)[1] = 0
    tensor.flat[-1] = 1
    return tensor


def write(texc, tensor, sparse):
    """A sparse file has each entry twice, with half its value."""
    if not sparse:
        np.save(texc.folder / "x.npy", tensor)
        return "x.npy"
    entries = np.column_stack([np.argwhere(tensor) + 1, tensor[tensor != 0] / 2])
    np.savetxt(texc.folder / "x.tns", np.vstack([entries, entries]), fmt="%.17g")
    return "x.tns"


def decompose(texc, method, file, *options, start=None):
    """What the command reports, its weights or core, and its factors."""
    if start:
        (texc.folder / "start").mkdir(exist_ok=True)
        for mode, factor in enumerate(start):
            np.save(texc.folder / "start" / f"factor{mode}.npy", factor)
        options += ("--init=start",)
    result = texc(method, file, *options, "--json", "-o", "model")
    report = json.loads(result.stdout)
    assert result.stderr.count("iteration") == report["iterations"] == len(report["fits"])
    middle = np.load(texc.folder / "model" / ("weights.npy" if method == "cp" else "core.npy"))
    return report, middle, [np.load(path) for path in sorted(texc.folder.glob("model/factor*"))]


def unfold(tensor, mode):
    return np.moveaxis(tensor, mode, 0).reshape(tensor.shape[mode], -1)


def khatri_rao(factors, rank):
    def extend(product, factor):
        return (product[:, None] * factor).reshape(-1, rank)

    return reduce(extend, factors, np.ones((1, rank)))


def expand_cp(weights, factors):
    return (khatri_rao(factors, len(weights)) @ weights).reshape([len(f) for f in factors])


def multiply_modes(tensor, matrices, skipped=None):
    for mode, matrix in enumerate(matrices):
        if mode != skipped:
            tensor = np.moveaxis(np.tensordot(matrix, tensor, (1, mode)), 0, mode)
    return tensor


def fit(tensor, model):
    return 1 - np.linalg.norm(tensor - model) / np.linalg.norm(tensor)


def als_fits(tensor, factors, iterations):
    factors, rank, fits = list(factors), factors[0].shape[1], []
    for _ in range(iterations):
        for mode in range(tensor.ndim):
            others = khatri_rao(factors[:mode] + factors[mode + 1 :], rank)
            factors[mode] = np.linalg.lstsq(others, unfold(tensor, mode).T)[0].T
        fits.append(fit(tensor, expand_cp(np.ones(rank), factors)))
    return fits


def hooi_fits(tensor, factors, iterations):
    factors, fits = list(factors), []
    for _ in range(iterations):
        for mode in range(tensor.ndim):
            partial = unfold(multiply_modes(tensor, [f.T for f in factors], mode), mode)
            factors[mode] = np.linalg.svd(partial)[0][:, : factors[mode].shape[1]]
        fits.append(fit(tensor, multiply_modes(tensor, [f @ f.T for f in factors])))
    return fits


@pytest.mark.parametrize(
    ("shape", "rank", "sparse", "options"),
    [
        ((23, 3, 17), 5, True, []),
        ((9, 8, 11, 7), 3, True, ["--format=X=hicoo", "--reorder=lexi"]),
        ((6, 5, 4, 7, 3), 1, True, []),
        ((12, 9), 2, True, []),
        ((7, 9, 5, 6), 4, False, []),
    ],
)
def test_cp_follows_alternating_least_squares(texc, rng, shape, rank, sparse, options):
    tensor = random_sparse(rng, shape, 0.4)
    start = [rng.standard_normal((extent, rank)) for extent in shape]
    limits = f"--rank={rank}", "--iterations=6", "--tolerance=0"
    file = write(texc, tensor, sparse)
    report, weights, factors = decompose(texc, "cp", file, *limits, *options, start=start)
    assert_allclose(report["fits"], als_fits(tensor, start, 6), atol=1e-9)
    assert_allclose(fit(tensor, expand_cp(weights, factors)), report["fit"], atol=1e-9)
    assert_allclose([np.linalg.norm(factor, axis=0) for factor in factors], 1)
    assert list(weights) == sorted(weights, reverse=True)


@pytest.mark.parametrize(
    ("shape", "ranks", "sparse"),
    [
        ((13, 9, 14, 8), (3, 2, 11, 2), True),
        ((30, 4, 12), (3, 1, 3), True),
        ((9, 8, 7), (4, 2, 3), False),
    ],
)
def test_tucker_follows_orthogonal_iteration(texc, rng, shape, ranks, sparse):
    tensor = random_sparse(rng, shape, 0.3)
    start = [rng.standard_normal(size) for size in zip(shape, ranks, strict=True)]
    limits = f"--rank={','.join(map(str, ranks))}", "--iterations=5", "--tolerance=0"
    report, core, factors = decompose(
        texc, "tucker", write(texc, tensor, sparse), *limits, start=start
    )
    assert_allclose(report["fits"], hooi_fits(tensor, start, 5), atol=1e-9)
    assert_allclose(fit(tensor, multiply_modes(core, factors)), report["fit"], atol=1e-9)
    for factor, rank in zip(factors, ranks, strict=True):
        assert_allclose(factor.T @ factor, np.eye(rank), atol=1e-12)


def test_cp_recovers_planted_factors_and_a_seed_repeats_the_run(texc, rng):
    # Components with little in common and unequal weights, of which plain ALS tends to miss one.
    sizes = [(extent, 3) for extent in (20, 15, 10)]
    planted = [rng.standard_normal(size) * (rng.random(size) < 0.4) for size in sizes]
    file = write(texc, expand_cp(np.ones(3), planted), sparse=False)
    report, weights, factors = decompose(texc, "cp", file, "--rank=3", "--seed=1")
    assert report["fit"] > 1 - 1e-4
    assert report["iterations"] < 100
    for found, truth in zip(factors, planted, strict=True):
        cosines = np.abs(found.T @ truth / np.linalg.norm(truth, axis=0))
        assert_allclose(cosines.max(axis=0), 1, atol=1e-6)
    assert np.array_equal(decompose(texc, "cp", file, "--rank=3", "--seed=1")[1], weights)
    assert not np.array_equal(decompose(texc, "cp", file, "--rank=3", "--seed=2")[2][0], factors[0])

    # The program is the same, so these need no build.
    for tensor in (expand_cp(np.ones(1), [f[:, :1] for f in planted]), np.zeros((20, 15, 10))):
        report, weights, factors = decompose(texc, "cp", write(texc, tensor, False), "--rank=3")
        assert report["fit"] > 1 - 1e-6
        assert_allclose(expand_cp(weights, factors), tensor, atol=1e-6)


def test_tucker_recovers_a_planted_tensor_with_too_high_a_rank(texc, rng):
    planted = [rng.standard_normal(size) for size in [(14, 2), (3, 2), (11, 3)]]
    tensor = multiply_modes(rng.standard_normal((2, 2, 3)), planted)
    file = write(texc, tensor, sparse=False)
    _, core, factors = decompose(texc, "tucker", file, "--rank=13,5,4")
    assert core.shape == (13, 3, 4)
    assert_allclose(multiply_modes(core, factors), tensor, atol=1e-9)
    assert_allclose(factors[0].T @ factors[0], np.eye(13), atol=1e-12)


def print_program(texc, method, shape, rank):
    """The program for a dense tensor of this shape, which need not fit in memory."""
    file = write(texc, np.ones([rank] * len(shape), dtype=np.int8), sparse=False)
    program = texc(method, file, f"--rank={rank}", "--print-program").stdout
    for mode, extent in enumerate(shape):
        program = program.replace(f"n{mode} ~ {rank}\n", f"n{mode} ~ {extent}\n")
    return program


def count_products(plan, index):
    """The steps that multiply two tensors, one of which has `index` in its subscripts."""
    formulas = [step["formula"] for step in plan["steps"] if step["repetitions"] > 1]
    return sum("] * " in formula and index in formula for formula in formulas)


@pytest.mark.parametrize(("order", "products"), [(3, 5), (4, 8), (5, 12), (6, 16)])
def test_a_dense_sweep_takes_the_fewest_products(texc, order, products):
    plan = texc.explain(print_program(texc, "tucker", [40] * order, 8))
    # What follows the last factor gives the core and the fit, and does not read the tensor.
    steps = plan["steps"]
    end = max(k for k, step in enumerate(steps) if step["kernel"] == "leading_vectors")
    assert count_products({"steps": steps[:end]}, "[") == products
    assert count_products({"steps": steps[end:]}, "X[") == 0


def test_dense_cp_gets_a_dimension_tree(texc):
    plan = texc.explain(print_program(texc, "cp", [60] * 4, 10))
    assert count_products(plan, "X[") == 2
    assert plan["flops"] / 100 < 2.2 * 2 * 60**4 * 10
