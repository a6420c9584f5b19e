"""What the planner has decided."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from texc import _drawing


class Step(NamedTuple):
    formula: str
    kernel: str
    flops: float
    seconds: float
    # Whether it only tests that the plan suits the data.
    is_guard: bool
    # The earlier steps and the inputs that it reads, and the outputs that it completes.
    after: list[int]
    inputs: list[str]
    outputs: list[str]


@dataclass(frozen=True, repr=False)
class Plan:
    """The steps of a function and their estimated costs. A notebook draws it as a graph."""

    __module__ = "texc"

    steps: list[Step]
    flops: float
    seconds: float
    workspace_bytes: int
    # As `texc explain` prints it, and with `--dot`.
    text: str
    dot: str

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        return cls(**{**fields, "steps": [Step(*step) for step in fields["steps"]]})

    def __repr__(self) -> str:
        return self.text

    def svg(self) -> str:
        """The flow of values among the steps."""
        graph = _drawing.Graph()
        for number, step in enumerate(self.steps):
            sources = [("step", earlier) for earlier in step.after]
            for name in step.inputs:
                graph.add(("input", name), [name], "operand", [])
            graph.add(
                ("step", number),
                [step.formula, f"{step.kernel}, {step.flops:.3g} flop"],
                "guard" if step.is_guard else "step",
                [*sources, *(("input", name) for name in step.inputs)],
            )
            for name in step.outputs:
                graph.add(("output", name), [name], "operand", [("step", number)])
        return graph.to_svg()

    def _repr_svg_(self) -> str:
        return self.svg()
