"""Slices, blocks, batches and the loops that walk a series."""

import numpy as np
import pytest
from formulas import SETTINGS, Formulas, case
from hard_data import Case, inv, spd
from numpy.linalg import solve
from numpy.testing import assert_allclose, assert_array_equal


def draw(rng, **shapes):
    return {name: rng.standard_normal(shape) for name, shape in shapes.items()}


def changed(array, *changes):
    array = np.array(array)
    for place, value in changes:
        array[place] = value
    return array


def slices(rng):
    values = draw(rng, A=(6, 9), x=9, r=6, T=(6, 9, 4))
    A, x, r, T = values.values()
    at = np.s_
    recurrence = np.zeros((6, 9))
    for t in reversed(range(9)):
        recurrence[:, t] = A[:, t] + (0.5 * recurrence[:, t + 1] if t < 8 else 0)
    return Formulas(
        {"m": 6, "n": 9, "o": 4},
        """Matrix A(m, n); ColumnVector x(n); RowVector r(m); Tensor T(m, n, o)
        Matrix R(m, n); ColumnVector c(n); Matrix H(m, m)""",
        values,
        [
            case("s1 = x[1] + 2*x[end] + A[2,end-1] + T[1,2,3] + r[(m)]",
                 "x[0] + 2*x[-1] + A[1, -2] + T[0, 1, 2] + r[-1]"),
            case("s2 = x[2:n] - x[1:n-1]", "np.diff(x)"),
            case("s3 = A[2:m,1:3]'*A[2:end,4]", "A[1:, :3].T @ A[1:, 3]"),
            case("s4 = A[2,:]*x*r[2:3]", "A[1] @ x * r[1:3]"),
            case("s5 = T[:,2,:]'*T[:,3:5,end]", "T[:, 1].T @ T[:, 2:5, -1]"),
            case("s6 = 2*T[2:4,:,2:o] + exp(T[1:3,:,1:o-1])",
                 "2*T[1:4, :, 1:] + np.exp(T[:3, :, :-1])"),
            case("s7 = x[1:2:7] .* A[1:2:5,2:9][2,1:4]'", "x[:7:2] * A[2, 1:5]"),
            case("s8[j,k] = A[i,j]*T[i,2,k]", "A.T @ T[:, 1]"),
            case("s9 = (A'*A)[2:3,:]", "(A.T @ A)[1:3]"),
            case("s10 = inv(A[:,1:m] + 9*I)*A[:,end]", solve(A[:, :6] + 9 * np.eye(6), A[:, -1])),
            case("s11 = sum(x[3:2]) + norm(A[2:3,2:5]) + max(T[2,:,:])",
                 "np.linalg.norm(A[1:3, 1:5]) + T[1].max()"),
            case("s12[a,b,c] = T[2:m,:,:][a,j,b]*A[1:3,:][c,j]",
                 "np.einsum('ajb,cj->abc', T[1:], A[:3])"),
            case("u1 = x; u1[2:n] = u1[1:n-1]; u1[1] = 7", "np.r_[7, x[:-1]]"),
            case("u2 = A; u2[2,:] = x; u2[:,1] += r'; u2[3:4,2:3] = I; u2[end,2:end] = 0",
                 changed(A, (at[1], x), (at[:, 0], np.r_[A[0, 0], x[0], A[2:, 0]] + r),
                         (at[2:4, 1:3], np.eye(2)), (at[-1, 1:], 0))),
            case("u3 = T; u3[i,j,2] = A[i,j]*x[j]; u3[1:2,1:2,1] = u3[1:2,1:2,1]'",
                 changed(T, (at[:, :, 1], A * x), (at[:2, :2, 0], T[:2, :2, 0].T))),
            case("u4 = A; let old = u4[:,1]; u4[:,1] = u4[:,2]; u4[:,2] = old",
                 "A[:, [1, 0, *range(2, 9)]]"),
            case("R[:,end] = A[:,end]; for t = n-1:-1:1 { R[:,t] = A[:,t] + R[:,t+1]/2 }",
                 recurrence),
            case("c[1] = x[1]; for t = 2:n { c[t] = sum(x[1:t])/t }",
                 "x.cumsum()/np.arange(1, 10)"),
            case("H = 0*I; for i = 1:m { for j = i:m { H[i,j] = 1/(i + j - 1) } }",
                 "np.triu(1/(np.add.outer(np.arange(6), np.arange(6)) + 1))"),
            case("l1 = 0.5; for t = 2:3:n { l1 += t*x[t] }", "0.5 + np.arange(2, 10, 3) @ x[1::3]"),
            case("l2 = x; for t = n:1 { l2[t] = 0 }", "x"),
        ],
    )  # fmt: skip


