"""Ridge regression on a weighted list, on a power law and on random features in NumPy, uncertified."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from peers import Floats
from peers_ridge import kappa_by_newton
from scipy.optimize import minimize_scalar

GAUSS_POINTS, GAUSS_WEIGHTS = np.polynomial.legendre.leggauss(96)


@dataclass
class Population:
    eigenvalues: Floats
    copies: Floats | None
    power: Floats  # the target's, in all the copies of each eigenvalue

    def total(self, terms: Any) -> Any:
        return terms.sum(axis=-1) if self.copies is None else terms @ self.copies

    def sums(self, kappa: Any) -> Any:
        """df1, df2, the signal and T_2."""
        inverse = 1 / np.add.outer(kappa, self.eigenvalues)
        share, squares = self.eigenvalues * inverse, inverse * inverse
        t2 = squares @ (self.power * self.eigenvalues)
        return self.total(share), self.total(share * share), kappa**2 * (squares @ self.power), t2

    def degrees(self, kappa: Any) -> Any:
        share = self.eigenvalues / np.add.outer(kappa, self.eigenvalues)
        return self.total(share), self.total(share * share)


def listed(eigenvalues: Floats, theta: Floats) -> Population:
    return Population(eigenvalues, None, eigenvalues * theta * theta)


def power_law(a: float, b: float, p: float) -> Population:
    """A head, the midpoint rule's corrections from differences, and Gauss's rule in log j; good to about 10 digits."""
    head, far = 64, 1e13
    low, high = math.log(head + 0.5), math.log(p + 0.5 if p else far)
    x = np.exp(low + (high - low) * (GAUSS_POINTS + 1) / 2)
    weights = np.concatenate([np.ones(head), np.zeros(2), GAUSS_WEIGHTS * (high - low) / 2 * x])
    corrections = np.array([0, -1, 1, 0]) / 24 - np.array([-1, 3, -3, 1]) * 17 / 5760
    weights[head - 2 : head + 2] += corrections
    x = np.concatenate([np.arange(1.0, head + 3), x, p + np.arange(-1.0, 3) if p else [far]])
    weights = np.append(weights, -corrections if p else far / (a - 1))
    power = weights * x**-b
    if not p:
        power[-1] = far ** (1 - b) / (b - 1)
    return Population(x**-a, weights, power)


def fields(kappa: Any, df2: Any, signal: Any, noise: Any, n: Any, gamma: Any) -> Any:
    bias, variance = signal / (1 - df2 / n), noise * df2 / (n - df2)
    error = noise + bias + variance
    return np.stack(np.broadcast_arrays(kappa, error, (gamma / kappa) ** 2 * error, bias, variance), axis=-1)


def error(population: Population, noise: Any, n: Floats, gamma: Floats) -> Any:
    """A column of noise variances gives a table, for which each root is found once."""
    kappa = kappa_by_newton(population.eigenvalues, population.copies, n, gamma)
    squares = np.add.outer(kappa, population.eigenvalues) ** -2.0
    df2 = squares @ (population.eigenvalues**2 * (1 if population.copies is None else population.copies))
    return fields(kappa, df2, kappa**2 * (squares @ population.power), noise, n, gamma)


def error_along_n(population: Population, noise: float, n: Floats, gamma: float) -> Any:
    """For a list too long to hold once for each point. n rises, so each root is an upper bound on the next."""
    eigenvalues, squared = population.eigenvalues, population.eigenvalues**2
    inverse, kappa, rows = np.empty_like(eigenvalues), gamma + eigenvalues.sum() / n[0], []
    for count in n:
        step = math.inf
        while True:
            np.reciprocal(np.add(eigenvalues, kappa, out=inverse), out=inverse)
            df1, df2 = inverse @ eigenvalues, np.square(inverse, out=inverse) @ squared
            if abs(step) < 1e-8 * kappa:
                break
            step = (kappa * (1 - df1 / count) - gamma) / (1 - df2 / count)
            kappa -= step
        rows.append(fields(kappa, df2, kappa**2 * (inverse @ population.power), noise, count, gamma))
    return np.array(rows)


class Relu:
    """Random ReLU features, in terms of the inputs' own effective ridge nu."""

    def __init__(self, inputs: Population, width: Any) -> None:
        self.inputs, self.width, self.trace = inputs, width, inputs.eigenvalues.sum()
        variance = self.trace / len(inputs.eigenvalues)
        self.a, self.delta = variance / 4 / self.trace, variance * (0.25 - 0.5 / math.pi)

    def lift(self, nu: Any, df1: Any, df2: Any) -> Any:
        """kappa, its rate in nu, v, and the features' df1 and df2."""
        kappa, rate = self.a * nu * (self.width - df1) - self.delta, self.a * (self.width - df2)
        v = 1 - kappa / (nu * rate)
        return kappa, rate, v, df1 + self.delta / (self.a * nu), df2 + rate * v * v / self.a

    def nu(self, n: Any, gamma: Any) -> Any:
        """Newton's method, from above."""
        nu = (self.trace + self.delta / self.a) / np.minimum(n, self.width) + gamma / (self.a * self.width)
        nu = nu + np.sqrt(gamma * nu / (self.a * n))
        while True:
            kappa, rate, _, df1, df2 = self.lift(nu, *self.inputs.degrees(nu))
            step = (kappa * (1 - df1 / n) - gamma) / (rate * (1 - df2 / n))
            nu = nu - step
            if np.all(abs(step) < 1e-8 * nu):
                return nu

    def terms(self, nu: Any) -> Any:
        """kappa, df2 and the signal."""
        df1, df2, signal, t2 = self.inputs.sums(nu)
        kappa, _, v, _, df2 = self.lift(nu, df1, df2)
        return kappa, df2, signal + nu * v * t2

    def error(self, noise: float, n: Any, gamma: float) -> Any:
        kappa, df2, signal = self.terms(self.nu(n, gamma))
        return fields(kappa, df2, signal, noise, n, gamma)

    def least_error(self, noise: float, n: float) -> float:
        def error_at(log_nu: Any) -> Any:
            _, df2, signal = self.terms(np.exp(log_nu))
            return (noise + signal) / (1 - df2 / n)

        return grid_and_brent(error_at, self.nu(n, 1e-12), 100 * self.trace)


def grid_and_brent(error_at: Callable[[Any], Any], least: float, most: float) -> float:
    """A grid on a logarithmic scale, and then Brent's method about its best point."""
    grid = np.linspace(math.log(least), math.log(most), 64)
    best = int(error_at(grid).argmin())
    bounds = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    return float(minimize_scalar(error_at, bounds=bounds, method="bounded", options={"xatol": 1e-9}).fun)


def least_error(population: Population, noise: float, n: float) -> float:
    eigenvalues, copies = population.eigenvalues, population.copies
    squares = eigenvalues * eigenvalues * (1 if copies is None else copies)

    def error_at(log_kappa: Any) -> Any:
        kappa = np.exp(log_kappa)
        inverse = np.add.outer(kappa, eigenvalues) ** -2.0
        return (noise + kappa**2 * (inverse @ population.power)) / (1 - inverse @ squares / n)

    ridgeless = kappa_by_newton(eigenvalues, copies, n, np.array([1e-12]))[0]
    return grid_and_brent(error_at, ridgeless, 100 * population.total(eigenvalues))
