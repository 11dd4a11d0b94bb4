"""Every quantity of `quartic`, `dyson` and `covariance` as an array of correctly rounded doubles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from harness import Benchmark
from inputs import LAWS
from numpy.typing import ArrayLike
from peers import Floats
from peers_laws import LEAST_LOG, Covariance, Quartic
from rows_doubles import compare

HEIGHT = 0.01
LAW_DIGITS = 5  # what the peers keep beside an edge
FEW, COPIES, SAMPLES, FEW_END = np.array([1.0, 3, 10]), np.array([20.0, 40, 40]), 1000, 16


def bulk_ends(rows: Floats) -> Floats:
    ends = rows.reshape(-1, 3)[:, :2].ravel()
    return ends[ends > 0]


def probabilities(count: int) -> Floats:
    return np.linspace(0.0013, 0.9971, count)


@dataclass
class Case:
    """One law, and how its peer finds a root."""

    bench: Benchmark
    model: str
    title: str
    lists: list[ArrayLike]
    peer: Any
    method: str

    def row(self, name: str, points: Floats | None, how: str, pick: Callable[[Floats], Floats] = np.asarray) -> None:
        work = getattr(self.peer, name)
        call = work if points is None else partial(work, points + 1j * HEIGHT if name == "stieltjes" else points)
        count = "" if points is None else f", {len(points):,} {'orders' if name == 'moments' else 'points'}"
        what = "density`, a call for each point" if name == "singles" else f"{name}`"
        given = [*self.lists, [HEIGHT], [0] if points is None else points]
        title = f"`{self.model} {what}{self.title}{count}"
        compare(self.bench, title, f"{self.model}-{name}", given, how, call, LAW_DIGITS, pick)

    def rows(self, points: int, quantiles: int) -> None:
        x, is_covariance = np.linspace(0.001, self.peer.end, points), self.model == "covariance"
        self.row("density", x, self.method)
        self.row("singles", x[:: points // 100], self.method)
        self.row("logpdf", x, self.method, lambda values: np.maximum(values, LEAST_LOG))
        self.row("stieltjes", x, self.method)
        for name in ("cdf", "sf"):
            self.row(name, x, f"{self.method} and the closed form")
        for name in ("quantile", "isf"):
            self.row(name, probabilities(quantiles), "the same with bisection")
        self.row("logdet", np.geomspace(1e-3, 1e3, points), "Newton" if is_covariance else self.method)
        self.row("moments", np.arange(1.0, 101), "`convolve`")
        self.row("variance", None, "the closed form")
        self.row("edges", None, self.method if "eigvals" in self.method else "bisection", bulk_ends)
        self.row("expect", None, "Gauss-Chebyshev between the edges")
        if is_covariance:
            self.row("spike", self.peer.eigenvalues.max() * np.linspace(1.001, 3, points), "Brent's method and sums")
            self.row("shrinkage", x, self.method)


def density(bench: Benchmark) -> None:
    for name, (law, end) in LAWS.items():
        x = np.linspace(0.001, end, 10**6)
        title, peer = f"`quartic density`, {name}, 10^6 points", partial(Quartic(law, end).density, x)
        ours = compare(bench, title, "quartic-density", [law, x], "`eigvals`", peer, 8)
    bench.grown("10^7 points", ours, "quartic-density", 0, lambda: [law, np.linspace(0.001, end, 10**7)])


def quartic(bench: Benchmark) -> None:
    law, end = LAWS["two bulks"]
    Case(bench, "quartic", "", [law], Quartic(law, end), "`eigvals`").rows(20_000, 200)


def dyson(bench: Benchmark) -> None:
    law = (0.5, 2.0, 1.0, 1.0)
    Case(bench, "dyson", "", [law], Quartic(law, 6), "`eigvals`").rows(20_000, 200)


def covariance(bench: Benchmark) -> None:
    peer = Covariance(FEW, COPIES, SAMPLES, FEW_END)
    Case(bench, "covariance", ", 3 eigenvalues", [FEW, COPIES, [SAMPLES]], peer, "`eigvals`").rows(10_000, 200)


def listed(bench: Benchmark, eigenvalues: Floats, n: float, end: float, remark: str = "") -> Case:
    peer, title = Covariance(eigenvalues, np.ones(len(eigenvalues)), n, end), f", {len(eigenvalues):,} eigenvalues"
    return Case(bench, "covariance", title + remark, [eigenvalues, [1], [n]], peer, "Newton down 27 heights")


def covariance_list(bench: Benchmark) -> None:
    listed(bench, np.random.default_rng(3).uniform(0.5, 4, 1000), 2000, 12).rows(1000, 20)


def covariance_long(bench: Benchmark) -> None:
    case = listed(bench, np.random.default_rng(3).uniform(0.5, 4, 50_000), 100_000, 12)
    case.row("density", np.linspace(0.001, 12, 150), case.method)
    case.row("logdet", np.geomspace(1e-3, 1e3, 150), "Newton")
    case = listed(bench, np.arange(1, 2001) / 2000, 1e12, 1.1, " with a bulk each")
    case.row("quantile", probabilities(10), "the same with bisection")


def moments(bench: Benchmark) -> None:
    """Each law ends near 1, so that these moments are within the range of doubles."""
    law, eigenvalues = (0.125, 0.25, 0.125, 7 / 64), FEW / 14
    peer = Covariance(eigenvalues, COPIES, SAMPLES, 2)
    for case in (
        Case(bench, "quartic", "", [law], Quartic(law, 2), ""),
        Case(bench, "covariance", ", 3 eigenvalues", [eigenvalues, COPIES, [SAMPLES]], peer, ""),
    ):
        for count in (500, 2000):
            case.row("moments", np.arange(1.0, count + 1), "`convolve`")


def sweeps(bench: Benchmark) -> None:
    (phi, psi, eta, zeta), end = LAWS["two bulks"]

    def row(model: str, name: str, option: str, lists: list[Any], peer: Callable[[], Any]) -> None:
        title = f"`{model} {name}`, {len(lists[-1]):,} values of `--{option}`"
        pick = bulk_ends if name == "edges" else np.asarray
        compare(bench, title, f"{model}-{name}-{option}", lists, "`eigvals` in a batch", peer, LAW_DIGITS, pick)

    for name, count, point in (("density", 10_000, 2), ("cdf", 10_000, 2), ("quantile", 200, 0.7), ("edges", 1000, 0)):
        values, points = np.linspace(0.2, 0.9, count), np.full(count, float(point))
        given = () if name == "edges" else (points,)
        peer = partial(getattr(Quartic((phi, values, eta, zeta), 2 * end), name), *given)
        row("quartic", name, "psi", [[phi], [eta], [zeta], values, points], peer)
        law = Covariance(FEW, COPIES, COPIES.sum() / values, 3 * FEW_END)
        row("covariance", name, "ratio", [FEW, COPIES, values, points], partial(getattr(law, name), *given))

    z = np.random.default_rng(6).uniform(0, end, 20_000).view(np.complex128)
    peer = partial(Quartic((phi, psi, eta, zeta), end).stieltjes, z)
    row("quartic", "stieltjes", "imag", [[phi], [psi], [eta], [zeta], z.imag, z.real], peer)
    peer = partial(Covariance(FEW, COPIES, SAMPLES, FEW_END).stieltjes, z)
    row("covariance", "stieltjes", "imag", [FEW, COPIES, [SAMPLES], z.imag, z.real], peer)


WORKS = [density, quartic, dyson, covariance, covariance_list, covariance_long, moments, sweeps]
