"""How a function appears at a prompt and in a notebook."""

import html
import re
import textwrap

from texc._plan import Plan
from texc._source import Source

# Past this, a graph is too large to read.
_MOST_STEPS = 100


def summarize(source: Source) -> str:
    if source.name.startswith("/"):
        return f"from {source.name}"
    return textwrap.shorten(source.text.decode(), 70, placeholder=" ...")


def to_html(latex: str, source: Source, plan: Plan | None) -> str:
    """`latex` is what the compiler prints, or empty. A notebook typesets its displays."""
    parts = [_typeset(line) for line in latex.splitlines()]
    if not latex and source.name.startswith("/"):
        parts.append(f"<code>{html.escape(source.name)}</code>")
    elif not latex:
        parts.append(f"<div>{html.escape(source.text.decode())}</div>")
    if plan is None:
        parts.append("<p>The plan is made when a call gives the shapes.</p>")
    elif len(plan.steps) > _MOST_STEPS:
        parts.append(f"<p>{len(plan.steps)} steps, which <code>explain()</code> lists.</p>")
    else:
        parts.append(f'<div style="overflow-x: auto">{plan.svg()}</div>')
    return "\n".join(filter(None, parts))


def _typeset(line: str) -> str:
    """Of the comments, only loops and the user's functions are a part of the mathematics."""
    if not line.startswith("%"):
        return f"<div>{html.escape(line)}</div>"
    statement = re.fullmatch(r"% texc: ((?:repeat|for) .*\{|\}.*|let \w+\(.*)", line)
    return f"<div><code>{html.escape(statement[1])}</code></div>" if statement else ""
