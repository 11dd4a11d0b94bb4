"""Dense input to `ridge`, and `linearize`, as arrays of correctly rounded doubles."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import peers_ridge
from harness import Benchmark, require_agreement, timed
from numpy.typing import ArrayLike
from peers import Floats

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


def features(bench: Benchmark) -> None:
    for samples, size, points in ((20_000, 200, 1), (2000, 200, 1000), (200, 600, 1)):
        rng = np.random.default_rng(4)
        x = rng.normal(size=(samples, size)) * np.arange(1, size + 1) ** -0.5
        y = x @ rng.normal(size=size) + rng.normal(size=samples)
        n, gamma = np.geomspace(300, 10, points), np.full(points, 0.01)
        peer = partial(peers_ridge.error_from_features, x, y, n, gamma)
        title = f"`ridge error` from features, {samples:,} × {size}" + (f", {points:,} points" if points > 1 else "")
        lists = [x, y, np.stack([n, gamma], axis=1)]
        compare(bench, title, "ridge-features", lists, "XᵀX and `eigh`", peer, pick=lambda values: values[1::3])


def linearize(bench: Benchmark) -> None:
    for depth, width in ((3, 200), (2, 600), (6, 200)):
        layers = list(np.random.default_rng(5).normal(size=(depth, width, width)) / np.sqrt(width / 2))
        peer = partial(peers_ridge.linearize_relu, layers)
        compare(bench, f"`linearize`, {depth} ReLU layers of width {width}", "linearize", layers, "the recursion", peer)


WORKS = [features, linearize]
