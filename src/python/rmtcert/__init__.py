"""Proved values for the random-matrix equations of learning theory.

    >>> import rmtcert
    >>> law = rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0)
    >>> law.pdf([1.0, 2.0])
    array([0.27566445, 0.15915494])
    >>> print(law.pdf(2, digits=30))
    0.159154943091895335768883763373

Every input is taken exactly: a float as its binary value, and a string, integer, Fraction, Decimal or mpmath number
as what it says. A result is the correctly rounded float, or with ``digits=`` an `Enclosure`. Bad input raises
ValueError, and a result that cannot be proved raises `UndecidedError`.
"""

from . import _core, _laws, testing
from ._activation import Activation, Constants
from ._check import check
from ._core import UndecidedError, library_versions
from ._core import version as __version__
from ._covariance import Covariance, Spike
from ._enclosure import ComplexEnclosure, Enclosure
from ._features import Dyson, Quartic
from ._laws import Interval, Law
from ._matrix import Matrix
from ._network import Coefficients, Linearization, linearize
from ._report import CheckedRow, CheckResult, Diagnosis
from ._ridge import DegreesOfFreedom, Optimum, Ridge
from ._simulation import Simulation
from ._system import Solution, System, Undecided
from ._verify import VerifyResult, verify

__all__ = [
    "Activation",
    "CheckResult",
    "CheckedRow",
    "Coefficients",
    "ComplexEnclosure",
    "Constants",
    "Covariance",
    "DegreesOfFreedom",
    "Diagnosis",
    "Dyson",
    "Enclosure",
    "Interval",
    "Law",
    "Linearization",
    "Matrix",
    "Optimum",
    "Quartic",
    "Ridge",
    "Simulation",
    "Solution",
    "Spike",
    "System",
    "Undecided",
    "UndecidedError",
    "VerifyResult",
    "__version__",
    "check",
    "library_versions",
    "linearize",
    "testing",
    "verify",
]

vars(_laws).update(Covariance=Covariance, Dyson=Dyson, Quartic=Quartic)  # where a pickle of release 1 looks for them
for _name, _summary in _core.laws().items():
    globals().setdefault(_name.title(), _laws.law_class(_name, _summary))
