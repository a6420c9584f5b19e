"""Slices under the kernels that count on the layout of their operands."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from test_llvm import check
from test_parts import draw

VIEWS = """
    Matrix S(m, n) <CSR>; Matrix X(n, 5); Tensor T(m, n, 4, 3); Matrix Y(m, 5); Matrix Z(m, 2)
    for t = 1:5 { Y[:,t] = S*X[:,t] }
    Z = reshape(T[:,2:3,1,2], m, 2)
    C[a,b,c] = T[:,:,:,2][a,j,c]*X[:,2:4][j,b]
    E[a,b,c] = T[2:m,2:n,1:3,1][a,j,c]*X[2:n,:][j,b]
"""


@pytest.mark.parametrize("sizes", ["m = 7; n = 9", "m ~ 70; n ~ 90"])
def test_sparse_loops_and_loops_over_gemm_take_views(texc, rng, sizes):
    assert texc.explain(sizes + VIEWS, "--strategy=log")["workspace_bytes"] == 0
    values = draw(rng, S=(7, 9), X=(9, 5), T=(7, 9, 4, 3))
    S, X, T = values.values()
    expected = {
        "Y": S @ X,
        "Z": T[:, 1:3, 0, 1],
        "C": np.einsum("ajc,jb->abc", T[..., 1], X[:, 1:4]),
        "E": np.einsum("ajc,jb->abc", T[1:, 1:, :3, 0], X[1:]),
    }
    for name, value in texc.run(sizes + VIEWS, values, "--strategy=log").items():
        assert_allclose(value, expected[name], atol=1e-13, err_msg=name)
    check(texc, sizes + VIEWS, values | {"m": 7, "n": 9}, expected)
