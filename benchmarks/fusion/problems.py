"""Maps and reductions, each in texc and as a user of JAX would write it."""

from collections.abc import Callable
from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax import Array

Shapes = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Problem:
    name: str
    #: Of the inputs, in the order of the peer's arguments.
    shapes: Shapes
    statements: str
    #: Returns the outputs by name.
    peer: Callable[..., dict[str, Array]]

    @property
    def program(self) -> str:
        kinds = {1: "ColumnVector", 2: "Matrix"}
        declarations = [
            f"{kinds[len(shape)]} {name}({', '.join(map(str, shape))})"
            for name, shape in self.shapes.items()
        ]
        return "\n".join([*declarations, *map(str.strip, self.statements.splitlines())]) + "\n"


def _squared_distances(X: Array, Y: Array) -> Array:
    return jnp.sum((X[:, None, :] - Y[None, :, :]) ** 2, axis=-1)


def distances(n: int, d: int) -> Problem:
    return Problem(
        f"distances, {n} x {d}",
        {"X": (n, d)},
        "D[i,j] = sqrt(sum[k]((X[i,k] - X[j,k])^2))",
        lambda X: {"D": jnp.sqrt(_squared_distances(X, X))},
    )


def kernel_product(n: int, d: int) -> Problem:
    return Problem(
        f"Gaussian kernel times a vector, {n} x {d}",
        {"X": (n, d), "v": (n,)},
        """let K[i,j] = exp(-sum[k]((X[i,k] - X[j,k])^2)/2)
        y = K*v""",
        lambda X, v: {"y": jnp.exp(-_squared_distances(X, X) / 2) @ v},
    )


def attention(n: int, d: int) -> Problem:
    return Problem(
        f"attention, {n} x {d}",
        {"Q": (n, d), "K": (n, d), "V": (n, d)},
        f"""let S = Q*K'/sqrt({d})
        let E[i,j] = exp(S[i,j] - max[k](S[i,k]))
        let P[i,j] = E[i,j]/sum[k](E[i,k])
        O = P*V""",
        lambda Q, K, V: {"O": jax.nn.softmax(Q @ K.T / d**0.5, axis=1) @ V},
    )


def quadratic_forms(n: int, d: int) -> Problem:
    return Problem(
        f"quadratic forms, {n} x {d}",
        {"X": (n, d), "A": (d, d)},
        "q[n] = X[n,i]*A[i,j]*X[n,j]",
        lambda X, A: {"q": jnp.einsum("ni,ij,nj->n", X, A, X)},
    )


def normal_product(m: int, n: int) -> Problem:
    return Problem(
        f"A'*(A*x), {m} x {n}",
        {"A": (m, n), "x": (n,)},
        "y = A'*(A*x)",
        lambda A, x: {"y": A.T @ (A @ x)},
    )


def softmax(m: int, n: int) -> Problem:
    return Problem(
        f"softmax, {m} x {n}",
        {"S": (m, n)},
        """let E[i,j] = exp(S[i,j] - max[k](S[i,k]))
        P[i,j] = E[i,j]/sum[k](E[i,k])""",
        lambda S: {"P": jax.nn.softmax(S, axis=1)},
    )


def logsumexp(m: int, n: int) -> Problem:
    return Problem(
        f"logsumexp, {m} x {n}",
        {"S": (m, n)},
        "r[i] = logsumexp[j](S[i,j])",
        lambda S: {"r": jax.nn.logsumexp(S, axis=1)},
    )


def k_means_cost(n: int, k: int, d: int) -> Problem:
    return Problem(
        f"k-means cost, {n} x {d}, {k} centres",
        {"X": (n, d), "C": (k, d)},
        "c = sum[i](min[j](sum[k]((X[i,k] - C[j,k])^2)))",
        lambda X, C: {"c": _squared_distances(X, C).min(axis=1).sum()},
    )


def forces(n: int) -> Problem:
    def peer(X: Array, m: Array) -> dict[str, Array]:
        differences = X[None, :, :] - X[:, None, :]
        r2 = jnp.sum(differences**2, axis=-1) + 0.01
        return {"F": jnp.sum((m / (r2 * jnp.sqrt(r2)))[:, :, None] * differences, axis=1)}

    return Problem(
        f"N-body forces, {n} x 3",
        {"X": (n, 3), "m": (n,)},
        """let r2[i,j] = sum[k]((X[j,k] - X[i,k])^2) + 0.01
        let w[i,j] = m[j]/(r2[i,j]*sqrt(r2[i,j]))
        F[i,k] = sum[j](w[i,j]*(X[j,k] - X[i,k]))""",
        peer,
    )


def layer_norm(n: int, d: int) -> Problem:
    def peer(X: Array, g: Array, b: Array) -> dict[str, Array]:
        centred = X - X.mean(axis=1, keepdims=True)
        return {"Y": centred / jnp.sqrt(X.var(axis=1, keepdims=True) + 1e-5) * g + b}

    return Problem(
        f"layer norm, {n} x {d}",
        {"X": (n, d), "g": (d,), "b": (d,)},
        """let mu[i] = mean[j](X[i,j])
        let v[i] = mean[j]((X[i,j] - mu[i])^2)
        Y[i,j] = (X[i,j] - mu[i])/sqrt(v[i] + 1e-5)*g[j] + b[j]""",
        peer,
    )


def logistic(n: int, d: int) -> Problem:
    def peer(X: Array, w: Array, y: Array) -> dict[str, Array]:
        z = X @ w
        return {"l": jnp.sum(jnp.log1p(jnp.exp(z)) - y * z), "g": X.T @ (jax.nn.sigmoid(z) - y)}

    return Problem(
        f"logistic loss and gradient, {n} x {d}",
        {"X": (n, d), "w": (d,), "y": (n,)},
        """let z = X*w
        l = sum(log1p(exp(z)) - y.*z)
        g = X'*(sigmoid(z) - y)""",
        peer,
    )


def dense_layer(m: int, k: int, n: int) -> Problem:
    return Problem(
        f"relu(W*X + b), {m} x {k} x {n}",
        {"W": (m, k), "X": (k, n), "b": (m,)},
        "H[i,j] = max(sum[k](W[i,k]*X[k,j]) + b[i], 0)",
        lambda W, X, b: {"H": jax.nn.relu(W @ X + b[:, None])},
    )


SUITES = {
    "main": [
        distances(1500, 30),
        distances(3000, 50),
        kernel_product(8000, 3),
        attention(4096, 64),
        quadratic_forms(200000, 32),
        normal_product(20000, 1000),
        softmax(4000, 2000),
        logsumexp(4000, 2000),
        k_means_cost(100000, 64, 16),
        forces(4000),
        layer_norm(8000, 768),
        logistic(200000, 100),
        dense_layer(256, 64, 40000),
    ],
    "shapes": [
        distances(3001, 2),
        distances(701, 300),
        kernel_product(3001, 50),
        attention(1001, 24),
        attention(2000, 256),
        quadratic_forms(1000003, 3),
        quadratic_forms(20011, 300),
        normal_product(1000003, 10),
        normal_product(500, 40009),
        softmax(500009, 10),
        softmax(50, 100003),
        k_means_cost(1000003, 5, 2),
    ],
}
