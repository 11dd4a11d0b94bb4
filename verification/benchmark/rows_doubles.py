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


WORKS = [features, linearize]
