"""Results to many digits."""

from decimal import Decimal

import numpy as np
import peers
from harness import Benchmark, require_agreement, timed
from inputs import GAMMA, LAWS, NOISE, covariance, spectrum


def digits(bench: Benchmark) -> None:
    for digits, count in ((50, 10_000), (1000, 1000)):
        for name, (law, end) in LAWS.items():
            x = np.linspace(0.001, end, count)
            ours, values = bench.library("quartic-digits", digits, law, x)
            theirs, expected = bench.library("quartic-arb", digits, law, x)
            require_agreement(values, expected, digits - 5)
            work = f"Quartic density, {digits} digits, {name}, a point"
            bench.row(work, ours / count, "Arb `acb_poly_find_roots`", theirs / count)
            if digits == 50:
                theirs, expected = timed(lambda: peers.density_by_polyroots(law, x[::50], 50))  # noqa: B023
                require_agreement(values[::50], expected, 45, floor=1)
                bench.row(work, ours / count, "mpmath `polyroots`", theirs / len(expected))
    bench.grown("10,000 digits, 1,000 points", ours, "quartic-digits", 10_000, lambda: [law, x])


def curve(bench: Benchmark) -> None:
    (eigenvalues, theta), n = spectrum(10**6), np.geomspace(10, 10**7, 1000)
    ours, values = bench.library("curve", 30, eigenvalues, theta, (NOISE, GAMMA), n)
    kappa, parts = Decimal(values[1000]), list[float]()
    for _ in range(3):
        parts.append(float(kappa - sum(map(Decimal, parts))))
    theirs, df1 = bench.library("arb-pass", 30, eigenvalues, parts)
    require_agreement([kappa], [Decimal(GAMMA) + kappa * Decimal(df1[0]) / Decimal(n[500])], 28)
    require_agreement(
        values[1::200], (peers.error_in_double(eigenvalues, theta, NOISE, k, GAMMA) for k in n[::100]), 10
    )
    bench.row("1,000-point curve, 10^6 eigenvalues, 30 digits", ours, "one pass in Arb", theirs)
    bench.grown("10^7 eigenvalues", ours, "curve", 30, lambda: [*spectrum(10**7), (NOISE, GAMMA), n])


def dense(bench: Benchmark) -> None:
    (matrix, theta), n = covariance(2048), np.geomspace(100, 20_000, 100)
    ours, values = bench.library("curve", 6, matrix, theta, (NOISE, GAMMA), n)
    theirs, (eigenvalues, vectors) = timed(lambda: np.linalg.eigh(matrix))
    require_agreement(
        values[1::2], (peers.error_in_double(eigenvalues, theta @ vectors, NOISE, k, GAMMA) for k in n), 5
    )
    bench.row("Dense p = 2,048, 100-point curve, 6 digits", ours, "NumPy `eigh`", theirs)
    bench.grown("p = 4,096", ours, "curve", 6, lambda: [*covariance(4096), (NOISE, GAMMA), n])


WORKS = [digits, curve, dense]
