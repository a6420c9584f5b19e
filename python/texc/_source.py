"""The text of a program, from a string or a file."""

import keyword
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from texc._errors import DTypeError, Error
from texc._options import require_choice

Syntax = Literal["plain", "latex"]

# Plain syntax has none of these outside its comments.
_LATEX = re.compile(r"^[^#\n]*(?:[\\$]|[_^]\{|%\s*texc:)", re.MULTILINE)
_DISPLAY = re.compile(
    r"(?<!\\)\\\[|\$\$|\\(?:input|include)\b"
    r"|\\begin\{(?:document|equation|(?:fl|x)?align(?:at)?|gather|multline|(?:IEEE)?eqnarray"
    r"|displaymath|dmath|empheq)\*?\}"
)
# What Python makes of \alpha, \beta, \frac, \vec, \top and \rho in a string that is not raw.
_ESCAPED = re.compile(r"[\a\b\v]|[\f\r][a-z]|\t(?:op|imes|heta|ext|ilde)")


@dataclass(frozen=True)
class Source:
    # A file's own bytes, whose encoding the compiler knows best.
    text: bytes
    # Its extension tells the syntax, and its folder where a document's other files are.
    name: str

    @classmethod
    def of(cls, source: str | os.PathLike[str], syntax: Syntax | None) -> Self:
        require_choice("syntax", syntax, None, "plain", "latex")
        if isinstance(source, os.PathLike) and syntax is None:
            try:
                return cls(Path(source).read_bytes(), str(Path(source).absolute()))
            except OSError as error:
                raise Error(f"cannot read '{source}': {error.strerror}") from error
        if isinstance(source, os.PathLike):
            raise Error("the extension of a file gives its syntax")
        if not isinstance(source, str):
            raise DTypeError(f"a program is a str or a pathlib.Path, not {type(source).__name__}")
        if re.fullmatch(r"[^=\n]+\.[A-Za-z]+", source):
            raise Error(f"a str is the text of a program; for a file, pass Path({source!r})")
        if escaped := _ESCAPED.search(source):
            raise Error(f'the program has {escaped[0]!r}; write LaTeX in a raw string, as r"\\top"')
        if syntax == "plain" or (syntax is None and not _LATEX.search(source)):
            return cls(source.encode(errors="replace"), "formula.texc")
        return cls(_as_display(source).encode(errors="replace"), "formula.tex")

    def mentions(self, pattern: str) -> bool:
        return re.search(rf"\b{pattern}(?!\w)".encode(), self.text) is not None

    def name_operand(self, spelling: str) -> str:
        """`lambda_` is how Python spells an operand `lambda`."""
        stem = spelling.removesuffix("_")
        return stem if keyword.iskeyword(stem) and not self.mentions(spelling) else spelling


def _as_display(latex: str) -> str:
    """Puts bare equations in a display, and leaves each on its line."""
    if _DISPLAY.search(latex):
        return latex
    bare = re.sub(r"\A(\s*)\$([^$]*)\$(\s*)\Z", r"\1\2\3", latex)
    return f"\\[ {bare}\n\\]"
