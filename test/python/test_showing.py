"""A function shows its plan, its C++ and its LaTeX, without building anything."""

import itertools
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import BUILD

import texc

RIDGE = "b = inv(X'*X + a*I)*X'*y"
ARGUMENTS = {"X": np.ones((400, 30)), "y": np.ones(400), "a": 0.1}
SVG = "{http://www.w3.org/2000/svg}"


def test_the_plan_is_that_of_the_command(tmp_path, builds):
    f = texc.compile(RIDGE, a="Positive")
    arguments = ARGUMENTS | {"X": np.ones((400, 30), order="F")}
    (tmp_path / "formula.texc").write_text(f.plain(**arguments))
    printed = subprocess.check_output(
        [BUILD / "bin" / "texc", "explain", tmp_path / "formula.texc"], text=True
    )
    assert printed.startswith(f.explain(**arguments))
    assert f.plan(**arguments).flops == sum(step.flops for step in f.plan(**arguments).steps)
    assert builds.count() == 0


def test_the_cpp_is_what_a_user_would_be_given():
    code = texc.compile(RIDGE).cpp(**ARGUMENTS)
    assert "void formula(texc::View<const double, 2> X, double a," in code
    assert "texc::syrk(" in code
    assert "checkpoint" not in code


def test_the_latex_compiles_again(rng):
    f = texc.compile(RIDGE)
    equation = r"\[ b = \left(X^{\top} X + a I\right)^{-1} X^{\top} y \]"
    assert f.latex() == equation + "\n"
    arguments = ARGUMENTS | {"X": rng.random((400, 30))}
    assert equation in f.latex(**arguments)
    assert f.cpp() == f.cpp(**arguments)
    np.testing.assert_allclose(texc.compile(f.latex(**arguments))(**arguments), f(**arguments))


def test_without_arguments_a_plan_needs_declarations():
    assert "gemv" in texc.compile("Matrix A(30, 200); ColumnVector x(200); y = A*x").explain()
    with pytest.raises(texc.Error, match="no value is given for `X`"):
        texc.compile(RIDGE).explain()


def test_a_notebook_gets_the_equations_and_then_the_graph(rng):
    f = texc.compile("repeat 3 {\n x = where(x < 1, A*x, x)\n}")
    before = f._repr_html_()
    assert "repeat 3 {" in before
    assert "x &lt; 1" in before
    assert "<svg" not in before
    f(A=rng.random((4, 4)), x=rng.random(4))
    assert f.plan().svg() in f._repr_html_()


def test_the_graph_has_every_step_and_no_overlap():
    f = texc.compile("let K = P*H'*inv(H*P*H' + R)\nx = x + K*(z - H*x)\nP = (I - K*H)*P")
    plan = f.plan(P=np.eye(9), H=np.ones((4, 9)), R=np.eye(4), x=np.ones(9), z=np.ones(4))
    drawing = ElementTree.fromstring(plan._repr_svg_())
    texts = {text.text for text in drawing.iter(SVG + "text")}
    assert {"P", "H", "R", "x", "z"} | {step.formula for step in plan.steps} <= texts
    boxes = [
        [float(box.get(field)) for field in ("x", "y", "width", "height")]
        for box in drawing.iter(SVG + "rect")
    ]
    for (x, y, width, height), (u, v, wide, high) in itertools.combinations(boxes, 2):
        assert x + width <= u or u + wide <= x or y + height <= v or v + high <= y
    assert all(x >= 0 and x + width <= float(drawing.get("width")) for x, _, width, _ in boxes)
