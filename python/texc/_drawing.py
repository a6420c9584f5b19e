"""A small layered drawing of an acyclic graph, since few who have a notebook have Graphviz too."""

import html
import statistics
import textwrap
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Literal

Style = Literal["operand", "step", "guard"]

_CHARACTER, _LINE, _PADDING = 7.3, 15, 8
_GAP, _PITCH = 16, 72
_SHAPES = {
    "operand": 'rx="15" fill="#fff"',
    "step": 'rx="3" fill="#e8f0fa"',
    "guard": 'rx="3" fill="#fff" stroke-dasharray="4 3"',
}


@dataclass(eq=False)
class _Node:
    """One without lines is a bend, which keeps a long edge clear of the nodes that it passes."""

    lines: list[str] = field(default_factory=list)
    style: Style = "step"
    sources: list["_Node"] = field(default_factory=list)
    layer: int = 0
    x: float = 0

    @property
    def width(self) -> float:
        return _CHARACTER * max(map(len, self.lines)) + 3 * _PADDING if self.lines else 0

    @property
    def height(self) -> float:
        return _LINE * (len(self.lines) or 2) + _PADDING * 2

    @property
    def y(self) -> float:
        return _PITCH * (self.layer + 0.5)


class Graph:
    def __init__(self) -> None:
        self._nodes: dict[Hashable, _Node] = {}

    def add(self, key: Hashable, lines: list[str], style: Style, after: Iterable[Hashable]) -> None:
        """The nodes that it comes `after` have been added."""
        short = [textwrap.shorten(line, 60, placeholder=" ...") for line in lines]
        node = self._nodes.setdefault(key, _Node(short, style))
        node.sources += [self._nodes[source] for source in after]
        node.layer = max((source.layer + 1 for source in node.sources), default=0)

    def to_svg(self) -> str:
        nodes = self._bend_edges()
        _place(nodes)
        width = max((node.x + node.width / 2 for node in nodes), default=0) + _GAP
        height = max((node.y for node in nodes), default=0) + _PITCH / 2
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
            'font-family="monospace" font-size="12" text-anchor="middle" stroke="#789">'
            f"{''.join(map(_draw_edges, nodes))}{''.join(map(_draw_node, nodes))}</svg>"
        )

    def _bend_edges(self) -> list[_Node]:
        """Afterwards each edge leads to the next layer. Edges from one node share their bends."""
        nodes = list(self._nodes.values())
        readers = defaultdict(list)
        for node in nodes:
            for source in node.sources:
                readers[source].append(node.layer)
        for source, layers in readers.items():
            if not source.sources:
                source.layer = min(layers) - 1
        chains = {source: [source] for source in readers}
        for source, chain in chains.items():
            for layer in range(source.layer + 1, max(readers[source])):
                chain.append(_Node(sources=[chain[-1]], layer=layer))
        for node in nodes:
            node.sources = [chains[each][node.layer - each.layer - 1] for each in node.sources]
        return nodes + [bend for chain in chains.values() for bend in chain[1:]]


def _place(nodes: list[_Node]) -> None:
    """Puts each node under the middle of its sources, or as near to that as there is room."""
    layers = defaultdict(list)
    for node in nodes:
        layers[node.layer].append(node)
    for _, row in sorted(layers.items()):
        wishes = {n: statistics.fmean(s.x for s in n.sources) for n in row if n.sources}
        edge = min((wishes[node] - node.width / 2 for node in wishes), default=0)
        for node in sorted(row, key=lambda node: wishes.get(node, float("inf"))):
            node.x = max(wishes.get(node, edge), edge + node.width / 2)
            edge = node.x + node.width / 2 + _GAP
        shift = statistics.fmean([node.x - wish for node, wish in wishes.items()] or [0])
        for node in row:
            node.x -= shift
    left = min((node.x - node.width / 2 for node in nodes), default=0)
    for node in nodes:
        node.x += _GAP - left


def _draw_edges(node: _Node) -> str:
    top = node.y - node.height / 2
    paths = []
    for source in node.sources:
        bottom = source.y + source.height / 2
        middle = (top + bottom) / 2
        paths.append(
            f"M{source.x:.0f} {bottom:.0f}C{source.x:.0f} {middle:.0f} "
            f"{node.x:.0f} {middle:.0f} {node.x:.0f} {top:.0f}"
            + ("m-3 -6l3 6l3 -6" if node.lines else f"v{node.height:.0f}")
        )
    return f'<path d="{"".join(paths)}" fill="none"/>' if paths else ""


def _draw_node(node: _Node) -> str:
    if not node.lines:
        return ""
    top = node.y - node.height / 2
    texts = (
        f'<text x="{node.x:.0f}" y="{top + _PADDING + _LINE * (number + 0.75):.0f}" stroke="none" '
        f'fill="{"#567" if number else "#111"}">{html.escape(line)}</text>'
        for number, line in enumerate(node.lines)
    )
    return (
        f'<rect x="{node.x - node.width / 2:.0f}" y="{top:.0f}" width="{node.width:.0f}" '
        f'height="{node.height:.0f}" {_SHAPES[node.style]}/>{"".join(texts)}'
    )
