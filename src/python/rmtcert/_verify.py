"""The study of ``rmtcert verify``, on someone's own solvers."""

import os
from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np

from ._check import as_typed, question_of, tabulate
from ._inputs import Number, to_accuracy, to_options
from ._report import Diagnosis, save_report, to_diagnoses

_STUDY_ULPS = 100


class VerifyResult:
    """What the study found. It is true if every solver passed, and a notebook displays it as the report.

    Attributes:
        passed: Every answer is ok, or ill-conditioned where the study was not strict.
        failed: Some answer is proved not to pass. If neither holds, some answer is undecided.
        conclusion: The outcome in one sentence.
        findings: At most five more.
        rule: What it takes to pass, in words.
        diagnosis: By solver, the known mistakes that its wrong answers fit.
        solvers, points, regions, verdicts, correct_digits: An entry for each solver at each point. The points are
            arrays by coordinate.
    """

    def __init__(self, study: Mapping[str, Any]) -> None:
        self._study = study
        self.passed: bool = study["passed"]
        self.failed: bool = study["failed"]
        self.conclusion: str = study["conclusion"]
        self.findings: list[str] = study["findings"]
        self.rule: str = study["rule"]
        self.diagnosis: dict[str, list[Diagnosis]] = {
            solver: to_diagnoses(found) for solver, found in study["diagnoses"].items()
        }
        solvers, points, regions, verdicts, digits, limits, distances, given, true, errors = (
            np.array(column) for column in zip(*study["rows"], strict=True)
        )
        self.solvers, self.regions, self.verdicts, self.correct_digits = solvers, regions, verdicts, digits
        self.points = dict(zip(study["coordinates"], points.T, strict=False))
        self._details = {"conditioning_limit": limits, "distance": distances}
        for index, field in enumerate(study["fields"]):
            suffix = f"_{field}" if len(study["fields"]) > 1 else ""
            self._details |= {f"given{suffix}": given[:, index], f"true{suffix}": true[:, index]}
        self._details["error"] = errors

    def to_frame(self) -> Any:
        """A pandas DataFrame, with a row for each solver at each point. ``error`` is what the solver raised."""
        import pandas

        judged = {"region": self.regions, "verdict": self.verdicts, "correct_digits": self.correct_digits}
        return pandas.DataFrame({"solver": self.solvers, **self.points, **judged, **self._details})

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return str(self._study["html"])

    def to_svg(self) -> str:
        """Its main figure."""
        return str(self._study["svg"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page (.html), its main figure (.svg) or every result (.json)."""
        save_report(path, {".html": self.to_html, ".svg": self.to_svg, ".json": lambda: self._study["json"]})

    def _repr_html_(self) -> str:
        return self.to_html()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return str(self._study["summary"])


def verify(
    solvers: Callable[..., Any] | Mapping[str, Callable[..., Any]],
    method: Callable[..., Any],
    /,
    *points: Any,
    rtol: Number | None = None,
    atol: Number | None = None,
    ulps: int = _STUDY_ULPS,
    move: Literal["point", "all"] = "all",
    given: Literal["binary64", "binary32", "exact"] | None = None,
    strict: bool = False,
    **keywords: Any,
) -> VerifyResult:
    """Measures the correct digits of solvers over the whole domain of a method, against its proved values.

    For example ``verify(my_density, law.pdf).save("report.html")``, or ``verify({"old": f, "new": g}, ridge.kappa)``.

    Args:
        solvers: A function, or several by name. Each is called at one point at a time: as ``f(x)`` or ``f(n, gamma)``,
            and for ``stieltjes`` with a complex z. An exception is a failed row. For a method without points, such as
            a system's ``solve``, it returns the whole result, and gets any swept parameters as keywords.
        method: A method of a model, not called. Points may follow it, in place of the probes.
        rtol, atol, ulps, move, given, strict: The rule, as for `check`. Here all inputs move, by up to 100 ulps.

    Raises:
        ValueError: The input is bad. Wrong, non-finite and undecided answers are verdicts, and raise nothing.
    """
    named = solvers if isinstance(solvers, Mapping) else {_name_of(solvers): solvers}
    if not named or not all(map(callable, named.values())):
        raise TypeError("the first argument must be a function, or a dictionary of functions by name")
    question = question_of(method, points, keywords)
    accuracy = to_accuracy(None, None)
    rule = {"rtol": as_typed(rtol), "atol": as_typed(atol), "ulps": str(ulps), "move": move, "strict": strict}
    answers = []
    for name, function in named.items():
        table = tabulate(function, question, accuracy, given, "all", one_by_one=True)
        errors = {index + 1: _as_text(error) for index, error in table.errors.items()}
        answers.append((_as_text(str(name)), to_options({**table.options, **rule}), table.columns, errors))
    return VerifyResult(question.model.study(question.quantity, accuracy, answers))


def _name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "solver"


def _as_text(text: str) -> str:
    """Without the surrogates that stand for a file name's invalid bytes."""
    return text.encode(errors="replace").decode()
