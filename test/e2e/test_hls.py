"""The folders of the HLS target, built and run as their users would, and the kernel on the CPU."""

import subprocess

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose

OPERANDS = """m ~ 100
n ~ 100
Matrix A(m, n) <Sparse>
ColumnVector x(n)
"""
PLAIN = OPERANDS + "y = A*x\n"
SCALED = OPERANDS + "ColumnVector y(m)\nScalar alpha\nScalar beta\n"
SCHEDULES = ["baseline", "pipelined", "unrolled", "split", "streaming"]

FOUR = [[3, 4, 0, 0], [0, 5, 9, 0], [2, 0, 3, 1], [0, 4, 0, 6]]
FIVE = [
    [0, 1.2, 0, 0, 0],
    [0, 0, 0.6, 0.7, 0.5],
    [0, 0, 0, 0, 1.1],
    [0, 0.5, 1.5, 0, 0.7],
    [0, 0, 0.8, 0, 0],
]


def draw(rng):
    """Rows of every length up to 40 in random order, runs of empty ones, and two very long ones."""
    lengths = [0, 0, *rng.permutation([*range(41), 0, 0, 1, 1, 1, 700, 699]), 0, 0, 0]
    matrix = np.zeros((len(lengths), 700))
    for row, length in zip(matrix, lengths, strict=True):
        row[rng.choice(700, length, replace=False)] = rng.standard_normal(length)
    return matrix


def generate(texc, program, matrix, values, *options):
    scipy.io.mmwrite(texc.folder / "A.mtx", scipy.sparse.coo_matrix(matrix), precision=17)
    texc(texc.write(program), "A=A.mtx", *texc.bind(values), "--target=hls", "-o", "out", *options)


def make(texc):
    command = ["make", "-s", "CXXFLAGS=-Wall -Wextra -Werror"]
    return subprocess.run(command, cwd=texc.folder / "out", capture_output=True, text=True)


def assert_computes(texc, expected, tolerance):
    """The test bench expects the same, and passes when held to this result and this tolerance."""
    folder = texc.folder / "out"
    assert_allclose(np.loadtxt(folder / "expected.dat"), expected, atol=tolerance, rtol=0)
    tolerances = np.loadtxt(folder / "tolerances.dat", ndmin=1)
    assert make(texc).stdout.endswith("PASS\n")
    np.savetxt(folder / "expected.dat", expected)
    np.savetxt(folder / "tolerances.dat", np.full_like(tolerances, tolerance))
    result = make(texc)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_the_known_products(texc, schedule):
    matrix = scipy.sparse.block_diag([np.array(FOUR), np.array(FIVE)]).toarray()
    x = np.array([1, 2, 3, 4, 2, 1, 3, 0, 1])
    generate(texc, PLAIN, matrix, {"x": x}, f"--schedule={schedule}")
    assert make(texc).stdout == "y = 11 37 15 32 1.2 2.3 1.1 5.7 2.4\nPASS\n"


@pytest.mark.parametrize(
    ("options", "dtype"),
    [
        ("--schedule=baseline", "f32"),
        ("--schedule=pipelined", "f64"),
        ("--schedule=unrolled --split=4", "f64"),
        ("--schedule=split --split=7", "f32"),
        ("--schedule=streaming --split=2", "f32"),
        ("--latency=add=12", "f64"),
    ],
)
def test_empty_and_very_long_rows(texc, rng, options, dtype):
    a = draw(rng)
    x, y = rng.standard_normal(a.shape[1]), rng.standard_normal(a.shape[0])
    program = SCALED + "y = alpha*A*x + beta*y\n"
    values = {"x": x, "y": y, "alpha": 1.5, "beta": -0.25}
    generate(texc, program, a, values, f"--dtype={dtype}", *options.split())
    assert_computes(texc, 1.5 * a @ x - 0.25 * y, 1e-4 if dtype == "f32" else 1e-12)


def test_other_spellings_and_awkward_names(texc, rng):
    a = draw(rng)
    x, y = rng.standard_normal(a.shape[1]), rng.standard_normal(a.shape[0])
    program = SCALED + "int[i] = (alpha + 2)*x[j]*A[i,j]/beta - y[i]\n"
    generate(texc, program, a, {"x": x, "y": y, "alpha": 1.5, "beta": 4})
    assert_computes(texc, 3.5 * a @ x / 4 - y, 1e-12)


@pytest.mark.parametrize(
    "formula", ["(A/beta)*(alpha*x) + y/beta", "(alpha*A*x + y)/beta", "alpha*A*x/beta + 0.25*y"]
)
def test_divisors_join_the_coefficients(texc, rng, formula):
    a = draw(rng)
    x, y = rng.standard_normal(a.shape[1]), rng.standard_normal(a.shape[0])
    generate(texc, f"{SCALED}z = {formula}\n", a, {"x": x, "y": y, "alpha": 1.5, "beta": 4})
    assert_computes(texc, (1.5 * a @ x + y) / 4, 1e-12)


def test_a_matrix_without_entries(texc):
    generate(texc, PLAIN, np.zeros((2, 3)), {}, "--schedule=streaming")
    assert make(texc).stdout == "y = 0 0\nPASS\n"


def test_an_infinity_stays_in_its_row(texc):
    x = np.array([np.inf, 2, 3, 4])
    generate(texc, PLAIN, np.array(FOUR), {"x": x}, "--schedule=streaming")
    assert make(texc).stdout == "y = inf 37 inf 32\nPASS\n"


def test_the_test_bench_notices_corruption(texc):
    generate(texc, PLAIN, np.array(FOUR), {"x": np.arange(1, 5)})
    expected = texc.folder / "out" / "expected.dat"
    for text, complaint in [
        ("11 37 15.000001 32", "y[2] is 15, but should be 15.00000"),
        ("11 nan 15 32", "y[1] is 37, but should be nan"),
        ("11 37 15", "cannot read exactly 4 numbers from expected.dat"),
    ]:
        expected.write_text(text)
        result = make(texc)
        assert result.returncode != 0
        assert complaint in result.stdout and "FAIL" in result.stdout


@pytest.mark.parametrize(("length", "sign"), [(1, 1), (2, 1), (3, 0), (4, 0), (5, -1), (40, -1)])
def test_case_4_beats_case_2_from_five_entries_to_a_row(texc, length, sign):
    options = ["--target=hls", "--split=3", *texc.bind({"A": np.ones((6, length))})]
    table = texc.explain(PLAIN, *options)["steps"][0]["schedules"]
    cycles = {(row["schedule"], row["split"]): row["cycles"] for row in table}
    assert np.sign(cycles["split", 3] - cycles["pipelined", 1]) == sign


def test_code_for_the_cpu_calls_the_kernel_on_request(texc, rng):
    a = draw(rng)
    x, y = rng.standard_normal(a.shape[1]), rng.standard_normal(a.shape[0])
    program = SCALED + "z = alpha*A*x + beta*y\nw = A'*z\n"
    assert "texc::hls" not in texc(texc.write(program)).stdout
    assert texc(texc.write(program), "--spmv=hls").stdout.count("texc::hls::spmvStreaming<") == 2
    outputs = texc.run(program, {"A": a, "x": x, "y": y, "alpha": 2, "beta": 3}, "--spmv=hls")
    assert_allclose(outputs["z"], 2 * a @ x + 3 * y, atol=1e-12)
    assert_allclose(outputs["w"], a.T @ outputs["z"], atol=1e-11)
