"""Includes follow the table of layers in docs/architecture.md."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TREES = ["compiler", "dialects", "python", "runtime", "tools"]


def read_layers():
    """What each layer may include, directly or not. A row can name only the rows above it."""
    section = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    layers = {"llvm": {"llvm"}, "mlir": {"mlir", "llvm"}}
    for name, below in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", section, re.MULTILINE):
        layers[name] = {name}.union(*(layers[other] for other in re.findall(r"`(\w+)`", below)))
    return layers


def locate(path):
    """The layer of a file or header, and then its subfolders; nothing for a system header."""
    top, *folders = path.split("/")[:-1] or [""]
    if top == "compiler":
        return folders
    if folders[-1:] == ["Scalars"]:
        return ["Scalars"]
    if top in ("runtime", "texc"):
        return ["runtime"]
    return [top, *folders] if top in (*TREES, "llvm", "mlir") else []


def read_includes():
    for tree in TREES:
        for path in sorted((ROOT / tree).rglob("*")):
            if path.suffix in (".cpp", ".cu", ".cuh", ".h", ".hpp", ".td"):
                for header in re.findall(r'^#?include ["<](.*?)[">]', path.read_text(), re.M):
                    yield path.relative_to(ROOT).as_posix(), header


def test_includes_run_down_the_layers():
    layers = read_layers()
    found = [(path, header) for path, header in read_includes() if locate(header)]
    assert {locate(path)[0] for path, _ in found} == layers.keys() - {"llvm", "mlir"}
    assert [
        f"{path} includes {header}"
        for path, header in found
        if locate(header)[0] not in layers[locate(path)[0]]
    ] == []


def test_targets_include_no_planner():
    """They print what the IR says. Of Planning/ they need only the description of a machine."""
    planning = {
        header
        for path, header in read_includes()
        if locate(path)[0] == "Target" and locate(header)[:1] == ["Planning"]
    }
    assert planning == {"compiler/Planning/Machine.h"}


def test_subfolders_form_no_cycle():
    graph = defaultdict(set)
    for path, header in read_includes():
        source, target = tuple(locate(path)), tuple(locate(header))
        if len(source) > 1 and len(target) > 1 and source != target:
            graph[source].add(target)
    order = list(TopologicalSorter(graph).static_order())  # A CycleError lists the folders.
    assert order.index(("dialects", "Algebra")) < order.index(("dialects", "Kernel"))
