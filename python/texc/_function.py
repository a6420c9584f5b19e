"""Compiled functions."""

import os
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from texc import _arguments, _arrays, _core, _display, _options, _running
from texc._arguments import Target
from texc._errors import DTypeError, Error
from texc._options import Accuracy, Check, Options, Properties
from texc._plan import Plan
from texc._program import Call, Operand, Program, Route, Trace
from texc._results import get_result_type
from texc._source import Source, Syntax


def compile(
    source: str | os.PathLike[str],
    /,
    *,
    properties: Mapping[str, Properties] | None = None,
    syntax: Syntax | None = None,
    dtype: DTypeLike | None = None,
    accuracy: Accuracy = "fast",
    check: Check = "first",
    memory_limit: int | None = None,
    **operands: Properties,
) -> "Function":
    """Makes a function of a formula, which is planned and built when it is first called.

    Args:
        source: The text, in plain syntax or LaTeX, or the path of a file.
        properties: What holds of operands, such as `{"A": "SPD"}`. Further keywords say the
            same: `A="SPD"`.
        syntax: That of a text. By default it is LaTeX if it has a backslash, `$`, `_{` or `^{`.
        dtype: float32 or float64. By default the arguments of each call decide.
        accuracy: "stable" takes no rewrite that needs a guard.
        check: Which calls test their arguments for the declared properties. "first" is the first
            with each set of shapes.
        memory_limit: The most bytes of workspace that a plan may use.
    """
    _options.require_choice("accuracy", accuracy, "fast", "stable")
    _options.require_choice("check", check, "first", "always", "never")
    text = Source.of(source, syntax)
    named = {text.name_operand(name): each for name, each in operands.items()}
    options = Options(
        _options.read_properties({**(properties or {}), **named}),
        _options.read_dtype(dtype),
        accuracy,
        check,
        _options.read_memory_limit(memory_limit),
    )
    return Function(text, options)


