"""Every quantity of the laws in NumPy, uncertified."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial
from peers import Floats, Law, coefficients
from peers_ridge import kappa_by_newton

AXIS = 1e-10  # the height that stands for the limit from above, where a root must be chosen by its side
BISECTIONS = 50


def all_roots(polynomial: list[Any]) -> Any:
    """By the eigenvalues of a batch of companion matrices. The highest power comes first."""
    leading, *rest = np.broadcast_arrays(*polynomial)
    degree = len(rest)
    companion = np.zeros((len(leading), degree, degree), dtype=leading.dtype if np.isrealobj(rest) else complex)
    companion[:, range(1, degree), range(degree - 1)] = 1
    companion[:, 0, :] = np.stack(rest, axis=1) / -leading[:, None]
    return np.linalg.eigvals(companion)


def bisect(is_below: Callable[[Floats], Any], lower: Any, upper: Any) -> Any:
    for _ in range(BISECTIONS):
        middle = (lower + upper) / 2
        below = is_below(middle)
        lower, upper = np.where(below, middle, lower), np.where(below, upper, middle)
    return (lower + upper) / 2


def lagrange_coefficients(first: Floats, factor: Floats) -> Floats:
    """For k = 1, 2, ...: the coefficient of w^(k - 1) in first * factor^k."""
    found = []
    for power in range(len(factor)):
        first = np.convolve(first, factor)[: len(factor)]
        found.append(first[power])
    return np.array(found)


class PeerLaw(ABC):
    end: float  # beyond the last edge

    @abstractmethod
    def cdf(self, x: Floats) -> Any: ...

    def quantile(self, probability: Floats) -> Any:
        return bisect(lambda x: self.cdf(x) < probability, 0 * probability, self.end + 0 * probability)


class Quartic(PeerLaw):
    def __init__(self, law: Law, end: float) -> None:
        self.law, self.end = law, end
        phi, self.psi, eta, self.zeta = law
        self.chi, self.delta = phi / self.psi, eta - self.zeta

    def roots(self, z: Any) -> Any:
        return all_roots(coefficients(*self.law, z)[1 if self.delta == 0 else 0 :])

    def root(self, z: Any) -> Any:
        m, w = self.roots(z), np.sqrt(z + 0j)[:, None]
        return m[range(len(z)), np.maximum(((1 + m) / w).imag, ((1 + self.chi * m) / w).imag).argmin(axis=1)]

    def potential(self, z: Any) -> Any:
        m = self.root(z) + 0j
        b = (1 + m) * (1 + self.chi * m) / z
        logs = np.log(z + 0j) - np.log(1 + m) - np.log(1 + self.chi * m) / self.chi
        return logs + 2 * m - self.delta * b + self.psi * np.log(1 - self.zeta * b / self.psi)

    def density(self, x: Floats) -> Any:
        return self.roots(x).imag.max(axis=1) / (np.pi * x)

    def stieltjes(self, z: Any) -> Any:
        return (1 + self.root(z)) / z

    def cdf(self, x: Floats) -> Any:
        return 1 - self.potential(x + AXIS * 1j).imag / np.pi

    def logdet(self, gamma: Floats) -> Any:
        return self.potential(-gamma).real

    def moments(self, orders: Floats) -> Any:
        m = np.concatenate([[0], self.zeta * (self.zeta / self.psi) ** (orders - 1)])
        m[1] += self.delta
        one = np.eye(1, len(m))[0]
        return lagrange_coefficients(m[1:] * orders, np.convolve(one + m, one + self.chi * m)[: len(orders)]) / orders

    def edges(self, _: Floats) -> Any:
        b = Polynomial([0, 1])
        pole = 1 - self.zeta / self.psi * b
        m = self.delta * b * pole + self.zeta * b
        top = (pole + m) * (pole + self.chi * m)
        roots = (top.deriv() * b * pole - top * (pole + 2 * b * pole.deriv())).roots()
        real = roots[roots.imag == 0].real
        z = top(real) / (real * pole(real) ** 2)
        return np.sort(z[z > 0])


class Covariance(PeerLaw):
    """A few eigenvalues go by `eigvals`, and many by Newton's method down 27 heights."""

    def __init__(self, eigenvalues: Floats, copies: Floats, n: float, end: float) -> None:
        self.eigenvalues, self.copies, self.n, self.p, self.end = eigenvalues, copies, n, copies.sum(), end

    def root(self, z: Any) -> Any:
        if len(self.eigenvalues) < 8:
            poles = Polynomial.fromroots(-self.eigenvalues)
            df1 = sum(m * v * (poles // [v, 1]) for v, m in zip(self.eigenvalues, self.copies, strict=True))
            fixed = (Polynomial([0, 1]) * (poles - df1 / self.n)).coef
            roots = all_roots([a + z * b for a, b in zip(fixed, [*poles.coef, 0], strict=True)][::-1])
            return roots[range(len(z)), roots.imag.argmin(axis=1)]
        heights = [*np.geomspace(self.end, 1e-9 * self.end, 27), 0, 0]
        kappa = -z - 1j * heights[0]
        for height in heights:
            share = self.eigenvalues / (self.eigenvalues + kappa[:, None])
            value = kappa * (1 - share @ self.copies / self.n) + z + 1j * height
            kappa = kappa - value / (1 - (share * share) @ self.copies / self.n)
            kappa = kappa.real - 1j * abs(kappa.imag)
        return kappa

    def stieltjes(self, z: Any) -> Any:
        return (1 - self.n / self.p) / z - self.n / self.p / self.root(z)

    def density(self, x: Floats) -> Any:
        return -self.stieltjes(x).imag / np.pi

    def cdf(self, x: Floats) -> Any:
        kappa = self.root(x + AXIS * 1e-3j * x)
        phases = np.angle(self.eigenvalues + kappa[:, None]) @ self.copies + (self.n - self.p) * np.angle(kappa)
        return 1 - self.n / self.p - (phases - (self.n * x / kappa).imag) / (np.pi * self.p)

    def logdet(self, gamma: Floats) -> Any:
        kappa = kappa_by_newton(self.eigenvalues, self.copies, self.n, gamma)
        logs = np.log(self.eigenvalues + kappa[:, None]) @ self.copies
        return (logs + (self.p - self.n) * np.log(gamma / kappa) - self.n * (1 - gamma / kappa)) / self.p

    def moments(self, orders: Floats) -> Any:
        traces = np.concatenate([[1], self.eigenvalues ** orders[:, None] @ self.copies / self.n])
        return lagrange_coefficients(np.ones(1), traces)[1:] * self.n / (self.p * (orders + 1))

    def edges(self, _: Floats) -> Any:
        """For n above p. Between two poles, it finds the least df2, and the two points where df2 = n."""

        def df(kappa: Floats, order: int) -> Any:
            inverse = 1 / (self.eigenvalues + kappa[:, None])
            share = self.eigenvalues * inverse
            return (share if order == 1 else share * share if order == 2 else share * share * inverse) @ self.copies

        poles = np.sort(-self.eigenvalues)
        least = bisect(lambda kappa: df(kappa, 3) > 0, poles[:-1], poles[1:])
        gaps = df(least, 2) < self.n
        falling = bisect(lambda k: df(k, 2) > self.n, np.append(poles[:-1][gaps], poles[-1]), np.append(least[gaps], 0))
        rising = bisect(
            lambda k: df(k, 2) < self.n, np.append(least[gaps], -self.end), np.append(poles[1:][gaps], poles[0])
        )
        kappa = np.concatenate([falling, rising])
        return np.sort(-kappa * (1 - df(kappa, 1) / self.n))
