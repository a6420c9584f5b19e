"""Linear algebra and tensor contractions, written as on paper and compiled to fast code.

>>> ridge = texc.compile("b = inv(X'*X + a*I)*X'*y")
>>> b = ridge(X=X, y=y, a=0.1)
>>> C = texc.einsum("bij,bjk->bik", A, B)
"""

from texc._core import Sparse, __version__, get_threads, set_threads
from texc._decompositions import cp, tucker
from texc._einsum import einsum
from texc._errors import ConvergenceWarning, DTypeError, Error, ProgramWarning
from texc._function import Function, compile
from texc._models import CPTensor, TuckerTensor
from texc._plan import Plan, Step
from texc._sparse import prepare

__all__ = [
    "CPTensor",
    "ConvergenceWarning",
    "DTypeError",
    "Error",
    "Function",
    "Plan",
    "ProgramWarning",
    "Sparse",
    "Step",
    "TuckerTensor",
    "__version__",
    "compile",
    "cp",
    "einsum",
    "get_threads",
    "prepare",
    "set_threads",
    "tucker",
]
