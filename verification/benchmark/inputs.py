"""The inputs that several rows share."""

import numpy as np
from peers import Floats

# Each law, with the end of a grid that runs from near 0 to past its last edge.
LAWS = {"one bulk": ((0.5, 2.0, 1.0, 0.5), 3.0), "two bulks": ((0.125, 0.25, 1.0, 0.875), 10.0)}
NOISE, GAMMA = 0.125, 1e-4


def spectrum(size: int) -> tuple[Floats, Floats]:
    """Distinct eigenvalues near a power law, in no order, and a teacher."""
    rng = np.random.default_rng(1)
    return rng.permutation(np.arange(1, size + 1) ** -1.2 * rng.uniform(0.9, 1.1, size)), rng.normal(size=size)


def covariance(p: int) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(2)
    features = rng.normal(size=(2 * p, p)) * np.arange(1, p + 1) ** -0.5
    matrix = features.T @ features / (2 * p)
    return (matrix + matrix.T) / 2, rng.normal(size=p)