def blocks(rng):
    values = draw(rng, B=(37, 11), C=(11, 11), f=37, g=11, P=(48, 48), dt=())
    values |= {"S": spd(rng, 37), "dt": 0.25}
    B, C, f, g, P, _, S = values.values()
    zero, side = np.zeros((11, 11)), np.r_[f, g]
    K = np.block([[S, B], [B.T, zero]])
    F = np.block([[np.eye(37), 0.25 * B], [0 * B.T, np.eye(11)]])
    U = np.block([[S, B], [0 * B.T, C + 5 * np.eye(11)]])
    return Formulas(
        {"n": 37, "m": 11},
        """Matrix S(n, n) <SPD>; Matrix B(n, m); Matrix C(m, m); ColumnVector f(n)
        ColumnVector g(m); Matrix P(n + m, n + m); Scalar dt
        let F = [I, dt*B; 0, eye(m)]
        let U = [S, B; 0, C + 5*I]""",
        values,
        [
            case("b1 = [1, dt; 0, 1]*[dt; -2]", [-0.25, -2]),
            case("b2 = [f', 1, -g']", "np.r_[f, 1, -g]"),
            case("b3 = [S, B; B', 0]", K),
            case("b4 = [B, f; g', 2]", "np.block([[B, f[:, None]], [g, 2]])"),
            case("b5 = [1, 0; B]", "np.vstack([np.eye(1, 11), B])"),
            case("b6 = [B; 3*I]'*[f; g]", "B.T @ f + 3*g"),
            case("b7 = F*P*F'", F @ P @ F.T),
            case("b8 = [f; g]'*F*F*P[:,1]", side @ F @ F @ P[:, 0]),
            case("b9 = inv([S, B; B', 0])*[f; g]", solve(K, side)),
            case("b10 = inv([S, B; B', -I])*[f; 0]",
                 solve(K - np.diag(np.arange(48) >= 37), np.r_[f, 0 * g])),
            case("b11 = inv(U)*P + inv(U')*P'", solve(U, P) + solve(U.T, P.T)),
            case("b12 = logdet(U)", np.linalg.slogdet(U)[1]),
            case("b13 = (U - 2*F)*[B; C]", (U - 2 * F) @ np.vstack([B, C])),
            case("b14 = P + [S, 0; 0, 0]", P + np.pad(S, (0, 11))),
            case("b15 = inv([S, 0; 0, C'*C + I])*P[:,2]",
                 np.r_[solve(S, P[:37, 1]), solve(C.T @ C + np.eye(11), P[37:, 1])]),
            case("b16 = [ones(n), B]*[2; g]", "2 + B @ g"),
        ],
    )  # fmt: skip


def batches(rng):
    values = draw(rng, A=(5, 5, 301), X=(5, 301), y=301, w=5, M=(3, 5))
    values["A"] += 6 * np.eye(5)[:, :, None]
    A, X, y, w, M = values.values()
    each = A.transpose(2, 0, 1)
    solved = solve(each, X.T[:, :, None])[:, :, 0].T
    return Formulas(
        {"n": 5, "count": 301, "m": 3},
        """Tensor A(n, n, count); Matrix X(n, count); ColumnVector y(count); ColumnVector w(n)
        Matrix M(m, n)""",
        values,
        [
            case("a1[:,b] = inv(A[:,:,b])*X[:,b]", solved),
            case("a2[b] = logdet(A[:,:,b]) + X[:,b]'*inv(A[:,:,b])*X[:,b]",
                 np.linalg.slogdet(each)[1] + (X * solved).sum(0)),
            case("a3[b,:,:] = chol(A[:,:,b]*A[:,:,b]' + y[b]^2*I)",
                 np.linalg.cholesky(each @ each.mT + y[:, None, None] ** 2 * np.eye(5))),
            case("a4 = sum[i]((y[i] - w'*X[:,i])^2)", "((y - w @ X)**2).sum()"),
            case("a5 = mean[i]((X[:,i] - w)*(X[:,i] - w)')",
                 "(X.T - w).T @ (X.T - w)/301"),
            case("a6[:,:,b] = M*A[:,:,b]'*M' + y[b]",
                 "np.einsum('ij,kjb,lk->ilb', M, A, M) + y"),
            case("a7[i,j] = exp(-norm(M[i,:]' - X[:,j])^2/2)",
                 "np.exp(-((M[:, :, None] - X)**2).sum(1)/2)"),
            case("a8[i,j] = norm(M[i,:]' - X[:,j])", "np.linalg.norm(M[:, :, None] - X, axis=1)"),
            case("a9[b] = trace(A[:,:,b])*max(X[2:n,b]) + det(A[1:2,1:2,b])",
                 "np.trace(A)*X[1:].max(0) + A[0, 0]*A[1, 1] - A[0, 1]*A[1, 0]"),
            case("a10 = sum[b](y[b]*inv(A[:,:,b]))*w", np.tensordot(y, np.linalg.inv(each), 1) @ w),
            case("a11 = X; a11[1:m,b] = (M*X[:,b]) .* X[3:m+2,b]/y[b]",
                 "np.vstack([M @ X * X[2:]/y, X[3:]])"),
            case("a12[b,:] = X[:,b]'*X[:,b]*w'", "np.outer((X*X).sum(0), w)"),
            case("a13[:,b] = [y[b]; X[:,b]]", "np.vstack([y, X])"),
            case("a14 = sum[i<j](M[i,:]*M[j,:]')", "np.triu(M @ M.T, 1).sum()"),
        ],
    )  # fmt: skip


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("formulas", [slices, blocks, batches])
def test_against_numpy(texc, rng, formulas, setting):
    formulas(rng).run(texc, setting)


