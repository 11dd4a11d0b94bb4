"""Every quantity of `ridge` as an array of correctly rounded doubles."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import peers_ridge
from harness import Benchmark, require_agreement, timed
from inputs import GAMMA, NOISE, spectrum
from numpy.typing import ArrayLike
from peers import Floats, kappa_by_brentq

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


WORKS = [ridge, optimal, features, linearize]
