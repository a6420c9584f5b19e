"""Fits a random program to what a GPU can do."""

import subprocess
from dataclasses import replace

from conftest import NOT_FOR_GPU

from .generator import random_program


def is_refused(texc, program, *arguments):
    command = [texc.path, "explain", texc.write(str(program)), *program.options, *arguments]
    said = subprocess.run([*command, "--target=cuda"], capture_output=True, text=True).stderr
    return NOT_FOR_GPU.search(said) is not None


def with_one_more_dense(program):
    """Outputs go first. None if nothing is sparse."""
    sparse = [name for name, operand in program.operands.items() if operand.format]
    if not sparse:
        return None
    name = min(sparse, key=lambda name: program.operands[name].array is not None)
    dense = replace(program.operands[name], format=None)
    return replace(program, operands=program.operands | {name: dense})


def random_gpu_program(texc, seed, length, dtype):
    """A program and its outputs. Sparse operands are made dense until texc takes it,
    and another is drawn if it has a `fit`, an `expm` or a `sqrtm`."""
    while True:
        program, expected = random_program(seed, length, dtype)
        program = program.without("--reorder", "--memory-limit", "--no-exceptions")
        while program and is_refused(texc, program):
            program = with_one_more_dense(program)
        if program:
            return program, expected
        seed += 10**6
