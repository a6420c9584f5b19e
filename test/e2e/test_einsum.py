"""Random sums of einsums against numpy.einsum. Many statements share a program, and so a build."""

import numpy as np
import pytest
from index_notation import spell_product

# Indices of one size share it, so that tensors can recur under other names, and have diagonals.
SIZE_OF = dict(zip("abcdefghij", "ppqqrrsstu", strict=True))
SMALL = {"p": 2, "q": 3, "r": 5, "s": 7, "t": 11, "u": 1}


class RandomProgram:
    """Statements, with the values of their inputs and of their outputs."""

    def __init__(self, seed, sizes, run_time=(), row_major=0.2, batches=True):
        self.rng = np.random.default_rng(seed)
        self.sizes, self.row_major, self.batches = sizes, row_major, batches
        self.lines = [
            f"{name} ~ {20 * extent + 3}" if name in run_time else f"{name} = {extent}"
            for name, extent in sizes.items()
        ] + ["Scalar alpha", "Scalar zero"]
        self.inputs = {"alpha": 1.5, "zero": 0.0}
        self.outputs = {}
        self.readable = {}
        self.lines.append("unit = alpha + zero")
        self.outputs["unit"] = 1.5

    def chance(self, probability):
        return self.rng.random() < probability

    def shape(self, indices):
        return [self.sizes[SIZE_OF[index]] for index in indices]

    def declare(self, indices):
        name = f"T{len(self.lines)}"
        layout = " <RowMajor>" if self.chance(self.row_major) else ""
        self.lines.append(f"Tensor {name}({', '.join(SIZE_OF[i] for i in indices)}){layout}")
        return name

    def factor(self, indices):
        """A name and its value: often a tensor that an earlier statement read or wrote."""
        known = self.readable.setdefault("".join(SIZE_OF[index] for index in indices), [])
        if not known or self.chance(0.4):
            name = self.declare(indices)
            self.inputs[name] = self.rng.uniform(-1, 1, self.shape(indices))
            known.append((name, self.inputs[name]))
        return known[self.rng.integers(len(known))]

    def index_lists(self, result):
        count = self.rng.choice([1, 2, 2, 2, 2, 3, 3, 4])
        others = [index for index in self.rng.permutation(list(SIZE_OF)) if index not in result]
        lists = [[] for _ in range(count)]
        for index in [*result, *others[: self.rng.integers(0, 3) + (count > 1)]]:
            holders = 1 if index in result else 2
            if self.chance(0.15):  # a broadcast, a batch index, or a sum within one factor
                holders = self.rng.integers(0, 4) if self.batches else holders - 1
            for holder in self.rng.permutation(count)[:holders]:
                lists[holder] += [index] * (2 if self.chance(0.05) else 1)
        lists = ["".join(self.rng.permutation(indices)) for indices in lists if indices]
        return lists or [others[0]]

    def product(self, lists, factors, result):
        text = spell_product(list(zip((name for name, _ in factors), lists, strict=True)), result)
        values = [value for _, value in factors] + [np.ones(self.shape(result))]
        return text, np.einsum(f"{','.join([*lists, result])}->{result}", *values, optimize=True)

    def terms(self, result):
        lists = self.index_lists(result)
        factors = [self.factor(indices) for indices in lists]
        yield self.product(lists, factors, result)
        if self.chance(0.25):  # a common factor, or the same product again
            yield self.product(lists, [*factors[:-1], self.factor(lists[-1])], result)
        if self.chance(0.25):  # the same product with its indices renamed
            swap = str.maketrans("abcdefgh", "badcfehg")
            if self.batches:
                yield self.product([one.translate(swap) for one in lists], factors, result)

    def add_statement(self):
        result = "".join(self.rng.permutation(list(SIZE_OF))[: self.rng.integers(0, 5)])
        name = self.declare(result) if result else f"s{len(self.lines)}"
        target = f"{name}[{','.join(result)}]" if result else name
        text, total = "", np.zeros(self.shape(result))
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            for product, value in self.terms(result):
                word, number = self.coefficient()
                text += f" {word}{product}"
                total = total + number * value
        if result and self.chance(0.4):
            word, number = ("+ zero * ", 0) if self.chance(0.3) else self.coefficient()
            old = self.rng.uniform(-1, 1, total.shape)
            self.inputs[name] = old if number else old * np.nan
            text += f" {word}{target}"
            total = total + number * old
        self.lines.append(f"{target} = {text.removeprefix(' + ')}")
        self.outputs[name] = total
        scale = np.abs(total).max(initial=0)
        if result and scale < 10:
            self.readable.setdefault("".join(SIZE_OF[i] for i in result), []).append((name, total))

    def coefficient(self):
        choices = [("+ ", 1), ("+ ", 1), ("- ", -1), ("+ 0.5 * ", 0.5), ("- alpha * ", -1.5)]
        return choices[self.rng.integers(len(choices))]

    def check(self, texc, statements, *options, tolerance=1e-11):
        for _ in range(statements):
            self.add_statement()
        actual = texc.run("\n".join(self.lines) + "\n", self.inputs, *options)
        for name, expected in self.outputs.items():
            bound = tolerance * max(1, np.abs(expected).max(initial=0))
            np.testing.assert_allclose(actual[name], expected, rtol=0, atol=bound, err_msg=name)


@pytest.mark.parametrize("strategy", ["auto", "ttgt", "gett", "loops"])
def test_fixed_sizes(texc, strategy):
    RandomProgram(1, SMALL).check(texc, 20, f"--strategy={strategy}")


@pytest.mark.parametrize("strategy", ["auto", "ttgt", "loops"])
def test_run_time_sizes(texc, strategy):
    RandomProgram(2, SMALL, run_time="qrst").check(texc, 15, f"--strategy={strategy}")


@pytest.mark.parametrize("run_time", ["", "pqrst"])
def test_loops_over_gemm(texc, run_time):
    # A batch index in first place can rule LoG out.
    RandomProgram(3, SMALL, run_time, batches=False).check(texc, 20, "--strategy=log")


@pytest.mark.parametrize("strategy, run_time", [("auto", ""), ("log", "qr"), ("loops", "qr")])
def test_empty_extents(texc, strategy, run_time):
    program = RandomProgram(4, SMALL | {"q": 0}, run_time, batches=False)
    program.check(texc, 15, f"--strategy={strategy}")


def test_single_precision(texc):
    RandomProgram(5, SMALL | {"t": 37}).check(texc, 15, "--dtype=f32", tolerance=1e-4)
