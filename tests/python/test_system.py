"""A user's own equations."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import rmtcert

KAPPA = Path(__file__).parent / "data/kappa.eq"
CUBIC = "unknown X in [-3, 3]; X^3 = a*X"


def test_a_file_with_a_list_gives_what_the_built_in_model_gives():
    eigenvalues = np.arange(1, 50) ** -1.5
    system = rmtcert.System(KAPPA, lambda_=eigenvalues, n=10, gamma=1e-3)
    (row,) = pickle.loads(pickle.dumps(system)).solve()
    assert row.kappa == row["kappa"] == rmtcert.Ridge(eigenvalues).kappa(10, 1e-3)


def test_parameters_broadcast_to_lists_of_solutions():
    lists = rmtcert.System(CUBIC, a=[[-1], [4]]).solve()
    assert lists.shape == (2, 1)
    assert [[row.X for row in rows] for rows in lists.flat] == [[0], [-2, 0, 2]]
    assert "1/3" in rmtcert.System(CUBIC, a="1/9").solve(digits=40)[2].X


def test_an_undecided_row_raises_unless_it_is_asked_for():
    system = rmtcert.System("unknown x in [0, 3]; (x - 1)^2*(x - 2) = 0")
    with pytest.raises(rmtcert.UndecidedError, match="singular"):
        system.solve()
    double, simple = system.solve(partial=True)
    assert double.x.lower < 1 < double.x.upper < 1.001
    assert simple.x == 2


def test_values_are_checked_against_the_nearest_solution():
    system = rmtcert.System(CUBIC, a=[1, 4])
    assert rmtcert.check({"X": [1.0, -2.0]}, system.solve).passed
    assert not rmtcert.check([1.0, 2.001], system.solve).passed
