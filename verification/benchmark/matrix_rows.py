"""The rows of `rmtcert matrix`, each beside damped iteration of the same matrix Dyson equation in NumPy."""

import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
HEIGHT, TOLERANCE = 1e-6, 1e-10
# The peer takes minutes beside an edge, so it is timed on every so many points, and its time is scaled up.
PEER_STRIDE = 20


def processor_time() -> float:
    """Of this process and its finished children."""
    return sum(os.times()[:4])


def damped(sweep: Callable[[Complexes], Complexes], g: Complexes) -> Complexes:
    while True:
        image = sweep(g)
        if np.abs(image - g).max() < TOLERANCE:
            return image
        g = (g + image) / 2


def product_density(x: float) -> float:
    """Four square factors. Their pencil has eight nodes, and each Gaussian matrix joins two of them."""
    mean = np.zeros((8, 8))
    mean[[1, 2, 3, 4, 5, 6, 7], [2, 1, 4, 3, 6, 5, 7]] = -1
    shifted = np.diag([x + 1j * HEIGHT] + [0] * 7) - mean
    partners = [1, 0, 3, 2, 5, 4, 7, 6]

    def sweep(g: Complexes) -> Complexes:
        return np.asarray(np.linalg.inv(shifted - np.diag(g.diagonal()[partners])), dtype=np.complex128)

    g = damped(sweep, -1j * np.eye(8, dtype=complex))
    return float(-g[0, 0].imag / np.pi)


def diagonal_density(x: float, values: Floats) -> float:
    """D X X' D with twice as many columns as rows, its blocks inverted by hand."""
    z, squares = x + 1j * HEIGHT, values**2

    def sweep(u: Complexes) -> Complexes:
        return np.array([np.mean(squares / (z - squares * u[1])), 1 / (1 - u[0] / 2)])

    return float(-np.mean(1 / (z - squares * damped(sweep, np.array([-1j, -1j]))[1])).imag / np.pi)


def rows(build: Path, scratch: Path) -> Iterator[tuple[str, float, str, float]]:
    """The work, our time, the peer and its time. Ours is that of the whole command, on one thread."""
    values = np.linspace(1, 2, 10_000)
    np.save(scratch / "values.npy", values)
    factors = "; ".join(f"{name} = gaussian(100, 100)" for name in "UVWX") + "; F = U*V*W*X; F*F'"
    diagonal = "D = diagonal(values); X = gaussian(10000, 20000); D*X*X'*D"
    works: list[tuple[str, list[str], Floats, Callable[[float], float]]] = [
        ("Product of four matrices, 1,000 points", ["--of", factors], np.linspace(0.01, 13, 1000), product_density),
        (
            "Diagonal of 10^4 values, 200 points",
            ["--of", diagonal, "--set", f"values={scratch / 'values.npy'}"],
            np.linspace(0.01, 8.5, 200),
            lambda x: diagonal_density(x, values),
        ),
    ]
    for name, options, points, peer in works:
        np.save(scratch / "x.npy", points)
        command = [str(build / "rmtcert"), "matrix", "density", *options, "--x", str(scratch / "x.npy")]
        start = processor_time()
        lines = subprocess.check_output([*command, "--threads", "1", "--format", "csv"], text=True).splitlines()
        middle = processor_time()
        expected = [peer(x) for x in points[::PEER_STRIDE]]
        end = processor_time()
        header, *table = (line.split(",") for line in lines if not line.startswith("#"))
        ours = [float(row[header.index("density")]) for row in table]
        np.testing.assert_allclose(ours[::PEER_STRIDE], expected, rtol=1e-3, atol=1e-3)  # the peer is above the axis
        yield f"{name}, 16 digits", middle - start, "NumPy, damped iteration", (end - middle) * PEER_STRIDE
