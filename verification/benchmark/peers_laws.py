"""Every quantity of the laws in NumPy, uncertified. A parameter may be an array, with a value for each point."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from peers import Floats, coefficients
from peers_ridge import kappa_by_newton
from scipy.optimize import brentq

AXIS = 1e-10  # the height that stands for the limit from above, where a root must be chosen by its side
BISECTIONS = 50
NODES = 100  # in each bulk, which give an expectation about 15 digits
LEAST_LOG = -12  # below this, a log density is the logarithm of rounding errors


def all_roots(polynomial: list[Any]) -> Any:
    """By the eigenvalues of a batch of companion matrices. The highest power comes first."""
    leading, *rest = np.atleast_1d(*np.broadcast_arrays(*polynomial))
    degree = len(rest)
    companion = np.zeros((len(leading), degree, degree), dtype=leading.dtype if np.isrealobj(rest) else complex)
    companion[:, range(1, degree), range(degree - 1)] = 1
    companion[:, 0, :] = np.stack(rest, axis=1) / -leading[:, None]
    return np.linalg.eigvals(companion)


def times(first: list[Any], second: list[Any]) -> list[Any]:
    """The product of two batches of polynomials."""
    product: list[Any] = [0.0] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] = product[i + j] + a * b
    return product


def real_rows(roots: Any, values: Any) -> Any:
    """For each row in turn, the positive values at its real roots, ascending."""
    ends = np.sort(np.where((roots.imag == 0) & (values > 0), values, np.inf), axis=1)
    return ends[np.isfinite(ends)]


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
    def density(self, x: Floats) -> Any: ...

    @abstractmethod
    def cdf(self, x: Floats) -> Any: ...

    @abstractmethod
    def edges(self) -> Any: ...

    def singles(self, x: Floats) -> Any:
        return [self.density(point) for point in x[:, None]]

    def logpdf(self, x: Floats) -> Any:
        return np.log(np.maximum(self.density(x), np.exp(LEAST_LOG)))

    def sf(self, x: Floats) -> Any:
        return 1 - self.cdf(x)

    def isf(self, probability: Floats) -> Any:
        return self.quantile(1 - probability)

    def expect(self) -> Any:
        """The mean of exp(-x), for soft edges. The atom at 0 has the mass that the bulks leave."""
        left, right = self.edges().reshape(-1, 2).T[:, :, None]
        angles = np.pi * np.arange(1, NODES + 1) / (NODES + 1)
        x = ((left + right) / 2 + (right - left) / 2 * np.cos(angles)).ravel()
        weights = ((right - left) / 2 * np.sin(angles)).ravel() * np.pi / (NODES + 1)
        return 1 + np.expm1(-x) @ (weights * self.density(x))

    def quantile(self, probability: Floats) -> Any:
        return bisect(lambda x: self.cdf(x) < probability, 0 * probability, self.end + 0 * probability)


class Quartic(PeerLaw):
    def __init__(self, law: tuple[Any, Any, Any, Any], end: float) -> None:
        self.law, self.end = law, end
        phi, self.psi, eta, self.zeta = law
        self.chi, self.delta = phi / self.psi, eta - self.zeta

    def roots(self, z: Any) -> Any:
        return all_roots(coefficients(*self.law, z)[1 if self.delta == 0 else 0 :])

    def root(self, z: Any) -> Any:
        m, w = self.roots(z), np.sqrt(z + 0j)[:, None]
        return m[range(len(z)), np.maximum(((1 + m) / w).imag, ((1 + (self.chi * m.T).T) / w).imag).argmin(axis=1)]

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

    def variance(self) -> Any:
        variance = self.chi * (self.delta + self.zeta) ** 2 + self.zeta**2 / self.psi
        return variance, variance**0.5

    def edges(self) -> Any:
        """At the critical points of z = first * second / (b pole^2), where pole = 1 - rate b."""
        rate, chi = self.zeta / self.psi, self.chi
        square, linear = -self.delta * rate, self.delta + self.zeta
        top = times([square, linear - rate, 1], [chi * square, chi * linear - rate, 1])
        terms = [(3 - k) * c for k, c in enumerate(top)]
        lifted = [rate * (k - 1) * c for k, c in enumerate(top)]
        critical = [a + b for a, b in zip([0, *terms], [*lifted, 0], strict=True)]
        roots = all_roots(critical[2 if self.delta == 0 else 0 :])
        b = roots.real.T
        m = self.delta * b + self.zeta * b / (1 - rate * b)
        return real_rows(roots, ((1 + m) * (1 + chi * m) / b).T)


class Covariance(PeerLaw):
    """A few eigenvalues go by `eigvals`, and many by Newton's method down 27 heights."""

    def __init__(self, eigenvalues: Floats, copies: Floats, n: Any, end: float) -> None:
        self.eigenvalues, self.copies, self.n, self.p, self.end = eigenvalues, copies, n, copies.sum(), end

    def fraction(self, order: int) -> tuple[Any, Any]:
        """The denominator and the numerator of df1 or df2, as polynomials of one length."""
        bottom, top = np.ones(1), np.zeros(1)
        for value, count in zip(self.eigenvalues, self.copies, strict=True):
            factor = [1, value] if order == 1 else [1, 2 * value, value * value]
            top = np.convolve(top, factor)
            top[order:] += count * value**order * bottom
            bottom = np.convolve(bottom, factor)
        return bottom, top

    def root(self, z: Any) -> Any:
        if len(self.eigenvalues) < 8:
            poles, df1 = self.fraction(1)
            fixed = [a - b / self.n for a, b in zip(poles, df1, strict=True)]
            roots = all_roots([a + z * b for a, b in zip([*fixed, 0], [0, *poles], strict=True)])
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

    def variance(self) -> Any:
        weighted = self.eigenvalues * self.copies
        mean = weighted.sum() / self.p
        variance = weighted @ self.eigenvalues / self.p + mean * mean * (self.p / self.n - 1)
        return variance, variance**0.5

    def shrinkage(self, x: Floats) -> Any:
        return abs(self.root(x + AXIS * 1e-3j * x)) ** 2 / x

    def spike(self, spikes: Floats) -> Any:
        def shares(at: Any) -> Any:
            return self.eigenvalues / np.subtract.outer(at, self.eigenvalues)

        lowest = self.eigenvalues.max() * (1 + (2 * self.n) ** -0.5)
        threshold = brentq(lambda at: shares(at) ** 2 @ self.copies - self.n, lowest, self.end, rtol=1e-15)
        at = np.maximum(spikes, threshold)
        share = shares(at)
        ratio = 1 + share @ self.copies / self.n
        overlap = np.where(spikes > threshold, (1 - (share * share) @ self.copies / self.n) / ratio, 0)
        return np.stack([np.full(len(at), threshold), at * ratio, overlap], axis=1)

    def edges_by_roots(self) -> Any:
        poles, df2 = self.fraction(2)
        roots = all_roots([a - b / self.n for a, b in zip(poles, df2, strict=True)])
        df1 = (self.eigenvalues / (self.eigenvalues + roots.real[..., None])) @ self.copies
        return real_rows(roots, -roots.real * (1 - (df1.T / self.n).T))

    def edges(self) -> Any:
        """For n above p. Between two poles, it finds the least df2, and the two points where df2 = n."""
        if len(self.eigenvalues) < 8:
            return self.edges_by_roots()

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
