"""Smaller versions of a program, with which to reduce a failure."""

from dataclasses import replace

from .expressions import Unsuitable
from .program import Loop


def smaller_versions(program):
    """Valid programs with one statement, option or subexpression less, and their outputs."""
    for candidate in edit_program(program):
        try:
            if outputs := candidate.outputs(candidate.execute()):
                yield candidate, outputs
        except (Unsuitable, KeyError):
            continue


def edit_program(program):
    for steps in edit_steps(tuple(program.steps)):
        yield replace(program, steps=steps)
    if program.estimates:
        yield replace(program.without("--size"), estimates={})
    for option in program.options:
        yield program.without(option)


def edit_steps(steps):
    count = len(steps)
    for length in sorted({count // 2, count // 4, 1} - {0}, reverse=True):
        for end in range(count, 0, -length):
            yield steps[: max(end - length, 0)] + steps[end:]
    for position, step in enumerate(steps):
        for replacement in edit_step(step):
            yield steps[:position] + replacement + steps[position + 1 :]


def edit_step(step):
    if not isinstance(step, Loop):
        yield from ((replace(step, value=value),) for value in simplifications(step.value))
        return
    yield step.steps
    if step.condition:
        yield (replace(step, condition=None),)
    yield from ((replace(step, steps=steps),) for steps in edit_steps(step.steps) if steps)


def simplifications(expr):
    """`expr` with one part replaced by a smaller one of the same shape."""
    for arg in expr.args:
        if (
            arg.shape == expr.shape
            and expr.op != "dense"
            and (expr.shape or expr.op in ("+", "-", "*", "/"))
        ):
            yield arg
    for position, arg in enumerate(expr.args):
        before, after = expr.args[:position], expr.args[position + 1 :]
        is_square = arg.shape and arg.shape[0] == arg.shape[1]
        if len(expr.args) > 2 and (expr.op != "*" or is_square or not expr.shape):
            yield replace(expr, args=before + after)
        for smaller in simplifications(arg):
            yield replace(expr, args=(*before, smaller, *after))
