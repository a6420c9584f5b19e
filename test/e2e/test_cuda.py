"""Programs on a GPU, at sizes beyond one block of threads. The first few need none."""

import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from hard_data import Case, graded, inv, logdet, spd
from random_programs.gpu import random_gpu_program
from sparse_files import write_sparse
from test_guards import FELL_BACK, GUARDS

NVCC = ["nvcc", "-std=c++20", "--extended-lambda", "--expt-relaxed-constexpr"]
DTYPES = {"f64": np.float64, "f32": np.float32}
each_dtype = pytest.mark.parametrize("dtype", DTYPES)


def assert_close(actual, expected, dtype="f64", units=200):
    assert actual.shape == np.shape(expected)
    limit = units * np.finfo(DTYPES[dtype]).eps * np.linalg.norm(np.ravel(expected))
    assert np.linalg.norm(np.ravel(actual - expected)) <= limit


def draw(rng, dtype, **shapes):
    """Arrays in f64 that `dtype` holds exactly."""
    drawn = {name: rng.standard_normal(shape) for name, shape in shapes.items()}
    return {name: array.astype(DTYPES[dtype]).astype(float) for name, array in drawn.items()}


def declare(values):
    kinds = {1: "ColumnVector", 2: "Matrix"}
    return "".join(
        f"{kinds.get(a.ndim, 'Tensor')} {name}({', '.join(map(str, a.shape))})\n"
        for name, a in values.items()
    )


def test_says_why_it_cannot_run_without_a_gpu(texc):
    texc.environment["CUDA_VISIBLE_DEVICES"] = ""
    said = texc.refuse("Scalar a\nb = 2*a", {"a": 1}, "--target=cuda")
    assert re.search("error: (no GPU can be used: |this texc cannot run code on a GPU: )", said)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs the CUDA toolkit")