class Function(_core.Dispatcher):
    """A program of `texc.compile`. Call it with a keyword for each input.

    It returns its output, or a named tuple of several. `out=` takes an array to write instead, or
    a tuple or a dict of arrays.

    The methods that show it take the same keywords, and without any show the last plan that was
    made, or else that for the declared sizes.
    """

    __module__ = "texc"

    def __init__(self, source: Source, options: Options) -> None:
        super().__init__()
        try:
            self._sketch = _core.sketch(source.text, os.fsencode(source.name))
        except Error as error:
            if source.name == "formula.texc" and b"^" in source.text:
                error.add_note('If this is LaTeX, pass syntax="latex".')
            raise
        self._program = Program(source, options, keeps_last=True)
        self._reads_out: bool | None = None if source.mentions("out") else False

    def __reduce__(self) -> tuple[type[Self], tuple[Source, Options]]:
        return type(self), (self._program.source, self._program.options)

    def __repr__(self) -> str:
        return f"<texc.Function {_display.summarize(self._program.source)}>"

    def _repr_html_(self) -> str:
        try:
            description = self._describe({})
        except Error:
            return _display.to_html(self._sketch, self._program.source, None)
        return _display.to_html(description.latex(), self._program.source, _plan(description))

    def plan(self, /, **arguments: Any) -> Plan:
        """The steps that a call takes, with their costs."""
        return _plan(self._describe(arguments))

    def explain(self, /, **arguments: Any) -> str:
        """The plan and the reasons for it, as `texc explain` prints them."""
        return self.plan(**arguments).text

    def cpp(self, /, **arguments: Any) -> str:
        """The generated C++."""
        return self._describe(arguments).cpp()

    def plain(self, /, **arguments: Any) -> str:
        """The program as it was understood, with all its declarations, in plain syntax."""
        return self._describe(arguments).plain()

    def latex(self, /, **arguments: Any) -> str:
        """The same in LaTeX. Before any shapes are known, it has only the equations."""
        try:
            return self._describe(arguments).latex()
        except Error:
            if arguments or not self._sketch:
                raise
            return self._sketch

    def _describe(self, keywords: dict[str, Any]) -> _core.Description:
        if not keywords and self._program.last:
            return self._program.last
        inputs, out = self._split(keywords)
        call = self._make_call(inputs)
        if out is not None:
            self._read_targets(call, out, 0)
        try:
            description = self._program.last = self._program.adapt(call).describe()
        except Error as error:
            if not keywords:
                error.add_note("No plan has been made yet, so pass the arguments of a call.")
            raise
        return description

    def _make_call(self, given: Mapping[str, Any]) -> Call:
        dtype = self._program.options.dtype
        return _arguments.describe(_arguments.convert_inputs(given, dtype), dtype)

    def _split(self, keywords: dict[str, Any]) -> tuple[dict[str, Any], Any]:
        """The inputs by the names of their operands, and `out` unless it is one of them."""
        source = self._program.source
        inputs = {source.name_operand(name): value for name, value in keywords.items()}
        if len(inputs) < len(keywords):
            raise Error("an operand is given twice, with and without its `_`")
        if "out" in inputs and self._reads_out is None:
            self._reads_out = self._has_input_out(inputs)
        return inputs, None if self._reads_out else inputs.pop("out", None)

    def _has_input_out(self, inputs: dict[str, Any]) -> bool:
        try:
            return "out" in self._program.adapt(self._make_call(inputs)).inputs
        except Error as error:
            # Either it is no input, or the call has another fault, which the caller must hear of.
            others = {name: value for name, value in inputs.items() if name != "out"}
            call = self._make_call(others)
            try:
                return "out" in self._program.adapt(call).inputs
            except Error:
                raise error from None

    def _read_targets(self, call: Call, out: Any, position: int) -> dict[str, Target]:
        """Also has `call` ask for their layouts."""
        outputs = self._program.outputs or self._program.adapt(call).outputs
        targets = _arguments.read_targets(out, outputs, position)
        for name, target in targets.items():
            if target.array.ndim > 1 and name not in call.values:
                call.layouts[name] = not _arrays.is_by_columns(target.array)
        return targets

    def _call(self, positional: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Makes a call for which `Dispatcher` has no shortcut, and leaves it one if that can be."""
        if positional:
            raise DTypeError("operands are passed by their names, as in f(A=A, x=x)")
        given, out = self._split(keywords)
        inputs = _arguments.convert_inputs(given, self._program.options.dtype)
        if any(inputs[name] is not value for name, value in given.items()):
            return self(**inputs) if out is None else self(**inputs, out=out)

        call = _arguments.describe(inputs, self._program.options.dtype)
        name_operand = self._program.source.name_operand
        positions = {name_operand(name): position for position, name in enumerate(keywords)}
        targets = {} if out is None else self._read_targets(call, out, positions["out"])
        variant, outputs = self._program.build(call)
        is_checked = self._program.options.check == "always"
        bound = variant.bind(call.values, is_checked)
        dtype = np.dtype(np.float32 if call.is_single else np.float64)
        operands = _running.run(variant, bound, targets, dtype)

        slots = {slot.name: position for position, slot in enumerate(variant.slots)}
        trace = Trace(
            variant,
            _find_routes(variant, operands, bound, targets, positions),
            [slots[name] for name in outputs],
            get_result_type(outputs),
            frozenset(name for name in keywords if name_operand(name) in self._program.sizes),
        )
        if not is_checked and all(target.place for target in targets.values()):
            self._remember(positional, keywords, trace)
        results = [
            targets[name].given if name in targets else _running.to_result(operands[slots[name]])
            for name in outputs
        ]
        return results[0] if len(results) == 1 else trace.result_type._make(results)


def _plan(description: _core.Description) -> Plan:
    return Plan.of(description.plan())


def _find_routes(
    variant: _core.Variant,
    operands: list[Operand],
    inputs: Mapping[str, Operand],
    targets: Mapping[str, Target],
    positions: Mapping[str, int],
) -> list[Route]:
    return [
        Route(
            read=inputs.get(slot.name),
            source=(positions[slot.name], -1) if slot.is_read else None,
            written=operand if slot.is_written else None,
            target=targets[slot.name].place if slot.name in targets else None,
        )
        for slot, operand in zip(variant.slots, operands, strict=True)
    ]
