"""Arrays as a model's numbers, and the commands that Python shares with the command line."""

import pickle

import numpy as np
import pytest

import rmtcert

RATIOS = np.array([0.25, 0.5, 4.0])


def density(x, ratio):
    return np.sqrt(np.maximum(4 * ratio - (x - 1 - ratio) ** 2, 0)) / (2 * np.pi * ratio * x)


@pytest.fixture
def laws():
    return rmtcert.Quartic(phi=RATIOS, psi=1, eta=1, zeta=0)


@pytest.mark.parametrize("x", [2.0, np.array([[1.5], [2.0]]), np.array([0.5, 1.5, 2]), np.empty((0, 1))])
def test_parameters_broadcast_against_points(laws, x):
    assert laws.pdf(x).shape == density(x, RATIOS).shape
    np.testing.assert_allclose(laws.pdf(x), density(x, RATIOS), rtol=1e-14)


def test_parameters_broadcast_against_each_other():
    law = pickle.loads(pickle.dumps(rmtcert.Quartic(phi="1,2,3", psi=[[1], [2]], eta=1, zeta=0)))
    assert law.moment(2).tolist() == [[2, 3, 4], [1.5, 2, 2.5]]
    assert law.moment(2, digits=20)[1, 0] == 1.5
    np.testing.assert_allclose(rmtcert.Activation("relu").constants(sigma_w=[1, 2]).zeta, [0.25, 1], rtol=1e-15)


def test_a_support_for_each_setting(laws):
    assert [len(rows) for rows in laws.edges()] == [1, 1, 2]
    assert laws.edges()[2][1] == (1, 9, 0.25)
    np.testing.assert_allclose(laws.support()[1], (1 + np.sqrt(RATIOS)) ** 2, rtol=1e-15)


def test_a_sweep_and_a_contour_are_checked(laws, square):
    x = np.array([[1.5], [2.0]])
    assert rmtcert.check(density(x, RATIOS), laws.pdf, x).passed
    assert rmtcert.check(density(x, RATIOS[::-1]), laws.pdf, x).verdicts[0].tolist() == ["wrong", "ok", "wrong"]
    z = 2 + 3 * np.exp(1j * np.arange(1, 6))
    assert rmtcert.check(lambda z: (1 - np.sqrt(1 - 4 / z)) / 2, square.stieltjes, z).passed


def test_the_resolvent_of_a_spectrum_and_of_a_matrix():
    """With eigenvalues 1 and 3 and one sample, kappa = 3 at gamma = 3/4."""
    assert rmtcert.Ridge([1, 3]).resolvent(1, 0.75).tolist() == [1, 2 / 3]
    dense = rmtcert.Ridge(covariance=[[2, 1], [1, 2]]).resolvent(1, lam=[0.75, 1])
    assert dense.shape == (2, 2, 2)
    assert dense[0].tolist() == [[5 / 6, -1 / 6], [-1 / 6, 5 / 6]]


def test_simulate_and_compare(square):
    drawn = square.simulate(size=200, seed=3)
    assert drawn.summary["kolmogorov_distance"] < 0.03
    assert drawn["count"].sum() == len(drawn.eigenvalues) == 200
    np.testing.assert_allclose(drawn.to_frame()["density"], density(drawn["x"], 1), rtol=1e-13)
    assert "<svg" in drawn.to_html()
    assert square.compare([*drawn.eigenvalues, 9]).sections["outliers"]["eigenvalue"].tolist() == [9]


def test_ridge_simulate_sweeps():
    fits = rmtcert.Ridge([1], [10], theta=0.5, noise_variance=[1, 2]).simulate(30, lam=0, trials=200)
    assert fits["error"].tolist() == [1.5, 3]
    assert fits["simulated_error"] == pytest.approx([29 / 19, 58 / 19], rel=0.05)


def test_messages_name_keywords():
    with pytest.raises(ValueError, match=r"^noise_variance must"):
        rmtcert.Ridge([1], theta=1, noise_variance=-1)
    with pytest.raises(ValueError, match=r"^at phi = -1: phi must be positive"):
        rmtcert.Dyson(phi=[1, -1], psi=1).mean()
    with pytest.raises(rmtcert.UndecidedError, match=r"see max_bits"):
        rmtcert.Dyson(phi=1, psi=1).pdf(1, digits=50, max_bits=30)


def test_what_a_file_s_reader_skipped_is_a_warning(tmp_path):
    (tmp_path / "e.csv").write_text("name,value\na,3\nb,1\nTotal,4\n")
    with pytest.warns(UserWarning, match="line 4"):
        assert rmtcert.Ridge(f"{tmp_path}/e.csv:value").kappa(1, 0.75) == 3


def test_a_linearisation_is_pickled_with_its_matrices(tmp_path):
    (tmp_path / "w.csv").write_text("1 2\n0 3\n")
    pickled = pickle.dumps(rmtcert.linearize({"student": [{"weights": tmp_path / "w.csv", "activation": "identity"}]}))
    (tmp_path / "w.csv").unlink()
    assert pickle.loads(pickled).omega().tolist() == [[5, 6], [6, 9]]
