"""Assertions for pytest, unittest or any other framework."""

from collections.abc import Callable
from typing import Any

from ._check import check
from ._core import UndecidedError
from ._report import CheckResult

__all__ = ["assert_accurate"]


def assert_accurate(claimed: Any, method: Callable[..., Any], /, *points: Any, **keywords: Any) -> CheckResult:
    """Requires values, or a function, to be proved accurate. It takes the arguments of `rmtcert.check`.

    ``assert_accurate(values, law.pdf, x, rtol=1e-12)`` judges values at their points.
    ``assert_accurate(my_density, law.pdf)`` probes a function at the hard points: on both sides of each edge, near
    zero, and around the interpolation threshold. With ``probes="all"`` it covers the whole domain.

    Raises:
        AssertionError: Some value is wrong or not finite. The message has the worst points and the diagnosis.
        UndecidedError: None is proved wrong, but some could not be judged.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    result = check(claimed, method, *points, **keywords)
    if not result.passed:
        raise (AssertionError if result.failed else UndecidedError)(repr(result))
    return result
