"""The limits of docs/limits.md. With little memory and time, input at one compiles, and input past
it is refused."""

import resource
import subprocess

import numpy as np
import pytest

MEMORY_BYTES = 2 << 30
CPU_SECONDS = 60
SQUARE = "Matrix A(5, 5)\n"


def capped(texc, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    return subprocess.run(
        [texc.path, *arguments],
        cwd=texc.folder,
        env=texc.environment | {"OMP_NUM_THREADS": "1"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )


def assert_refused(result, *phrases):
    assert result.returncode == 1, result.stderr[-2000:]
    for phrase in phrases:
        assert phrase in result.stderr


def numbered(pattern, count, separator):
    return separator.join(pattern.format(i, i + 1) for i in range(count))


def letters(number):
    """A name for a macro, which cannot have digits."""
    return "\\m" + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def document(equation, preamble=""):
    body = f"% texc: Matrix B(5, 5); {SQUARE}\\[ B = {equation} \\]"
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def macro_chain(length, copies):
    """Each macro calls the one before, `copies` times."""
    macros = [f"\\def{letters(i)}{{{letters(i - 1) * copies}}}" for i in range(1, length)]
    return document(f"A {letters(length - 1)}", "\n".join([f"\\def{letters(0)}{{}}", *macros]))


def matrices(count):
    return "".join(f"Matrix A{i}({2 + i % 7}, {2 + (i + 1) % 7})\n" for i in range(count))


def tensor(order, properties=""):
    indices = numbered("i{}", order, ",")
    return f"Tensor T({', '.join(['2'] * order)}) {properties}\ns = T[{indices}]*T[{indices}]\n"


def sparse_product(factors):
    vectors = numbered("ColumnVector x{}(9)\n", factors - 1, "")
    return f"Matrix S(9, 9) <CSR>\n{vectors}y[j] = S[i,j]*{numbered('x{}[i]', factors - 1, '*')}\n"


# A program of any size, the largest size that is accepted, and what is said of larger ones.
PLAIN = {
    "parentheses": (lambda n: f"{SQUARE}B = {'(' * n}A{')' * n}", 200, "at most 200 deep"),
    "calls": (lambda n: f"{SQUARE}B = {'inv(A + ' * n}A{')' * n}", 190, "at most 200 deep"),
    "signs": (lambda n: f"{SQUARE}B = {'-' * n}A", 200, "at most 200 deep"),
    "transposes": (lambda n: SQUARE + "B = A" + "'" * n, 200, "at most 200 deep"),
    "sizes": (
        lambda n: numbered("n{} = n{}\n", n, "") + f"n{n} = 1\nMatrix A(n0, 2)\nB = A",
        190,
        "at most 200 deep",
    ),
    "sum": (
        lambda n: numbered("Matrix A{}(3, 4)\n", n, "") + "B = " + numbered("A{}", n, " + "),
        4000,
        "at most 4000 operands",
    ),
    "chain": (
        lambda n: matrices(n) + "B = " + numbered("A{}", n, "*"),
        2000,
        "at most 2000 factors",
    ),
    "power": (lambda n: SQUARE + "B = " + "*".join("A" * n), 2000, "at most 2000 factors"),
    "network": (
        lambda n: matrices(n) + f"B[i0,i{n}] = " + numbered("A{0}[i{0},i{1}]", n, "*"),
        2000,
        "at most 2000 factors",
    ),
    "loops": (lambda n: SQUARE + "repeat 2 {\n" * n + "A = A*A\n" + "}\n" * n, 8, "at most 8 deep"),
    "order": (tensor, 32, "dimensions; the limit is 32"),
    "sparse order": (lambda n: tensor(n, "<COO>"), 16, " dimensions"),
    "exponent": (lambda n: f"{SQUARE}B = A^{n}", 32, "from -32 to 32"),
    "sparse product": (sparse_product, 63, "at most 63"),
}
LATEX = {
    "braces": (lambda n: document("{" * n + "A" + "}" * n), 190, "at most 200 deep"),
    "parentheses": (lambda n: document("(" * n + "A" + ")" * n), 190, "at most 200 deep"),
    "operands": (lambda n: document("+".join("A" * n)), 3990, "at most 4000 operands"),
    "factors": (lambda n: document("A" * n), 2000, "at most 2000 factors"),
    "macro depth": (lambda n: macro_chain(n, 1), 1000, "at most 1000 deep"),
    "expansion": (lambda n: macro_chain(n, 2), 20, "at most 4000000 tokens"),
    "display": (lambda n: document("A" + "\\," * n), 99_000, "at most 100000 tokens"),
}
CASES = [
    pytest.param(f"program.{suffix}", *case, id=f"{suffix} {name}")
    for suffix, cases in [("texc", PLAIN), ("tex", LATEX)]
    for name, case in cases.items()
]


@pytest.mark.parametrize(("name", "program", "largest", "message"), CASES)
def test_program(texc, name, program, largest, message):
    accepted = capped(texc, texc.write(program(largest), name))
    assert accepted.returncode == 0, accepted.stderr[-2000:]
    for size in [largest + largest // 10 + 1, 10 * largest]:
        assert_refused(capped(texc, texc.write(program(size), name)), f"{name}:", message)


def test_file_that_includes_itself(texc):
    texc.write("\\input{part}\\input{part}", "part.tex")
    assert_refused(capped(texc, texc.write(document("A", "\\input{part}"), "a.tex")), "part")


def test_fixed_extents_that_overflow(texc):
    program = "n = 4000000000\nTensor T(n, n, n)\nU = 2*T\n"
    assert_refused(capped(texc, texc.write(program)), "`T` has 6.4e+28 elements")


OUTER = "n ~ 10\nColumnVector x(n)\n"


@pytest.mark.parametrize(
    ("statement", "length", "phrases"),
    [
        ("A = x*x'", 20_000, ["20000 x 20000", "3.2 GB"]),
        ("A = x*x'", 1_000_000, ["1000000 x 1000000", "8000 GB"]),
        ("T[i,j,k,l] = x[i]*x[j]*x[k]*x[l]", 100_000, ["100000 x 100000 x 100000 x 100000"]),
        ("IdentityMatrix I(n, n)\ny = inv(I + x*x' .* (x*x'))*x", 20_000, ["3.2 GB"]),
    ],
    ids=["past the cap", "past the machine", "overflow", "temporary"],
)
def test_data_that_does_not_fit(texc, statement, length, phrases):
    arguments = texc.bind({"x": np.ones(length)})
    result = capped(texc, "run", texc.write(OUTER + statement), *arguments, "-o", "out")
    assert_refused(result, *phrases)
    assert not (texc.folder / "out").exists()


def test_npy_header_that_promises_too_much(texc):
    with (texc.folder / "x.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**15,)}
        np.lib.format.write_array_header_1_0(file, header)
    result = capped(texc, "run", texc.write(OUTER + "y = 2*x"), "x=x.npy")
    assert_refused(result, "x.npy", str(10**15))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 " * 17 + "1\n", "16"),
        ("1 1 1\n" + "1" * (1 << 21), "x.tns:2: error: the line is longer than 1048576 bytes"),
    ],
    ids=["modes", "line"],
)
def test_tensor_file(texc, text, message):
    assert_refused(capped(texc, "tensor", "stats", texc.write(text, "x.tns")), message)


def test_sparse_extents_that_a_format_cannot_hold(texc):
    texc.write("1 1 1\n3000000000000 2 1\n", "A.tns")
    program = texc.write("m ~ 9; n ~ 9\nMatrix A(m, n) <CSR>\ns = A[i,j]*A[i,j]\n")
    assert_refused(capped(texc, "run", program, "A=A.tns"), "GB")
