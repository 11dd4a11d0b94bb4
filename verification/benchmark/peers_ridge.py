"""Ridge regression and the linearisation of a network in NumPy, uncertified."""

import math
from typing import Any

import numpy as np
from peers import Floats
from scipy.special import ndtr


def kappa_by_newton(eigenvalues: Floats, copies: Floats | None, n: Any, gamma: Floats) -> Any:
    """gamma(kappa) is convex, so Newton's method comes down to the root from any upper bound."""

    def total(terms: Any) -> Any:
        return terms.sum(axis=-1) if copies is None else terms @ copies

    kappa = gamma + total(eigenvalues) / n
    while True:
        share = eigenvalues / (eigenvalues + kappa[:, None])
        step = (kappa * (1 - total(share) / n) - gamma) / (1 - total(share * share) / n)
        kappa = kappa - step
        if (abs(step) < 1e-8 * abs(kappa)).all():
            return kappa


def kappa_fields(eigenvalues: Floats, n: Floats, gamma: Floats) -> Any:
    kappa = kappa_by_newton(eigenvalues, None, n, gamma)
    share = eigenvalues / (eigenvalues + kappa[:, None])
    return np.stack([kappa, share.sum(axis=1), (share * share).sum(axis=1)], axis=1)


def resolvent(eigenvalues: Floats, n: Floats, gamma: Floats) -> Any:
    kappa = kappa_by_newton(eigenvalues, None, n, gamma)
    return (kappa / gamma)[:, None] / (eigenvalues + kappa[:, None])


def error_from_features(features: Floats, labels: Floats, n: Floats, gamma: Floats) -> Any:
    x, y = features - features.mean(axis=0), labels - labels.mean()
    eigenvalues, vectors = np.linalg.eigh(x.T @ x / len(x))
    cross = (y @ x / len(x)) @ vectors
    kappa = kappa_by_newton(eigenvalues, None, n, gamma)
    shifted = eigenvalues + kappa[:, None]
    signal = y @ y / len(x) - ((shifted + kappa[:, None]) / shifted**2) @ cross**2
    return signal / (1 - np.sum((eigenvalues / shifted) ** 2, axis=1) / n)


def linearize_relu(layers: list[Floats]) -> Floats:
    omega, mean = np.eye(layers[0].shape[1]), np.zeros(layers[0].shape[1])
    for weights in layers:
        inputs, centre = weights @ omega @ weights.T, weights @ mean
        deviation = np.sqrt(np.diag(inputs))
        slope, peak = ndtr(centre / deviation), np.exp(-((centre / deviation) ** 2) / 2) / math.sqrt(2 * math.pi)
        mean = centre * slope + deviation * peak
        omega = inputs * np.outer(slope, slope)
        np.fill_diagonal(omega, (centre**2 + deviation**2) * slope + centre * deviation * peak - mean**2)
    return omega
