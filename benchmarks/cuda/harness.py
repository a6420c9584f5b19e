"""Builds texc's functions for a GPU and for the CPU, and calls them on PyTorch's own tensors."""

import argparse
import ctypes
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import torch

DTYPES = {"f64": torch.float64, "f32": torch.float32}
#: Of a result from the CPU's, relatively, on well-conditioned data.
TOLERANCES = {"f64": 1e-10, "f32": 2e-3}
NVCC = "nvcc -arch=native --extended-lambda --expt-relaxed-constexpr -cudart=shared"

Operands = dict[str, torch.Tensor | float]


def add_options(parser: argparse.ArgumentParser) -> None:
    build = Path(__file__).resolve().parents[2] / "build"
    parser.add_argument("--build", type=Path, default=build, help="texc's build folder")
    parser.add_argument("--dtype", choices=DTYPES, default="f64")
    parser.add_argument("--once", action="store_true", help="only compare, as for a sanitizer")


class Function:
    """The C entry point of one program, whose run-time sizes must all be fixed."""

    def __init__(self, build: Path, program: Path, options: list[str], source: Path) -> None:
        """`source` is the file to generate. If it ends in .cu, the function is for the GPU."""
        self.is_for_gpu = source.suffix == ".cu"
        target = "--target=cuda" if self.is_for_gpu else "--ignore-tuning"
        texc = build / "bin" / "texc"
        subprocess.run([texc, program, *options, target, "--extern-c", "-o", source], check=True)
        compiler = f"{NVCC} -ltexc_cuda" if self.is_for_gpu else "c++ -march=native"
        flags = "-Xcompiler=-fPIC" if self.is_for_gpu else "-fPIC"
        library, libraries = source.with_suffix(".so"), build.resolve() / "lib"
        command, *rest = compiler.split()
        rest += [flags, "-std=c++20", "-O3", "-shared", f"-I{build}/include", f"-L{libraries}"]
        rest += ["-ltexc_runtime", "-Xlinker", f"-rpath={libraries}", "-o", str(library)]
        subprocess.run([command, source, *rest], check=True)

        header = source.with_suffix(".h").read_text()
        self.names: list[str] = re.findall(r"@param\[\S+\] (\w+)", header)
        self.written: list[str] = re.findall(r"@param\[\S*out\] (\w+)", header)
        self.library = ctypes.CDLL(str(library))
        self.library.texc_error_message.restype = ctypes.c_char_p
        self.entry = self.library[re.findall(r"(?m)^int (\w+)", header)[0]]
        self.scalar = ctypes.c_float if "--dtype=f32" in options else ctypes.c_double

    def bind(self, operands: Operands) -> Callable[[], None]:
        """A call on the memory of these tensors. For a GPU it only queues the work."""
        values = [operands[name] for name in self.names[: -1 if self.is_for_gpu else None]]
        arguments = [
            self.scalar(each) if isinstance(each, float) else ctypes.c_void_p(each.data_ptr())
            for each in values
        ]
        arguments += [_stream()] if self.is_for_gpu else []
        return lambda: self._check(self.entry(*arguments))

    def results(self, operands: Operands) -> dict[str, torch.Tensor]:
        """Of one call, on copies of what it writes."""
        device = "cuda" if self.is_for_gpu else "cpu"
        tensors = {
            name: each.to(device, copy=name in self.written)
            for name, each in operands.items()
            if isinstance(each, torch.Tensor)
        }
        self.bind(operands | tensors)()
        if self.is_for_gpu:
            self._check(self.library.texc_cuda_wait(_stream()))
        return {name: tensors[name] for name in self.written}

    def _check(self, status: int) -> None:
        if status != 0:
            raise SystemExit(f"error: {self.library.texc_error_message().decode()}")


def _stream() -> ctypes.c_void_p:
    return ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)


def build_all(
    build: Path, programs: Iterable[Path], options: list[str], folder: Path, suffix: str
) -> list[Function]:
    def build_one(numbered: tuple[int, Path]) -> Function:
        number, program = numbered
        return Function(build, program, options, folder / f"{suffix[1:]}{number}{suffix}")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(build_one, enumerate(programs)))


def distance(actual: torch.Tensor, expected: torch.Tensor) -> float:
    expected = expected.to(actual.device).reshape(actual.shape).double()
    return float(torch.linalg.vector_norm(actual - expected) / (expected.norm() or 1))


def require_close(what: str, distances: Iterable[float], dtype: str) -> float:
    found = list(distances)
    if not all(each <= TOLERANCES[dtype] for each in found):
        raise SystemExit(f"error: {what} differ by {', '.join(f'{each:.1e}' for each in found)}")
    return max(found)


def seconds(calls: Sequence[Callable[[], object]], calls_per_wait: int = 1) -> list[float]:
    """For each, the median time from a call to the end of its work, after two rounds to warm up.
    They take turns, since a card slows down as it draws more power."""

    def time_once(call: Callable[[], object]) -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls_per_wait):
            call()
        torch.cuda.synchronize()
        return (time.perf_counter() - start) / calls_per_wait

    rounds: list[list[float]] = []
    while len(rounds) < 7 or sum(map(sum, rounds[2:])) * calls_per_wait < 0.2:
        rounds.append([time_once(call) for call in calls])
    return [median(times) for times in zip(*rounds[2:], strict=True)]


def describe_machine() -> str:
    card = torch.cuda.get_device_name()
    return f"{card}, PyTorch {torch.__version__}, CUDA {torch.version.cuda}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(first: str, *titles: str) -> None:
    print_row(first, *titles)
    print_row("---", *["---:"] * len(titles))
