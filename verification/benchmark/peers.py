"""The uncertified peers, as a competent user of NumPy, SciPy and mpmath would write them."""

from typing import Any

import mpmath
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

Floats = NDArray[np.float64]
Law = tuple[float, float, float, float]  # phi, psi, eta, zeta


def coefficients(phi: Any, psi: Any, eta: Any, zeta: Any, z: Any) -> list[Any]:
    """The quartic in M = zG - 1, highest power first, for floats, arrays or mpmath numbers."""
    chi, both, mean = phi / psi, (eta - zeta) * zeta, psi * eta
    return [
        both * chi * chi,
        2 * both * (1 + chi) * chi - z * (zeta * chi),
        both * ((1 + chi) ** 2 + 2 * chi) - z * (zeta * (1 + chi) + mean * chi),
        2 * both * (1 + chi) - z * (zeta + mean * (1 + chi) - psi * z),
        both - z * mean,
    ]


def density_by_polyroots(law: Law, x: Floats, digits: int) -> list[str]:
    with mpmath.workdps(digits + 3):
        phi, psi, eta, zeta = map(mpmath.mpf, law)
        densities = []
        for z in map(mpmath.mpf, x.tolist()):
            roots = mpmath.polyroots(coefficients(phi, psi, eta, zeta, z), maxsteps=200, extraprec=30)
            densities.append(str(max(mpmath.im(root) for root in roots) / (mpmath.pi * z)))
    return densities


def kappa_by_brentq(eigenvalues: Floats, n: float, gamma: float) -> float:
    def excess(kappa: float) -> float:
        return float(1 - gamma / kappa - np.sum(eigenvalues / (eigenvalues + kappa)) / n)

    return float(brentq(excess, gamma, gamma + eigenvalues.sum() / n, xtol=1e-300, rtol=1e-15))


def error_in_double(eigenvalues: Floats, theta: Floats, noise: float, n: float, gamma: float) -> float:
    kappa = kappa_by_brentq(eigenvalues, n, gamma)
    share = eigenvalues / (eigenvalues + kappa)
    return float((noise + np.sum(eigenvalues * (theta * (1 - share)) ** 2)) / (1 - np.sum(share**2) / n))