@pytest.mark.parametrize("formulas", [slices, blocks, batches])
def test_check_evaluates_them(texc, rng, formulas):
    formulas(rng).check(texc)


@pytest.mark.parametrize(
    ("statements", "is_input"),
    [
        ("x[1] = 0", True),
        ("x[1] = 1; x[2:n] = y[2:n]", False),
        ("x[1] = 1; x[2:n] = 2*x[2:n]", True),
        ("x[1] = 1; x[3:n] = y[3:n]", True),
        ("for t = 1:n { x[t] = y[t] }", False),
        ("for t = 1:2:n { x[t] = y[t] }", True),
        ("for t = 1:n { x[t] = y[t] } until y[1] > 0", True),
        ("for t = 2:n { x[t] = x[t-1] }", True),
        ("x[1] = 1; for t = 2:n { x[t] = sum(x[1:t-1]) }", False),
        ("x[1] = 1; for t = 2:n { x[t] = sum(x[1:t]) }", True),
        ("x[end] = 1; for t = n-1:-1:1 { x[t] = x[t+1] }", False),
        ("x[end] = 1; for t = 1:n-1 { x[t] = x[t+1] }", True),
        ("for t = 1:n { x[t] = 1; s = sum(x) }", True),
        ("x[1] = 0; x[end] = 0; for t = 2:n-1 { x[t] = (x[t-1] + x[t+1])/2 }", True),
        ("x[1] = 0; x = y", False),
    ],
)
def test_an_array_is_an_input_unless_its_parts_cover_it(texc, statements, is_input):
    program = f"n ~ 10; ColumnVector x(n); ColumnVector y(n); z = y; {statements}"
    texc(texc.write(program), "-o", "program.cpp")
    assert ("@param[in,out] x" in (texc.folder / "program.hpp").read_text()) == is_input


@pytest.mark.parametrize(
    ("loop", "is_input"),
    [
        ("for t = 1:2:9 { x[t] = t }", True),
        ("for t = 9:-4:1 { x[t] = t }", True),
        ("for t = 1:3 { x[3*t-2:3*t-1] = t }; x[9] = 0", True),
        ("for t = 1:3 { x[3*t-2:3*t] = t }", False),
    ],
)
def test_a_loop_that_leaves_gaps_keeps_what_is_in_them(texc, loop, is_input):
    texc(texc.write(f"ColumnVector x(9); {loop}"), "-o", "program.cpp")
    assert ("@param[in,out] x" in (texc.folder / "program.hpp").read_text()) == is_input


def test_parts_are_read_and_written_where_they_lie(texc):
    program = """
        n = 200; T ~ 1000; Matrix A(n, n); Matrix U(n, T); Matrix X(n, T); Matrix Y(n - 1, T)
        for t = 1:T { X[:,t] = A*U[:,t]; Y[:,t] = U[2:n,t] - U[1:n-1,t] }
    """
    for layout in ("column", "row"):
        plan = texc.explain(program, f"--layout={layout}")
        assert [step["kernel"] for step in plan["steps"]][-2:] == ["gemv", "map"]
        assert plan["workspace_bytes"] == 0


