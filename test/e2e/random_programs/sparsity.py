"""Writes `dense(...)` wherever the manual says that a sparse value is refused."""

from dataclasses import replace

from . import parts
from .elements import FILL_ZEROS
from .expressions import SCALAR, Expr

NEED_EVERY_ELEMENT = {"inv", "pinv", "logdet", "log_det", "max", "min", "leading_vectors"}
NEED_EVERY_ELEMENT |= {"over", *parts.FUNCTIONS}
MERGE_INDICES = {"kron", "khatri_rao", "unfold"}


def may_be_sparse(expr, sparse_names):
    if expr.op == "dense" or expr.shape == SCALAR:
        return False
    if expr.op == "name":
        return expr.data in sparse_names
    return any(may_be_sparse(arg, sparse_names) for arg in expr.args)


def dense(expr, sparse_names):
    if expr.shape is None:
        # In index notation, it is the arrays that are made dense.
        return replace(expr, args=tuple(dense(arg, sparse_names) for arg in expr.args))
    return Expr("dense", expr.shape, (expr,)) if may_be_sparse(expr, sparse_names) else expr


def dissolves_unfolding(expr):
    """Then its tensor may stay sparse. Over one size alone, the factor may be a mere scalar."""
    if expr.op != "*" or [arg.op for arg in expr.args] != ["unfold", "khatri_rao"]:
        return False
    rows, columns = expr.args[1].shape
    return len({*rows.split("*"), columns}) > 1


def ask_for_dense(expr, sparse_names):
    args = [ask_for_dense(arg, sparse_names) for arg in expr.args]
    if dissolves_unfolding(expr):
        args[0] = replace(args[0], args=(ask_for_dense(expr.args[0].args[0], sparse_names),))
    is_dense_power = expr.op in ("^", ".^") and expr.data < 0
    if expr.op in NEED_EVERY_ELEMENT | FILL_ZEROS | MERGE_INDICES or is_dense_power:
        args = [dense(arg, sparse_names) for arg in args]
    return replace(expr, args=tuple(args))
