"""Every quantity of `quartic`, `dyson`, `covariance` and `ridge` as an array of correctly rounded doubles."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import peers_laws
import peers_ridge
from harness import Benchmark, require_agreement, timed
from inputs import GAMMA, LAWS, NOISE, spectrum
from numpy.typing import ArrayLike
from peers import Floats, kappa_by_brentq

HEIGHT = 0.01
ORDERS = np.arange(1.0, 101)
LAW_DIGITS = 5  # what the peers keep beside an edge
SAMPLED = 2000  # results that are compared


def compare(
    bench: Benchmark,
    title: str,
    work: str,
    lists: Sequence[ArrayLike],
    method: str,
    peer: Callable[[], Any],
    digits: int = 9,
    pick: Callable[[Floats], Floats] = lambda values: values,
) -> float:
    """`pick` takes those of our results that the peer gives. Returns our time."""
    ours, printed = bench.library(work, 0, *lists)
    theirs, expected = timed(peer)
    values = pick(np.array(printed, dtype=np.float64))
    expected = np.ravel(expected).view(np.float64)
    stride = len(values) // SAMPLED | 1
    require_agreement(values[::stride], expected[::stride], digits, floor=1)
    bench.row(title, ours, method, theirs)
    return ours


def bulk_ends(rows: Floats) -> Floats:
    ends = rows.reshape(-1, 3)[:, :2].ravel()
    return ends[ends > 0]


def law_rows(
    bench: Benchmark, title: str, model: str, lists: list[ArrayLike], peer: Any, x: Floats, method: str, quantiles: int
) -> None:
    rows = [
        ("density", x, method),
        ("stieltjes", x, method),
        ("cdf", x, f"{method} and the closed form"),
        ("quantile", np.linspace(0.0013, 0.9971, quantiles), "the same with bisection"),
        ("logdet", np.geomspace(1e-3, 1e3, len(x)), "Newton" if model == "covariance" else method),
        ("moments", ORDERS, "`convolve`"),
        ("edges", x[:1], "bisection" if model == "covariance" else "`roots`"),
    ]
    for name, points, how in rows:
        count = "" if name == "edges" else f", {len(points):,} points"
        call = partial(getattr(peer, name), points + 1j * HEIGHT if name == "stieltjes" else points)
        pick = bulk_ends if name == "edges" else np.asarray
        given = [*lists, [HEIGHT], points]
        compare(bench, f"`{model} {name}`{title}{count}", f"{model}-{name}", given, how, call, LAW_DIGITS, pick)


def density(bench: Benchmark) -> None:
    for name, (law, end) in LAWS.items():
        x = np.linspace(0.001, end, 10**6)
        peer = partial(peers_laws.Quartic(law, end).density, x)
        ours = compare(
            bench, f"`quartic density`, {name}, 10^6 points", "quartic-density", [law, x], "`eigvals`", peer, 8
        )
    bench.grown("10^7 points", ours, "quartic-density", 0, lambda: [law, np.linspace(0.001, end, 10**7)])


def quartic(bench: Benchmark) -> None:
    law, end = LAWS["two bulks"]
    law_rows(
        bench, "", "quartic", [law], peers_laws.Quartic(law, end), np.linspace(0.001, end, 20_000), "`eigvals`", 1000
    )


def dyson(bench: Benchmark) -> None:
    law, end = (0.5, 2.0, 1.0, 1.0), 6.0
    law_rows(
        bench, "", "dyson", [law], peers_laws.Quartic(law, end), np.linspace(0.001, end, 20_000), "`eigvals`", 1000
    )


def covariance(bench: Benchmark) -> None:
    few, copies, n, end = np.array([1.0, 3, 10]), np.array([20.0, 40, 40]), 1000, 16
    peer = peers_laws.Covariance(few, copies, n, end)
    x = np.linspace(0.001, end, 10_000)
    law_rows(bench, ", 3 eigenvalues", "covariance", [few, copies, [n]], peer, x, "`eigvals`", 1000)

    many, n, end = np.random.default_rng(3).uniform(0.5, 4, 1000), 2000, 12
    peer = peers_laws.Covariance(many, np.ones(len(many)), n, end)
    x = np.linspace(0.001, end, 1000)
    law_rows(bench, ", 1,000 eigenvalues", "covariance", [many, [1], [n]], peer, x, "Newton down 27 heights", 100)


def ridge(bench: Benchmark) -> None:
    for size, count in ((10**6, 1), (1000, 1000), (3, 10_000)):
        eigenvalues, theta = spectrum(size)
        n = np.geomspace(size / 30, size * 30, count) if count > 1 else np.array([1000.0])
        gamma = np.full(count, GAMMA)
        points, what = np.stack([n, gamma], axis=1), f"{size:,} eigenvalues, {count:,} point{'s' * (count > 1)}"
        peer = partial(peers_ridge.kappa_fields, eigenvalues, n, gamma)
        ours = compare(bench, f"`ridge kappa`, {what}", "ridge-kappa", [eigenvalues, points], "Newton", peer)
        if count == 1:
            brent = timed(partial(kappa_by_brentq, eigenvalues, n[0], GAMMA))[0]
            bench.row(f"`ridge kappa`, {what}", ours, "SciPy `brentq`", brent)
            bench.grown("10^7 eigenvalues", ours, "ridge-kappa", 0, lambda: [spectrum(10**7)[0], (1000, GAMMA)])
            rows = np.column_stack([np.repeat(points, size, axis=0), np.arange(1, size + 1)])
            peer = partial(peers_ridge.resolvent, eigenvalues, n, gamma)
            compare(bench, f"`ridge resolvent`, {what}", "ridge-resolvent", [eigenvalues, rows], "Newton", peer)
        peer = partial(peers_ridge.error_fields, eigenvalues, theta, NOISE, n, gamma)
        compare(bench, f"`ridge error`, {what}", "ridge-error", [eigenvalues, theta, [NOISE], points], "Newton", peer)


def optimal(bench: Benchmark) -> None:
    (eigenvalues, theta), n = spectrum(1000), np.geomspace(30, 30_000, 20)
    compare(
        bench,
        "`ridge optimal`, 1,000 eigenvalues, 20 points",
        "ridge-optimal",
        [eigenvalues, theta, [NOISE], n],
        "a grid and Brent's method",
        lambda: [peers_ridge.least_error(eigenvalues, theta, NOISE, count) for count in n],
        pick=lambda values: values[2::3],
    )


def features(bench: Benchmark) -> None:
    rng = np.random.default_rng(4)
    x = rng.normal(size=(20_000, 200)) * np.arange(1, 201) ** -0.5
    y = x @ rng.normal(size=200) + rng.normal(size=len(x))
    peer = partial(peers_ridge.error_from_features, x, y, np.array([300.0]), np.array([0.01]))
    title, lists = "`ridge error` from features, 20,000 × 200", [x, y, np.array([300, 0.01])]
    compare(bench, title, "ridge-features", lists, "XᵀX and `eigh`", peer, pick=lambda values: values[1:2])


def linearize(bench: Benchmark) -> None:
    layers = list(np.random.default_rng(5).normal(size=(3, 200, 200)) / 10)
    peer = partial(peers_ridge.linearize_relu, layers)
    compare(bench, "`linearize`, 3 ReLU layers of width 200", "linearize", layers, "the recursion", peer)


WORKS = [density, quartic, dyson, covariance, ridge, optimal, features, linearize]
