"""Calls someone's function at the points of a check."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from . import _core
from ._inputs import as_ndarray, to_array
from ._messages import in_keywords
from ._question import Question

Columns = dict[str, Any]
# By the index of a point, what the function raised there.
Errors = dict[int, str]


def probe(
    question: Question, accuracy: _core.Accuracy, given: str | None, probes: str
) -> tuple[Question, Columns, list[str]]:
    """The question at the heights of the probes, their other coordinates, and their regions."""
    if question.settings:
        raise ValueError(f"{next(iter(question.settings))} has several values; probing needs one, or give the points")
    quantity = question.make(accuracy)
    has_heights, found = (
        _core.probes(quantity, given == "binary32") if probes == "all" else (False, quantity.hard_points())
    )
    points = np.array([point for point, _ in found])
    kept = np.full(len(points), True)
    if has_heights and question.options.get("imag") is not None:
        kept = points[:, 0] == 0
    elif has_heights:
        question = replace(question, settings={"imag": points[:, 0]})
    points = points[:, int(has_heights) :]
    if given == "binary32":
        limits = np.finfo(np.float32)
        kept &= np.all((points == 0) | ((abs(points) >= limits.tiny) & (abs(points) <= limits.max)), axis=1)
    table = dict(zip(question.points, points[kept].astype(np.float32 if given == "binary32" else float).T, strict=True))
    if "order" in table:
        table["order"] = table["order"].astype(int)
    return question, table, [region for (_, region), is_kept in zip(found, kept, strict=True) if is_kept]


def call(function: Callable[..., Any], question: Question, table: Columns, *, one_by_one: bool) -> tuple[Any, Errors]:
    """The function's results, whether it is written for arrays or for scalars. Where it raises they are NaN."""
    if missing := [name for name in question.points if name not in table]:
        raise ValueError(in_keywords(f"--{missing[0]} is required, unless every point is left to the probe"))
    arguments = [np.asarray(values) for values in table.values()]
    if question.quantity == "stieltjes":
        height: Any = question.settings.get("imag", question.options.get("imag"))
        imag = np.frombuffer(to_array("imag", as_ndarray(0 if height is None else height)).doubles())
        arguments = [np.asarray(arguments[0] + 1j * imag.reshape(np.shape(height)))]
    if not arguments:
        return function(), {}
    if not one_by_one:
        try:
            return function(*(argument[()] for argument in arguments)), {}
        except Exception:  # the calls below tell whether it was the array, or one point of it
            pass
    # A point at a time, since code that sums over eigenvalues would silently sum over an array of points too.
    spread = np.broadcast(*arguments)
    results, errors = {}, {}
    for index, point in enumerate(spread):
        try:
            results[index] = _call_at(function, point if isinstance(point, tuple) else (point,))
        except Exception as error:
            errors[index] = f"{type(error).__name__}: {error}"
    blank = _blank_like(next(iter(results.values()))) if results else dict.fromkeys(question.fields, np.nan)
    return _stacked([results.get(index, blank) for index in range(spread.size)], spread.shape), errors


def as_mapping(claimed: Any) -> Mapping[Any, Any] | None:
    if isinstance(claimed, Mapping):
        return claimed
    if hasattr(claimed, "_asdict"):
        return dict(claimed._asdict())
    names = claimed.columns if hasattr(claimed, "columns") else getattr(getattr(claimed, "dtype", None), "names", None)
    return None if names is None else {name: claimed[name] for name in names}


def _call_at(function: Callable[..., Any], point: tuple[Any, ...]) -> Any:
    try:
        return function(*point)
    except (TypeError, IndexError, AttributeError):
        return function(*(np.array([coordinate]) for coordinate in point))


def _blank_like(result: Any) -> Any:
    if (mapping := as_mapping(result)) is not None:
        return {name: _blank_like(value) for name, value in mapping.items()}
    if isinstance(result, tuple):
        return tuple(map(_blank_like, result))
    return np.float32("nan") if np.asarray(result).dtype.type is np.float32 else np.nan


def _stacked(results: list[Any], shape: tuple[int, ...]) -> Any:
    if results and (first := as_mapping(results[0])) is not None:
        mappings: list[Any] = [as_mapping(result) for result in results]
        return {name: _stacked([mapping[name] for mapping in mappings], shape) for name in first}
    if results and isinstance(results[0], tuple):
        return tuple(_stacked(list(part), shape) for part in zip(*results, strict=True))
    if any(np.size(result) != 1 for result in results):
        raise ValueError("the function must return one value for each point")
    scalars = [np.ravel(result)[0] for result in results]
    # A solver may well return a plain 0 outside the support. That does not make its floats exact.
    are_floats = all(isinstance(one, np.inexact) or (isinstance(one, np.integer) and abs(one) <= 1) for one in scalars)
    return np.array(scalars, dtype=None if are_floats or len(set(map(type, scalars))) == 1 else object).reshape(shape)
