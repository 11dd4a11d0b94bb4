"""What a check found."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core

_ROWS_SHOWN = 5
# What C++ gives of each row before its point.
_MEASURES = ("verdict", "correct_digits", "ulps", "off_by", "field", "given", "true")


class Diagnosis(NamedTuple):
    """A known mistake that the wrong values fit. It is advice, and is not proved.

    Attributes:
        kind: sign, scale, wrong-root, smoothed, missing-atom, inverted-ratio, complement, rescaled, ridge-convention,
            short-digits or rounding-noise.
        parameter, value: A fitted factor, height, variance, rtol or atol, for the kinds that have one.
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

    @property
    def place(self) -> str:
        return ", ".join(f"{name} = {value!r}" for name, value in self.point.items()) or f"row {self.row}"

    def __str__(self) -> str:
        region = f" ({self.region})" if self.region else ""
        truth = "" if self.true is None else f", true {self.true!r}, {int(self.correct_digits)} correct digits"
        return f"{self.field} at {self.place}{region}: got {self.given!r}{truth} ({self.verdict})"


class CheckResult:
    """The verdicts and the diagnosis. It is true if the check passed, and a notebook displays it as the report.

    Attributes:
        passed: Every row is ok, or ill-conditioned where the check was not strict.
        failed: Some row is proved not to pass. If neither holds, some row is undecided.
        conclusion: The outcome in one sentence.
        rule: What it takes to pass, in words.
        given: What the numbers were taken to be: binary64, binary32 or exact.
        points: The coordinates by name, each in the shape of the points.
        regions: Where each probe lies, in words; empty strings for points that were given.
        verdicts: For each point, in their shape: ok, ill-conditioned, undecided, non-finite or wrong.
        correct_digits, ulps: For each point, estimates of the digits that are right and of the error.
        errors: By the index into the flattened points, what a function raised there.
        diagnosis: The known mistakes that the wrong values fit.
    """

    def __init__(
        self,
        check: _core.Check,
        shape: tuple[int, ...],
        regions: Sequence[str] = (),
        errors: Mapping[int, str] | None = None,
    ) -> None:
        self._pages: _core.Check | _SavedPages = check
        self._fields = check.fields
        names = (*_MEASURES, *check.coordinates)
        table = np.frombuffer(check.measures()).reshape(*shape, len(names))
        self._measures = {name: table[..., index].ravel() for index, name in enumerate(_MEASURES)}
        self.passed: bool = check.passed
        self.failed: bool = check.failed
        self.conclusion: str = check.conclusion
        self.rule: str = check.rule
        self.given: str = check.given
        self.points = {name: table[..., len(_MEASURES) + index] for index, name in enumerate(check.coordinates)}
        self.verdicts: NDArray[np.str_] = np.array(_core.verdicts)[table[..., 0].astype(int)]
        self.regions: NDArray[np.str_] = np.array(regions) if regions else np.full(np.shape(self.verdicts), "")
        self.correct_digits: NDArray[np.float64] = table[..., 1]
        self.ulps: NDArray[np.float64] = table[..., 2]
        self.errors = dict(errors or {})
        self.diagnosis = to_diagnoses(check.diagnoses())

    def worst(self, count: int = 10) -> list[CheckedRow]:
        """Up to that many rows, the worst first. They include the largest absolute errors."""
        verdicts, digits, errors = (self._measures[name] for name in ("verdict", "correct_digits", "off_by"))
        rows = _core.worst_rows(verdicts.astype(int).tolist(), digits.tolist(), errors.tolist(), count)
        return [self._row(row) for row in rows]

    def to_frame(self) -> Any:
        """A pandas DataFrame, with a row for each point and its worst field. ``error`` is what a function raised."""
        import pandas

        columns: dict[str, Any] = {name: np.ravel(values) for name, values in self.points.items()}
        columns |= {"region": self.regions.ravel(), **self._measures, "verdict": np.ravel(self.verdicts)}
        columns["field"] = np.array(self._fields)[self._measures["field"].astype(int)]
        columns["error"] = np.array([self.errors.get(row, "") for row in range(self.regions.size)])
        return pandas.DataFrame(columns)

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return self._pages.html()

    def to_svg(self) -> str:
        """Its main figure."""
        return self._pages.svg()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page (.html), or its main figure (.svg)."""
        save_report(path, {".html": self.to_html, ".svg": self.to_svg})

    def _row(self, row: int) -> CheckedRow:
        measure = {name: float(values[row]) for name, values in self._measures.items()}
        return CheckedRow(
            row,
            {name: float(np.ravel(values)[row]) for name, values in self.points.items()},
            self._fields[int(measure["field"])],
            measure["given"],
            None if np.isnan(measure["true"]) else measure["true"],
            measure["correct_digits"],
            measure["ulps"],
            _core.verdicts[int(measure["verdict"])],
            str(self.regions.flat[row]),
        )

    def _repr_html_(self) -> str:
        return self.to_html()

    def __bool__(self) -> bool:
        return self.passed

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pages": _SavedPages(self.to_html(), self.to_svg() if self.regions.size else "")}

    def __repr__(self) -> str:
        if self.passed:
            return self.conclusion
        rows = [str(row) for row in self.worst(_ROWS_SHOWN) if row.verdict != "ok"]
        raised = [f"at {self._row(row).place}, it raised {error}" for row, error in self.errors.items()][:_ROWS_SHOWN]
        found = [f"{one.kind}: {one.message}" for one in self.diagnosis]
        return "\n  ".join([self.conclusion, *rows, *raised, *found, f"the rule: {self.rule}"])


class _SavedPages(NamedTuple):
    """Stands for the check in a pickle."""

    page: str
    figure: str

    def html(self) -> str:
        return self.page

    def svg(self) -> str:
        return self.figure


def to_diagnoses(found: Iterable[tuple[str, str, str, float]]) -> list[Diagnosis]:
    return [Diagnosis(kind, message, name or None, value if name else None) for kind, message, name, value in found]


def save_report(path: str | os.PathLike[str], texts: Mapping[str, Callable[[], str]]) -> None:
    """Writes the text that goes with the name's extension."""
    extension = Path(path).suffix.lower()
    if extension not in texts:
        raise ValueError(f"{path}: the name of a report ends in {' or '.join(texts)}")
    Path(path).write_text(texts[extension](), encoding="utf-8")
