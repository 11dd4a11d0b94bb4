import json
import math
import pickle
from fractions import Fraction

import mpmath
import numpy as np
import pytest

import rmtcert


@pytest.fixture(scope="module")
def isotropic():
    """100 unit eigenvalues, a target of unit length, and noise of variance 1/4."""
    return rmtcert.Ridge([1], [100], theta="0.1", noise_variance=0.25)


def test_kappa_broadcasts(isotropic):
    def kappa(n, gamma):
        b = mpmath.mpf(gamma) - 1 + mpmath.mpf(100) / n
        return float(mpmath.nstr((b + mpmath.sqrt(b * b + 4 * mpmath.mpf(gamma))) / 2, 60))

    sizes, ridges = [50, 100, 300], [0, 1e-12, 0.5, 7]
    assert isotropic.kappa(np.array(sizes)[:, None], ridges).tolist() == [[kappa(n, g) for g in ridges] for n in sizes]
    assert isotropic.kappa(64, lam=32) == kappa(64, 0.5)
    assert isotropic.degrees_of_freedom(50, 0) == (50, 25)


def test_the_ridgeless_error_and_its_parts(isotropic):
    assert isotropic.error([50, 100, 200], 0).tolist() == [1, math.inf, 0.5]
    assert isotropic.bias(50, 0) + isotropic.variance(50, 0) == 0.75
    assert isotropic.train_error([50, 200], 0).tolist() == [0, 0.125]
    assert isotropic.error(100, 0, digits=10).note


def test_the_optimal_ridge_is_the_noise_to_signal_ratio(isotropic):
    best = isotropic.optimal([50, 200])
    assert best.gamma.tolist() == [0.5, 0.125]
    assert best.error.tolist() == isotropic.error([50, 200], best.gamma).tolist()
    assert Fraction(1, 3) in isotropic.optimal(75, digits=25).gamma


def test_a_matrix_and_its_samples(tmp_path):
    np.savetxt(tmp_path / "omega.txt", [[2, 1], [1, 2]])
    for covariance in ([[2, 1], [1, 2]], np.asfortranarray([[2.0, 1], [1, 2]]), tmp_path / "omega.txt"):
        assert rmtcert.Ridge(covariance=covariance).kappa(1, 0) == math.sqrt(3)
    # With one sample and no ridge, kappa is the square root of the determinant.
    features = np.array([[1, 0], [0, 1], [2, 2], [1, 1]])
    assert rmtcert.Ridge(features=features).kappa(1, 0) == math.sqrt(3 / 16)
    uncentred = rmtcert.Ridge(features=features, center=False)
    assert uncentred.kappa(1, 0) == pickle.loads(pickle.dumps(uncentred)).kappa(1, 0) == math.sqrt(11 / 16)


def test_repairs_are_noted():
    assert set(rmtcert.Ridge([1, -1e-9], clip=True).notes) > set(rmtcert.Ridge([1, 0]).notes)


def test_a_ridge_is_given_once(isotropic):
    with pytest.raises(ValueError, match="cannot be used together"):
        isotropic.kappa(1, 1, lam=1)
    with pytest.raises(ValueError, match=r"^gamma is required"):
        isotropic.kappa(1)


W = np.array([[1, 0], [2, 1], [0, 3]])
V = np.array([[1, -1]])
LINEAR = {"student": [{"weights": W, "activation": "identity"}], "teacher": [{"weights": V, "activation": "identity"}]}


def test_a_linear_network_is_its_own_linearisation():
    network = rmtcert.linearize(LINEAR)
    assert network.omega().tolist() == (W @ W.T).tolist()
    assert network.psi().tolist() == (V @ V.T).tolist()
    assert network.phi().tolist() == (W @ V.T).tolist()
    assert -3 in network.phi(digits=30)[2, 0]


def test_a_network_from_a_file_or_from_arrays(tmp_path):
    layer = {"weights": [[1, 0], [0, 1]], "activation": "leaky_relu", "slope": 0.5}
    (tmp_path / "net.json").write_text(json.dumps({"student": [layer]}))
    for network in (tmp_path / "net.json", {"student": [layer]}):
        first = rmtcert.linearize(network).coefficients()[0]
        assert (first.part, first.layer, first.variance, first.slope) == ("student", 1, 1, 0.75)
    with pytest.raises(ValueError, match="teacher"):
        rmtcert.linearize({"student": [layer]}).psi()
    with pytest.raises(ValueError, match='the key "bias"'):
        rmtcert.linearize({"student": [{**layer, "bias": np.zeros(2)}]})


def test_a_network_is_a_population():
    expected = rmtcert.Ridge(covariance=W @ W.T, teacher_covariance=V @ V.T, cross_covariance=W @ V.T, theta=[1])
    for network in (LINEAR, rmtcert.linearize(LINEAR)):
        ridge = rmtcert.Ridge(network=network, theta=[1])
        assert ridge.error(5, 0.5) == pickle.loads(pickle.dumps(ridge)).error(5, 0.5) == expected.error(5, 0.5)


def test_random_features_broadcast_over_the_width():
    # Without signal or ridge, the error is the noise times n / (n - width), or width / (width - n) for white features.
    ridge = rmtcert.Ridge([1], [100], theta=0, noise_variance=1, width=[100, 300, 600], eta=1, zeta=0)
    assert ridge.error(300, 0).tolist() == [1.5, math.inf, 2]
    relu = rmtcert.Ridge([1], [100], theta=0, noise_variance=1, width=100, activation=rmtcert.Activation("relu"))
    assert pickle.loads(pickle.dumps(relu)).error(300, 0) == 1.5
    with pytest.raises(ValueError, match="width is required"):
        rmtcert.Ridge([1], activation="relu")


def test_a_power_law_without_end():
    ridge = rmtcert.Ridge(power_law=2, p=math.inf, target_power_law=2)
    with mpmath.workdps(40):
        expected = float(10**12 * (mpmath.pi / (2 * 10**12 + 1)) ** 2)
    assert pickle.loads(pickle.dumps(ridge)).error(1e12, 0) == expected
    assert ridge.kappa(1e12, 0) == pytest.approx(expected / 1e12, rel=1e-15)
    with pytest.raises(ValueError, match="diverges"):
        rmtcert.Ridge(power_law=1, p=math.inf)


def test_negative_ridges_are_given_on_request(isotropic):
    # kappa = 2 gives gamma = 2 (1 - 4 / 3) at n = 25, and kappa = 1.5 gives 1.5 (1 - 1.6).
    assert rmtcert.Ridge([1], [100], allow_negative=True).kappa(25, [Fraction(-2, 3), "-0.9"]).tolist() == [2, 1.5]
    with pytest.raises(ValueError, match="allow_negative"):
        isotropic.kappa(25, -0.5)
