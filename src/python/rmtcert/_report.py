"""What a check found."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core

_ROWS_SHOWN = 5


class Diagnosis(NamedTuple):
    """A known mistake that the wrong values fit. It is advice, and is not proved.

    Attributes:
        kind: sign, scale, wrong-root, smoothed, missing-atom, ridge-convention or short-digits.
        parameter, value: A fitted factor, height or rtol, for the kinds that have one.
    """

    kind: str
    message: str
    parameter: str | None
    value: float | None


class CheckedRow(NamedTuple):
    """The worst field of one row. The verdict is proved; the floats are for reading.

    Attributes:
        row: The index into the flattened points, from 0.
        true: None if it is undecided.
        region: For a hard point, where it lies, in words.
    """

    row: int
    point: dict[str, float]
    field: str
    given: float
    true: float | None
    correct_digits: float
    ulps: float
    verdict: str
    region: str

    def __str__(self) -> str:
        place = ", ".join(f"{name} = {value!r}" for name, value in self.point.items()) or f"row {self.row}"
        region = f" ({self.region})" if self.region else ""
        truth = "" if self.true is None else f", true {self.true!r}, {int(self.correct_digits)} correct digits"
        return f"{self.field} at {place}{region}: got {self.given!r}{truth} ({self.verdict})"


class CheckResult:
    """The verdicts and the diagnosis. It is true if the check passed, and a notebook displays it as the report.

    Attributes:
        passed: Every row is ok, or ill-conditioned where the check was not strict.
        failed: Some row is proved not to pass. If neither holds, some row is undecided.
        conclusion: The outcome in one sentence.
        given: What the numbers were taken to be: binary64, binary32 or exact.
        verdicts: For each point, in their shape: ok, ill-conditioned, undecided, non-finite or wrong.
        correct_digits, ulps: For each point, estimates of the digits that are right and of the error.
        diagnosis: The known mistakes that the wrong values fit.
    """

    def __init__(self, check: _core.Check, shape: tuple[int, ...], regions: Sequence[str] = ()) -> None:
        self._check = check
        self._regions = regions
        measures = np.frombuffer(check.measures()).reshape(*shape, 3)
        self.passed: bool = check.passed
        self.failed: bool = check.failed
        self.conclusion: str = check.conclusion
        self.given: str = check.given
        self.verdicts: NDArray[np.str_] = np.array(_core.verdicts)[measures[..., 0].astype(int)]
        self.correct_digits: NDArray[np.float64] = measures[..., 1]
        self.ulps: NDArray[np.float64] = measures[..., 2]
        self.diagnosis: list[Diagnosis] = [
            Diagnosis(kind, message, parameter or None, value if parameter else None)
            for kind, message, parameter, value in check.diagnoses()
        ]

    def worst(self, count: int = 10) -> list[CheckedRow]:
        """Up to that many rows, the worst first."""
        return [
            CheckedRow(
                row, point, field, given, None if np.isnan(true) else true, digits, ulps, verdict, self._region(row)
            )
            for row, point, field, given, true, digits, ulps, verdict in self._check.worst(count)
        ]

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return self._check.html()

    def _region(self, row: int) -> str:
        return self._regions[row] if self._regions else ""

    def _repr_html_(self) -> str:
        return self.to_html()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        rows = [] if self.passed else [str(row) for row in self.worst(_ROWS_SHOWN) if row.verdict != "ok"]
        found = [f"{one.kind}: {one.message}" for one in self.diagnosis]
        return "\n  ".join([self.conclusion, *rows, *found])
