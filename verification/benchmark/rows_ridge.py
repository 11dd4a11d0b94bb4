"""Every quantity of `ridge` on a spectrum, as an array of correctly rounded doubles."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import peers_ridge
from harness import Benchmark, require_agreement, timed
from inputs import GAMMA, NOISE, spectrum
from peers import Floats, kappa_by_brentq
from peers_fits import Relu, error, error_along_n, least_error, listed, power_law
from rows_doubles import compare

WIDTH = 300.0


def columns(*values: Any) -> Floats:
    return np.stack(np.broadcast_arrays(*values), axis=-1).reshape(-1, len(values))


def counted(size: int, count: int) -> str:
    return f"{size:,} eigenvalues, {count:,} point{'s' * (count > 1)}"


def error_row(bench: Benchmark, title: str, work: str, lists: list[Any], peer: Callable[[], Any]) -> None:
    compare(bench, f"`ridge error`, {title}", work, lists, "Newton", peer, digits=8)


def ridge(bench: Benchmark) -> None:
    def rows(size: int, count: int) -> None:
        eigenvalues, theta = spectrum(size)
        n = np.geomspace(size / 30, size * 30, count) if count > 1 else np.array([1000.0])
        gamma, points, what = np.full(count, GAMMA), columns(n, GAMMA), counted(size, count)
        peer = partial(peers_ridge.kappa_fields, eigenvalues, n, gamma)
        ours = compare(bench, f"`ridge kappa`, {what}", "ridge-kappa", [eigenvalues, points], "Newton", peer)
        if count == 1:
            brent = timed(partial(kappa_by_brentq, eigenvalues, n[0], GAMMA))[0]
            bench.row(f"`ridge kappa`, {what}", ours, "SciPy `brentq`", brent)
            bench.grown("10^7 eigenvalues", ours, "ridge-kappa", 0, lambda: [spectrum(10**7)[0], (1000, GAMMA)])
        lists = [eigenvalues, theta, [NOISE], points]
        error_row(bench, what, "list-error", lists, lambda: error(listed(eigenvalues, theta), NOISE, n, gamma))

    rows(10**6, 1)
    rows(1000, 1000)
    rows(3, 10_000)


def resolvent(bench: Benchmark) -> None:
    for size, count in ((10**6, 1), (1000, 100)):
        eigenvalues, n = spectrum(size)[0], np.geomspace(1000, 30, count)
        rows = columns(n[:, None], GAMMA, np.arange(1.0, size + 1))
        peer = partial(peers_ridge.resolvent, eigenvalues, n, np.full(count, GAMMA))
        title = f"`ridge resolvent`, {counted(size, count)}"
        compare(bench, title, "ridge-resolvent", [eigenvalues, rows], "Newton", peer)


def long_curve(bench: Benchmark, size: int, count: int) -> None:
    """The peer is timed on a stretch of 25 points from the middle, and its time is scaled up."""
    (eigenvalues, theta), n = spectrum(size), np.geomspace(size / 1000, size * 10, count)
    stretch = slice(count // 2, count // 2 + 25)
    ours, printed = bench.library("list-error", 0, eigenvalues, theta, [NOISE], columns(n, GAMMA))
    population = listed(eigenvalues, theta)
    theirs, expected = timed(lambda: error_along_n(population, NOISE, n[stretch], GAMMA))
    require_agreement(np.reshape(printed, (count, -1))[stretch].ravel(), expected.ravel(), 9, floor=1)
    bench.row(f"`ridge error`, {counted(size, count)}", ours, "Newton from the last root", theirs * count / 25)


def ridge_long(bench: Benchmark) -> None:
    for size in (10**5, 10**6):
        for count in (100, 1000):
            long_curve(bench, size, count)


def optimal(bench: Benchmark) -> None:
    def row(title: str, work: str, lists: list[Any], n: Floats, make: Callable[[], Callable[[float], float]]) -> None:
        def peer() -> list[float]:
            return list(map(make(), n))

        title, method = f"`ridge optimal`, {title}", "a grid and Brent's method"
        compare(bench, title, f"{work}-optimal", [*lists, n], method, peer, 8, lambda values: values[2::3])

    def list_row(size: int, n: Floats) -> None:
        lists: list[Any] = [*spectrum(size), [NOISE]]
        row(counted(size, len(n)), "list", lists, n, lambda: partial(least_error, listed(*lists[:2]), NOISE))

    n = np.geomspace(30, 30_000, 20)
    list_row(1000, n)
    list_row(3, n / 30)
    list_row(10**5, n[9:10])
    eigenvalues, theta = spectrum(1000)
    lists: list[Any] = [eigenvalues, theta * eigenvalues, [0]]
    row(f"at no ridge, {counted(1000, len(n))}", "list", lists, n, lambda: partial(least_error, listed(*lists[:2]), 0))
    lists = [*spectrum(1000), [NOISE], [WIDTH]]
    title = f"{WIDTH:.0f} ReLU features, {counted(1000, len(n))}"
    row(title, "relu", lists, n, lambda: partial(Relu(listed(*lists[:2]), WIDTH).least_error, NOISE))
    title = "a power law without end, 20 points"
    row(title, "law", [[1.5, 2.5, 0, NOISE]], n, lambda: partial(least_error, power_law(1.5, 2.5, 0), NOISE))


def random_features(bench: Benchmark) -> None:
    def rows(size: int, count: int) -> None:
        (eigenvalues, theta), what = spectrum(size), counted(size, count)
        sizes, gamma, lists = np.geomspace(10, 10_000, count), GAMMA, [eigenvalues, theta, [NOISE]]

        def peer(width: Any, n: Any) -> Callable[[], Any]:
            return lambda: Relu(listed(eigenvalues, theta), width).error(NOISE, n, gamma)

        given = [*lists, [WIDTH], columns(sizes, gamma)]
        error_row(bench, f"ReLU features against n, {what}", "relu-error", given, peer(WIDTH, sizes))
        given = [*lists, columns(sizes, WIDTH, gamma)]
        error_row(bench, f"ReLU features against the width, {what}", "ridge-sweep-width", given, peer(sizes, WIDTH))

    rows(1000, 1000)
    rows(3, 10_000)


def negative_ridges(bench: Benchmark) -> None:
    (eigenvalues, theta), n = spectrum(1000), np.geomspace(10, 300, 1000)
    gamma = -np.sort(eigenvalues)[:400].sum() / n / 2
    lists = [eigenvalues, theta, [NOISE], columns(n, gamma)]
    title = f"negative ridges, {counted(1000, 1000)}"
    error_row(bench, title, "negative-error", lists, lambda: error(listed(eigenvalues, theta), NOISE, n, gamma))


def power_laws(bench: Benchmark) -> None:
    def row(name: str, p: float) -> None:
        n, gamma = np.geomspace(10, 10**5, 1000), np.zeros(1000)
        lists = [[1.5, 2.5, p, NOISE], columns(n, gamma)]
        title = f"a power law {name}, 1,000 points"
        error_row(bench, title, "law-error", lists, lambda: error(power_law(1.5, 2.5, p), NOISE, n, gamma))

    row("without end", 0)
    row("of 10^9 eigenvalues", 10**9)


def ridge_sweeps(bench: Benchmark) -> None:
    (eigenvalues, theta), n, gamma = spectrum(1000), np.geomspace(30, 30_000, 200), np.full(200, GAMMA)
    noise = np.geomspace(0.01, 10, 20)[:, None]
    lists: list[Any] = [eigenvalues, theta, columns(noise, n, gamma)]
    title = f"20 noise variances, {counted(1000, 200)} each"
    error_row(bench, title, "ridge-sweep-noise-variance", lists, lambda: error(listed(*lists[:2]), noise, n, gamma))

    exponents = np.linspace(1.1, 2.5, 20)
    lists = [[10**6], [2.5], [NOISE], columns(exponents[:, None], n, gamma)]
    title = "20 exponents of a power law of 10^6 eigenvalues, 200 points each"

    def peer() -> list[Any]:
        return [error(power_law(exponent, 2.5, 10**6), NOISE, n, gamma) for exponent in exponents]

    error_row(bench, title, "ridge-sweep-power-law", lists, peer)


WORKS = [ridge, resolvent, ridge_long, optimal, random_features, negative_ridges, power_laws, ridge_sweeps]
