"""How the package shares a process: threads, forks, signals, memory and the end."""

import concurrent.futures
import multiprocessing
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose

import texc

SOLVE = texc.compile("x = inv(A*A' + I)*b")


def solve(seed):
    rng = np.random.default_rng(seed)
    n = 200 + 10 * (seed % 4)
    A, b = rng.random((n, n)), rng.random(n)
    for _ in range(3):
        assert_allclose(SOLVE(A=A, b=b), np.linalg.solve(A @ A.T + np.eye(n), b), atol=1e-9)
        assert_allclose(texc.einsum("ij,kj->ki", A, A), A @ A.T)
    return seed


def test_threads_call_beside_numpys_blas():
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, range(16))) == list(range(16))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_children_call_what_their_parent_has(method):
    solve(0)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(solve, range(4)).get(60) == list(range(4))
        results = pool.apply_async(SOLVE, kwds={"A": np.eye(2), "b": np.ones(2)})
        assert_allclose(results.get(60), 0.5)


def test_other_threads_run_during_a_call():
    flag = np.zeros(1)
    spin = texc.compile("repeat count { x = tanh(A*x) }")
    arguments = {"A": np.ones((500, 500)), "x": np.ones(500)}
    spin(**arguments, count=1)
    started = threading.Event()

    def work():
        started.set()
        spin(**arguments, count=20_000)
        flag[0] = 1

    thread = threading.Thread(target=work)
    thread.start()
    started.wait()
    passes = 0
    while not flag[0]:
        passes += 1
    thread.join()
    assert passes > 200_000


@pytest.mark.parametrize("shape", [(), (300,)], ids=["scalars", "arrays"])
def test_ctrl_c_stops_a_call(script, shape):
    printed = script(f"""
        import threading
        f = texc.compile("repeat count {{ x = cos(x) }}")
        x = np.zeros({shape})
        f(x=x, count=1)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            f(x=x, count=10**14)
        except KeyboardInterrupt:
            print(f(x=x, count=1).min())
    """)
    assert printed == "1.0\n"


def test_ctrl_c_stops_a_build_and_leaves_nothing(script, builds, tmp_path, monkeypatch):
    compiler = tmp_path / "slow.sh"
    compiler.write_text("#!/bin/sh\necho $$ > pid\nsleep 0.3\nkill -INT $PPID\nsleep 600\n")
    compiler.chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))
    printed = script("""
        try:
            texc.compile("y = 2*x")(x=1.0)
        except KeyboardInterrupt:
            print(os.path.exists(f"/proc/{int(open('pid').read())}"))
    """)
    assert printed == "False\n"
    assert list(builds.folder.glob("builds/*")) == []


def test_a_handler_cannot_reenter_the_function_that_it_interrupts(script):
    printed = script("""
        f = texc.compile("repeat count { x = cos(A*x) }")
        f(A=np.eye(9), x=np.zeros(9), count=1)
        signal.signal(signal.SIGALRM, lambda *_: f(A=np.eye(9), x=np.zeros(9), count=1))
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        try:
            f(A=np.eye(9), x=np.zeros(9), count=10**14)
        except texc.Error as error:
            print(error)
    """)
    assert "in the middle of it" in printed


def test_the_interpreter_may_end_during_a_call(script):
    script("""
        import threading, time
        f = texc.compile("repeat count { x = cos(x) }")
        f(x=np.zeros(9), count=1)
        def call_again():
            while True:
                f(x=np.zeros(9), count=1)
        threading.Thread(target=call_again, daemon=True).start()
        threading.Thread(target=lambda: f(x=np.zeros(9), count=10**14), daemon=True).start()
        time.sleep(0.2)
    """)


def test_too_large_a_result_is_an_exception():
    with pytest.raises(MemoryError):
        texc.einsum("i,j,k->ijk", *[np.ones(10**6)] * 3)
    with pytest.raises(texc.Error, match="out of memory"):
        texc.compile("s = logdet(x*x' + abs(x*y'))")(x=np.ones(10**7), y=np.ones(10**7))


def test_memory_grows_neither_with_calls_nor_with_functions(script):
    printed = script("""
        def megabytes():
            return int(open("/proc/self/statm").read().split()[1]) / 256
        A, x = np.ones((4000, 4000)), np.ones(4000)
        sizes = []
        for k in range(8):
            texc.compile(f"let L = chol(A + {k + 1}*I); s = L[end,end]")(A=A)
            sizes.append(megabytes())
        g = texc.compile("y = a*x\\ns = sum(x)")
        for repeat in range(2):
            for k in range(100_000):
                g(a=k, x=x[:50])
            for k in range(5000):
                g(a=k, x=x[:100:2])
            sizes.append(megabytes())
        print(sizes[7] - sizes[3], sizes[9] - sizes[8])
    """)
    by_functions, by_calls = map(float, printed.split())
    assert by_functions < 100  # Each has a workspace of 128 MB.
    assert by_calls < 1


def test_the_count_of_threads_is_the_calling_threads():
    def choose():
        texc.set_threads(3)
        return texc.get_threads()

    before = texc.get_threads()
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        assert pool.submit(choose).result() == 3
    assert texc.get_threads() == before