def test_nvcc_compiles_and_links_the_code_without_warnings(texc):
    sources = []
    for seed in range(8):
        program, _ = random_gpu_program(texc, seed, 10, ["f64", "f32"][seed // 4])
        sources.append(f"random{seed}.cu")
        path = texc.write(str(program), f"random{seed}.texc")
        texc(path, *program.options, "--target=cuda", "-o", sources[-1])
    for name in "ridge_regression", "kalman_update", "heat_step", "tucker_product":
        sources.append(f"{name}.cu")
        path = texc.root / "examples" / f"{name}.texc"
        texc(path, "--target=cuda", "--extern-c", "-o", sources[-1])
    texc.write("".join(f'#include "{source}"\n' for source in sources), "all.cu")
    flags = ["-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror,-fPIC"]
    if (texc.build / "lib" / "libtexc_cuda.so").exists():
        flags += ["-shared", "-Xlinker=--no-undefined", *link_flags(texc)]
    else:
        flags += ["-c", f"-I{texc.build}/include"]
    subprocess.run([*NVCC, "all.cu", *flags], cwd=texc.folder, check=True)


def link_flags(texc):
    folder = texc.build / "lib"
    libraries = ["-cudart=shared", "-ltexc_cuda", "-ltexc_runtime"]
    return [f"-I{texc.build}/include", f"-L{folder}", f"-Xlinker=-rpath={folder}", *libraries]


@each_dtype
def test_permutes_tensors_of_any_shape(gpu, rng, dtype):
    shapes = [
        (2,) * 15,
        (3, 1500, 5),
        (67, 33, 130),
        (1, 40, 1, 9),
        (2051, 3, 7),
        (7, 5, 3, 11, 2, 9),
    ]
    shapes += [tuple(rng.choice([2, 5, 16, 24, 37, 72], 4)) for _ in range(10)]
    values = draw(rng, dtype, **{f"A{n}": shape for n, shape in enumerate(shapes)})
    program, expected = declare(values), {}
    for name, array in list(values.items()):
        letters = list("abcdefghijklmno"[: array.ndim])
        for copy in range(3):
            order = rng.permutation(array.ndim)
            result = f"{name}_{copy}[{','.join(np.array(letters)[order])}]"
            program += f"{result} = {copy + 1}*{name}[{','.join(letters)}]\n"
            expected[f"{name}_{copy}"] = (copy + 1) * array.transpose(order)
    actual = gpu.run(program, values, f"--dtype={dtype}", "--strategy=ttgt")
    for name, array in expected.items():
        assert np.array_equal(actual[name], array.astype(DTYPES[dtype])), name


CONTRACTIONS = ["ika,kjd->adij", "bik,bkj->bij", "abk,kc->abc", "akb,kc->acb", "kal,lkb->ab"]
CONTRACTIONS += ["dbka,kc->abcd", "dlka,kjbc->abcdlj", "ak,bkc->cba", "aib,ib->ba", "ikl,lk->i"]


@each_dtype
@pytest.mark.parametrize("strategy", ["auto", "log", "ttgt", "gett", "loops"])
def test_contracts_with_each_strategy(gpu, rng, strategy, dtype):
    extents = {"a": 37, "b": 6, "c": 19, "d": 5, "i": 70, "j": 3, "k": 41, "l": 8}
    statements, values, expected = "", {}, {}
    for n, rule in enumerate(CONTRACTIONS[2:5] if strategy == "log" else CONTRACTIONS):
        a, b, c = re.split(",|->", rule)
        shapes = zip((f"A{n}", f"B{n}", f"C{n}"), (a, b, c), strict=True)
        values |= draw(rng, dtype, **{name: [extents[i] for i in t] for name, t in shapes})
        left, right, result = (",".join(each) for each in (a, b, c))
        product, old = np.einsum(rule, values[f"A{n}"], values[f"B{n}"]), values[f"C{n}"]
        statements += f"C{n}[{result}] = 3*A{n}[{left}]*B{n}[{right}] - {n % 2}*C{n}[{result}]\n"
        expected[f"C{n}"] = 3 * product - n % 2 * old
    options = f"--dtype={dtype}", f"--strategy={strategy}"
    actual = gpu.run(declare(values) + statements, values, *options)
    for name, array in expected.items():
        assert_close(actual[name], array, dtype, units=20)


@each_dtype
def test_long_sums_keep_their_digits(gpu, rng, dtype):
    values = draw(rng, dtype, X=(3, 400_001), Y=(300_007, 2), T=(40, 700, 33))
    values = {name: (a + 100).astype(DTYPES[dtype]).astype(float) for name, a in values.items()}
    X, Y, T = values.values()
    program = "a[i] = X[i,j]; b[j] = Y[i,j]; c[j] = T[i,j,k]; d[i,k] = T[i,j,k]; e = T[i,j,k]\n"
    program += "f = norm(X); g = column_norms(Y)"
    expected = {"a": X.sum(1), "b": Y.T.copy().sum(1), "c": T.sum((0, 2)), "d": T.sum(1)}
    expected |= {"e": T.sum(), "f": np.sqrt((X * X).sum()), "g": np.sqrt((Y * Y).T.copy().sum(1))}
    actual = gpu.run(declare(values) + program, values, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype, units=20)


def test_norms_neither_overflow_nor_underflow(gpu, rng):
    x = rng.standard_normal(5000)
    values = {"x": 1e250 * x, "y": 1e-250 * x}
    actual = gpu.run(declare(values) + "a = norm(x); b = norm(y)", values)
    assert_close(actual["a"] / 1e250, np.linalg.norm(x))
    assert_close(actual["b"] * 1e250, np.linalg.norm(x))


def weighted_rows(rng, rows, columns):
    """Large rows that have zeros where the first pivots would be, if rows were sorted by size."""
    X = rng.standard_normal((rows, columns))
    X[-20:] *= 1e9
    X[-20:, :40] = 0
    return X


HARD = {
    "lu": lambda rng, n: Case(
        f"Matrix A({n}, {n}); Matrix B({n}, 70)\nY = inv(A)*B",
        lambda A, B: inv(A) @ B,
        {"A": graded(rng, n, n, 1e9), "B": rng.standard_normal((n, 70))},
    ),
    "cholesky": lambda rng, n: Case(
        f"Matrix S({n}, {n}) <SPD>\nY = inv(S)", lambda S: inv(S), {"S": spd(rng, n, 1e9)}
    ),
    "single": lambda rng, n: Case(
        f"Matrix S({n}, {n}) <SPD, RowMajor>; Matrix B(50, {n})\nY = B*inv(S)*B'",
        lambda S, B: B @ inv(S) @ B.T,
        {"S": spd(rng, n, 1e3), "B": rng.standard_normal((50, n))},
        dtype=np.float32,
    ),
    "indefinite": lambda rng, n: Case(
        f"Matrix S({n}, {n}) <Symmetric>\nY = logdet(S)",
        lambda S: logdet(S),
        {"S": (A := graded(rng, n, n, 1e4)) + A.T},
    ),
    "pinv": lambda rng, n: Case(
        f"Matrix A(90, {n})\nY = pinv(A)",
        lambda A: A.T @ inv(A @ A.T),
        {"A": graded(rng, 90, n, 30)},
    ),
    "joseph": lambda rng, n: Case(
        f"Matrix K({n}, 9); Matrix H(9, {n}); Matrix P({n}, {n}); IdentityMatrix I({n}, {n})\n"
        "Y = (I - K*H)*P*(I - K*H)'",
        lambda K, H, P: (np.eye(n) - K @ H) @ P @ (np.eye(n) - K @ H).T,
        {"K": (1 - 2.0**-30) * np.eye(n, 9), "H": np.eye(9, n), "P": rng.standard_normal((n, n))},
        part=lambda Y: Y[:9],
    ),
}


@pytest.mark.parametrize("name", HARD)
def test_is_accurate_on_hard_data(gpu, rng, name):
    case = HARD[name](rng, 301)
    assert case.error(case.run(gpu)[0]) <= case.allowed_error()


def test_least_squares_keeps_small_rows_beside_large_ones(gpu, rng):
    X, b = weighted_rows(rng, 700, 300), rng.standard_normal(300)
    y = (X.astype(np.longdouble) @ b).astype(float)
    program = "Matrix X(700, 300) <FullRank>; ColumnVector y(700)\nb = inv(X'*X)*X'*y"
    assert_close(gpu.run(program, {"X": X, "y": y}, "--accuracy=stable")["b"], b, units=2000)


@pytest.mark.parametrize("is_hard", [False, True])
@pytest.mark.parametrize("name", GUARDS)
def test_guards_fall_back_only_on_hard_data(gpu, rng, name, is_hard):
    test, make = GUARDS[name]
    case = make(rng, is_hard)
    result, said = case.run(gpu)
    assert case.error(result) <= case.allowed_error()
    # A GPU takes no square root that would need pivots.
    assert (FELL_BACK in said) == (is_hard and test != "expectFactor")


@pytest.mark.parametrize(
    "properties, rank, complaint",
    [
        ("", 199, "A is singular"),
        ("SPD", 199, "A is not positive definite"),
        ("Tridiagonal", 0, "A is singular"),
        ("LowerTriangular", 0, "A is singular"),
    ],
)
def test_names_the_matrix_that_cannot_be_inverted(gpu, rng, properties, rank, complaint):
    factor = rng.standard_normal((200, rank))
    program = f"Matrix A(200, 200) <{properties}>; ColumnVector b(200)\nx = inv(A)*b"
    said = gpu.refuse(program, {"A": factor @ factor.T, "b": np.ones(200)}, "--unchecked")
    assert re.search(f"program.texc:2:.*error: {complaint}", said), said


def test_solves_with_banded_matrices(gpu, rng):
    n = 500
    offset = np.subtract.outer(np.arange(n), np.arange(n))
    A = np.where((offset <= 40) & (offset >= -3), rng.standard_normal((n, n)), 0) + 6 * np.eye(n)
    A[[7, 8]] = np.where(abs(offset[[7, 8]]) <= 2, A[[8, 7]], 0)
    S = np.where(abs(offset) <= 9, spd(rng, n), 0) + np.eye(n)
    B = rng.standard_normal((n, 45))
    program = f"""Matrix A({n}, {n}) <Banded(40, 3)>; Matrix S({n}, {n}) <Banded(9, 9), SPD>
        Matrix B({n}, 45); X = inv(A)*B; Y = inv(A')*S*B; Z = inv(S)*B; d = logdet(A)"""
    actual = gpu.run(program, {"A": A, "S": S, "B": B})
    expected = {"X": inv(A) @ B, "Y": inv(A.T) @ S @ B, "Z": inv(S) @ B, "d": logdet(A)}
    for name, array in expected.items():
        assert_close(actual[name], array, units=100 * np.linalg.cond(A))


def store_sparse(gpu, rng, values):
    """Thins out A, M and X, and returns the names of their files."""
    files = {}
    for name in "AMX":
        stored = rng.random(values[name].shape) < 0.05
        # One slice is far longer than a thread's share, and one is empty.
        stored[3], stored[5] = True, False
        values[name] *= stored
        files[name] = f"{name}.tns"
        write_sparse(gpu.folder / files[name], rng, values[name], stored)
    return files


def declare_sparse(values):
    return re.sub(r"(?m) [AMX]\(.*$", r"\g<0> <Sparse>", declare(values))


@each_dtype
def test_multiplies_sparse_operands(gpu, rng, dtype):
    values = draw(rng, dtype, A=(300, 210), M=(300, 210), X=(90, 50, 61), x=(210,), y=(300,))
    values |= draw(rng, dtype, D=(210, 17), U=(90, 9), V=(50, 9), W=(61, 9))
    files = store_sparse(gpu, rng, values)
    A, M, X, x, y, D, U, V, W = values.values()
    program = declare_sparse(values)
    program += """a = A*x + y; b = A'*y; c = A*D; d = D'*A'; e = y'*A*x; f = (A .* M)*x; g = norm(X)
        h[i,r] = X[i,j,k]*V[j,r]*W[k,r]; p[k,r] = X[i,j,k]*U[i,r]*V[j,r]; q = dense(X)"""
    expected = {"a": A @ x + y, "b": A.T @ y, "c": A @ D, "d": D.T @ A.T, "e": y @ A @ x}
    expected |= {"f": (A * M) @ x, "g": np.linalg.norm(X.ravel()), "q": X}
    expected |= {"h": np.einsum("ijk,jr,kr->ir", X, V, W), "p": np.einsum("ijk,ir,jr->kr", X, U, V)}
    actual = gpu.run(program, values | files, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype)


@each_dtype
def test_keeps_sparse_intermediates(gpu, rng, dtype):
    values = draw(rng, dtype, A=(150, 150), M=(150, 150), X=(40, 30, 21), x=(150,), U=(150, 5))
    values |= draw(rng, dtype, W=(30, 4), z=(21,))
    files = store_sparse(gpu, rng, values)
    A, M, X, x, U, W, z = values.values()
    program = declare_sparse(values) + "IdentityMatrix I(150, 150)\n"
    program += """a = abs(A - M')'*x; b = (A + 3*I)*x; c[i] = A[i,j]*(x[i] - x[j])
        d = (A ./ (abs(U)*abs(U)'))*U; e = norm(A .* (U*U'))
        let Y[r,i,k] = X[i,j,k]*W[j,r]; f[i,r] = abs(Y)[r,i,k]*z[k]
        repeat 3 { x = abs(diag(x)*A)*x/50 }"""
    expected = {"a": abs(A - M.T).T @ x, "b": A @ x + 3 * x, "c": (A * (x[:, None] - x)).sum(1)}
    expected |= {"d": (A / (abs(U) @ abs(U).T)) @ U, "e": np.linalg.norm(A * (U @ U.T))}
    expected["f"] = abs(np.einsum("ijk,jr->irk", X, W)) @ z
    for _ in range(3):
        expected["x"] = x = abs(x[:, None] * A) @ x / 50
    actual = gpu.run(program, values | files, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype)


def test_iterates_on_scalars_that_stay_on_the_device(gpu, rng):
    A, b = spd(rng, 400, 50), rng.standard_normal(400)
    program = """Matrix A(400, 400) <SPD>; ColumnVector b(400); ColumnVector x(400); Scalar count
        r = b - A*x; p = r
        repeat 400 {
          let q = A*p; let before = r'*r; let alpha = before/(p'*q)
          x += alpha*p; r -= alpha*q; p = r + (r'*r)/before*p; count += 1
        } until norm(r) < 1e-12"""
    actual = gpu.run(program, {"A": A, "b": b, "x": np.zeros(400), "count": 0})
    assert_close(actual["x"], inv(A) @ b, units=5000)
    assert 20 < actual["count"] < 200


def test_checks_and_times(gpu):
    program = gpu.root / "examples" / "kalman_update.texc"
    assert "FAIL" not in gpu("check", program).stdout
    report = json.loads(gpu("bench", program, "--json", "--repeat=3").stdout)
    assert report["gpu"] and report["samples"] == 3 and report["seconds"] > 0


def test_keeps_its_promises_to_a_caller(gpu):
    inputs = gpu.root / "test" / "Runtime" / "Inputs" / "cuda"
    for program in inputs.glob("*.texc"):
        gpu(program, "--target=cuda", "-o", f"{program.stem}.cu")
    command = [*NVCC, "-arch=native", "-I.", inputs / "caller.cu", *link_flags(gpu), "-o", "caller"]
    subprocess.run(command, cwd=gpu.folder, check=True)
    subprocess.run([gpu.folder / "caller"], check=True, timeout=60)


def test_the_example_runs_from_cuda_and_from_python(gpu):
    example = gpu.root / "examples" / "cuda"
    gpu(example / "least_squares.texc", "--target=cuda", "--extern-c", "-o", "least_squares.cu")

    def output_of(*command):
        return subprocess.check_output(command, cwd=gpu.folder, text=True)

    build = [*NVCC, "-arch=native", "-I.", "least_squares.cu", *link_flags(gpu)]
    output_of(*build, example / "fit_line.cu", "-o", "fit_line")
    assert output_of("./fit_line") == "y = 0.70 + 2.20 t\n"
    if not all(map(find_spec, ["torch", "cupy"])):
        pytest.skip("needs PyTorch and CuPy")
    output_of(*build, "-shared", "-Xcompiler=-fPIC", "-o", "formulas.so")
    printed = output_of(sys.executable, example / "fit_line.py", "./formulas.so")
    assert printed == "PyTorch: y = 0.70 + 2.20 t\nCuPy: y = 0.70 + 2.20 t\n"
