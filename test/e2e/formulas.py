"""Programs of many short statements, each beside its value in NumPy."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.testing import assert_allclose

# Fixed sizes, and run-time ones with estimates on the same side of each other, but far larger.
SETTINGS = {
    "fixed": (False, []),
    "run-time": (True, []),
    "row-major": (False, ["--layout=row"]),
    "f32, run-time, row-major": (True, ["--dtype=f32", "--layout=row"]),
}


@dataclass
class Formulas:
    sizes: dict
    declarations: str
    values: dict
    # Statements, and a function of the values for each output that they assign.
    cases: list

    def text(self, at_run_time=False):
        sizes = [
            f"{name} ~ {20 * size}" if at_run_time else f"{name} = {size}"
            for name, size in self.sizes.items()
        ]
        return "\n".join([*sizes, self.declarations, *(text for text, _ in self.cases), ""])

    def expected(self):
        names = {"np": np, **self.sizes, **self.values}
        return {
            name: np.asarray(eval(formula, names) if isinstance(formula, str) else formula)
            for _, outputs in self.cases
            for name, formula in outputs.items()
        }

    def compare(self, outputs, tolerance):
        expected = self.expected()
        assert outputs.keys() == expected.keys()
        for name, value in expected.items():
            assert outputs[name].shape == value.shape, name
            scale = np.abs(value[np.isfinite(value)]).max(initial=0)
            assert_allclose(outputs[name], value, rtol=0, atol=tolerance * scale, err_msg=name)

    def run(self, texc, setting):
        at_run_time, options = SETTINGS[setting]
        outputs = texc.run(self.text(at_run_time), self.values, *options)
        self.compare(outputs, 1e-4 if "f32" in setting else 1e-12)

    def check(self, texc):
        """`texc check` evaluates the same statements in its own way."""
        texc("check", texc.write(self.text()), *texc.bind(self.values))


def case(statement, formula):
    return statement, {re.match(r"\w+", statement)[0]: formula}
