"""Infinite points, at which a law's functions take their limits."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ._enclosure import Enclosure, Result
from ._inputs import as_ndarray
from ._question import Question


def answer_with_limits(
    question: Question, limits: tuple[float, float], digits: int | None, max_bits: int | None
) -> Result:
    """The answer, with ``limits`` at minus and plus infinity."""
    ((name, given),) = question.points.items()
    points = np.empty(0) if given is None else as_ndarray(given)
    below, above = np.asarray(points == -math.inf), np.asarray(points == math.inf)
    if not below.any() and not above.any():
        return question.answer(digits, max_bits)
    finite = points[~(below | above)]
    stand_in = finite[0] if finite.size else -1  # any point whose answer is proved would do
    results = replace(question, points={name: np.where(below | above, stand_in, points)}).table(digits, max_bits)
    results = results[..., 0]
    for where, limit in zip((below, above), limits, strict=True):
        results[np.broadcast_to(where, results.shape)] = limit if digits is None else _exactly(limit)
    return results[()]


def _exactly(limit: float) -> Enclosure:
    bound = limit if math.isinf(limit) else Fraction(limit)
    return Enclosure(bound, bound, "", str(bound), limit)
