import math
import pickle

import numpy as np
import pytest

import rmtcert

WISHART = "X = gaussian(200, 300); "


def test_a_number_broadcasts_and_survives_pickling():
    gamma = np.array([0.01, 1.0])
    law = rmtcert.Matrix(WISHART + "inv(X*X' + lambda)", lambda_=gamma)
    c = 2 / 3
    expected = (np.sqrt((1 - c + gamma) ** 2 + 4 * c * gamma) - (1 - c + gamma)) / (2 * c * gamma)
    np.testing.assert_allclose(law.trace(), expected, rtol=1e-13)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(law)).trace(), law.trace())


def test_a_list_and_the_whole_line():
    law = rmtcert.Matrix("A = symmetric(200); A + diagonal(shift, 100)", shift=[-3, -3])
    assert law.pdf(-3) == pytest.approx(1 / math.pi, rel=1e-15)
    assert [tuple(row) for row in law.edges()] == [(-5, -1, 1)]
    assert law.simulate().summary["kolmogorov_distance"] < 0.05


def test_a_hard_edge_rounds_to_zero():
    assert [tuple(row) for row in rmtcert.Matrix("X = gaussian(2, 2); X*X'").edges()] == [(0, 4, 1)]


def test_the_pencil_and_a_refusal():
    assert list(rmtcert.Matrix(WISHART + "X*X'").pencil()["entry"]) == ["X", "-1"]
    with pytest.raises(ValueError, match="size"):
        rmtcert.Matrix(WISHART + "X*X")