def test_positions_and_counts_are_checked_at_run_time(texc):
    program = """
        n ~ 10; ColumnVector x(n); Scalar k; Scalar passes
        y = x[3] + x[(k)]
        repeat passes { y = 2*y }
    """
    values = {"x": np.arange(1.0, 5), "k": 4, "passes": 3}
    assert texc.run(program, values)["y"] == 56
    assert texc.run(program, values | {"passes": 0})["y"] == 7
    texc("check", texc.write(program))
    for change, message in [
        ({"x": np.ones(2), "k": 1}, "x[3] is out of range: it has the position 3"),
        ({"k": 0}, "x[(k)] is out of range: it has the position 0"),
        ({"passes": 2.5}, "passes must be a whole number, but is 2.5"),
        ({"k": "nan"}, "k must be a whole number"),
    ]:
        assert message in texc.refuse(program, values | change)


@pytest.mark.parametrize("sizes", ["m = 9; n = 6", "m ~ 90; n ~ 60"])
def test_householder_reflections_name_parts_that_shrink(texc, rng, sizes):
    program = f"""{sizes}; Matrix R(m, n); Scalar kept
        for k = 1:n {{
          let v = R[k:m,k]
          v[1] += sign(v[1])*norm(v)
          repeat 2 {{ v = v/norm(v) }}
          R[k:m,k:n] -= 2*v*(v'*R[k:m,k:n])
        }}
        total = zeros(n)
        for k = 1:n {{ v = R[1:k,k]; let squares[i] = v[i]^2; total[k] = sum(squares) }}
        let top = R[1:kept,:]; let v = top'*top
        gram = v
    """
    A = rng.standard_normal((9, 6))
    outputs = texc.run(program, {"R": A, "kept": 7})
    assert_allclose(outputs["R"][:6], np.linalg.qr(A)[1], atol=1e-14)
    assert_allclose(outputs["gram"], A.T @ A, atol=1e-13)
    assert_allclose(outputs["total"], (A**2).sum(axis=0))
    texc("check", texc.write(program), *texc.bind({"R": A, "kept": 7}))


def test_a_position_may_be_a_scalar_that_changes(texc):
    program = """
        n ~ 10; ColumnVector x(n); last = n - 1
        k = 1; y = zeros(last)
        for t = 1:last { let next = t + 1; y[(k)] = x[(next)]; k += 1 }
    """
    outputs = texc.run(program, {"x": np.arange(5.0)})
    assert_array_equal(outputs["y"], [1, 2, 3, 4])
    assert outputs.keys() == {"k", "y"} and outputs["k"] == 5


def test_conjugate_gradients_test_before_the_first_pass(texc, rng):
    program = """
        n ~ 100; Matrix A(n, n) <SPD>; ColumnVector b(n)
        x = zeros(n); let r = b; let p = b
        repeat 200 while norm(r) > 1e-13*norm(b) {
          let step = r'*r/(p'*A*p)
          x += step*p
          let next = r - step*A*p
          p = next + next'*next/(r'*r)*p
          r = next
        }
    """
    A, b = spd(rng, 19, 50), rng.standard_normal(19)
    assert_allclose(texc.run(program, {"A": A, "b": b})["x"], solve(A, b), rtol=1e-9)
    assert_array_equal(texc.run(program, {"A": A, "b": 0 * b})["x"], 0)
    assert "before the first pass" in texc.refuse(program, {"A": A, "b": np.nan * b})


SADDLE = """
    n = 300; m = 20; Matrix D(n, n) <Diagonal, SPD>; Matrix B(m, n); ColumnVector z(n + m)
    Y = inv([D, B'; B, 0])*z
"""


def test_a_saddle_point_goes_through_its_schur_complement(texc):
    assert texc.explain(SADDLE)["flops"] < texc.explain(SADDLE, "--accuracy=stable")["flops"] / 20


@pytest.mark.parametrize("smallest", [1e-2, 1e-7, 1e-15])
def test_a_saddle_point_whose_first_block_is_nearly_singular(texc, rng, smallest):
    def formula(D, B, z):
        return inv(np.block([[np.diag(D), B.T], [B, np.zeros((20, 20), B.dtype)]])) @ z

    values = draw(rng, B=(20, 300), z=320) | {"D": np.r_[np.full(5, smallest), np.ones(295)]}
    problem = Case(SADDLE, formula, values)
    assert problem.error(problem.run(texc)[0]) <= problem.allowed_error()


