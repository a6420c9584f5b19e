"""The random programs of test_random_programs.py, on a GPU and in both precisions.

TEXC_SEEDS, TEXC_STATEMENTS and TEXC_REDUCE mean what they do there.
"""

import shutil

import pytest
from conftest import NOT_FOR_GPU
from random_programs.gpu import random_gpu_program, with_one_more_dense
from test_random_programs import REDUCE, SEEDS, STATEMENTS, find_fault, reduce


@pytest.mark.parametrize("dtype", ["f64", "f32"])
@pytest.mark.parametrize("seed", SEEDS)
def test_is_as_accurate_as_written(gpu, seed, dtype):
    gpu.environment |= {"XDG_CACHE_HOME": str(gpu.folder), "TEXC_CUDAFLAGS": "-Werror=all-warnings"}
    program, expected = random_gpu_program(gpu, seed, STATEMENTS, dtype)
    # The plan for the data may need a sparse result where that for the estimates did not.
    while (fault := find_fault(gpu, program, expected)) and NOT_FOR_GPU.search(fault):
        program = with_one_more_dense(program)
    if fault:
        reduced = f"\n{reduce(gpu, program, expected)}" if REDUCE else ""
        pytest.fail(f"seed {seed}, {dtype}: {fault}{reduced}", pytrace=False)
    shutil.rmtree(gpu.folder)