@pytest.mark.parametrize("columns", ["r = 40", "r ~ 40"])
@pytest.mark.parametrize("smallest", [1e-2, 1e-15])
def test_a_saddle_point_with_right_sides_of_all_sizes(texc, rng, columns, smallest):
    program = SADDLE.replace("ColumnVector z(n + m)", f"{columns}; Matrix z(n + m, r)")
    assert texc.explain(program)["flops"] < texc.explain(program, "--accuracy=stable")["flops"] / 3

    def formula(D, B, z):
        return inv(np.block([[np.diag(D), B.T], [B, np.zeros((20, 20), B.dtype)]])) @ z

    scales = np.geomspace(1e-20, 1e20, 40)
    values = draw(rng, B=(20, 300), z=(320, 40))
    values |= {"D": np.r_[np.full(5, smallest), np.ones(295)], "z": values["z"] * scales}
    problem = Case(program, formula, values, part=lambda result: result / scales)
    result, said = problem.run(texc)
    assert problem.error(result) <= problem.allowed_error()
    assert ("the safe plan ran" in said) == (smallest < 1e-10)


@pytest.mark.parametrize("mode", ["fast", "stable"])
@pytest.mark.parametrize(
    ("given", "matrix"),
    [
        ("Matrix K(40, 40) <Symmetric>", "K"),
        ("Matrix H(30, 30) <SPD>; Matrix B(10, 30)", "[H, B'; B, 0]"),
    ],
)
def test_a_saddle_point_whose_variables_have_all_scales(texc, rng, mode, given, matrix):
    program = f"{given}; Matrix z(40, 20); Y = inv({matrix})*z"
    for _ in range(6):
        units = 10 ** rng.uniform(-6, 6, 30)
        H, B = spd(rng, 30) * np.outer(units, units), rng.standard_normal((10, 30))
        values = {"K": np.block([[H, B.T], [B, np.zeros((10, 10))]])} | draw(rng, z=(40, 20))
        problem = Case(program, lambda K, z: inv(K) @ z, values)
        inputs = values if matrix == "K" else {"H": H, "B": B, "z": values["z"]}
        found = texc.run(program, inputs, f"--accuracy={mode}")["Y"]
        assert problem.error(found) <= problem.allowed_error()


@pytest.mark.parametrize("mode", ["fast", "stable"])
@pytest.mark.parametrize(("dtype", "scale"), [(np.float64, 1e20), (np.float32, 1e9)])
def test_constraints_of_a_far_larger_scale(texc, rng, mode, dtype, scale):
    program = """Matrix H(9, 9) <SPD>; Matrix B(3, 9); ColumnVector z(9)
        let K = [H, B'; B, 0]; x = (inv(K)*[z; zeros(3)])[1:9]"""
    H, B, z = np.cov(rng.standard_normal((9, 40))), rng.standard_normal((3, 9)), np.ones(9)
    options = f"--accuracy={mode}", f"--dtype=f{8 * dtype().itemsize}"
    found = texc.run(program, {"H": H, "B": scale * B, "z": z}, *options)["x"]
    expected = np.linalg.solve(np.block([[H, B.T], [B, np.zeros((3, 3))]]), np.r_[z, 0, 0, 0])
    assert_allclose(found, expected[:9], atol=200 * np.finfo(dtype).eps)
    repeated = {"H": H, "B": scale * B[[0, 1, 0]], "z": z}
    assert "K is singular" in texc.refuse(program, repeated, *options)


def test_a_condition_may_go_on_with_blocks(texc):
    program = """Scalar a; Scalar b
        repeat 9 { a = a + 1 } until a > 2 and [a, b]*[1; 1] > 6 or [a, b]*[1; 0] > 8
        c = where(a > 0 and [a, b]*[1; 1] > 99, 1, 2)"""
    assert texc.run(program, {"a": 0, "b": 2}) == {"a": 5, "c": 2}


def test_a_batch_is_shared_among_threads_and_names_a_singular_matrix(texc, rng):
    program = "c ~ 5000; Tensor A(8, 8, c); Matrix y(8, c); x[:,b] = inv(A[:,:,b])*y[:,b]"
    assert "texc::fixed::shareGroups<double>(c," in texc(texc.write(program)).stdout
    values = draw(rng, A=(8, 8, 2001), y=(8, 2001))
    results = [texc.run(program, values, f"--threads={count}")["x"] for count in (1, 3)]
    assert_array_equal(*results)
    assert_allclose(np.einsum("ijb,jb->ib", values["A"], results[0]), values["y"], atol=1e-9)
    values["A"][:, 3, 1500] = 0
    assert "A[:,:,b] is singular" in texc.refuse(program, values, "--threads=3")


def test_a_sum_over_columns_is_one_product(texc):
    program = "Matrix X(300, 5000); S = sum[i](X[:,i]*X[:,i]')"
    assert [step["kernel"] for step in texc.explain(program)["steps"]] == ["syrk", "symmetrize"]
