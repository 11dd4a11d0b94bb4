"""A law as a whole distribution, and the Marchenko-Pastur law as people state it."""

import json
import math
import pickle

import mpmath
import numpy as np
import pytest

import rmtcert

INF = math.inf


def test_infinite_points_give_the_limits(square):
    assert square.cdf([-INF, 2, INF]).tolist() == [0, float(0.5 + 1 / mpmath.pi), 1]
    assert square.sf([-INF, 2, INF]).tolist() == [1, float(0.5 - 1 / mpmath.pi), 0]
    assert (square.pdf(INF), square.logpdf(-INF), square.logpdf(5)) == (0, -INF, -INF)
    assert square.cdf(INF, digits=20) == 1
    assert rmtcert.Covariance(ratio=[1, 2]).sf([[INF], [0]]).tolist() == [[0, 0], [1, 0.5]]


def test_tails_and_spread(square):
    assert square.sf("-1e-40", edge=2) == float(mpmath.mpf("1e-60") / (6 * mpmath.pi))
    assert square.isf(0.25) == square.ppf(0.75)
    assert square.interval(0.5) == (square.ppf(0.25), square.ppf(0.75))
    law = rmtcert.Covariance(ratio=[0.5, 2], variance=3)
    assert (law.var().tolist(), law.std().tolist()) == ([4.5, 18], [math.sqrt(4.5), math.sqrt(18)])
    with pytest.raises(ValueError, match="confidence"):
        square.interval(2)


def test_expect_takes_text_or_a_function(square):
    law = rmtcert.Covariance(ratio=0.5)
    assert law.expect("1/x") == law.expect(lambda x: x**-1.0) == 2
    assert law.expect(np.log) == float(mpmath.log(2) - 1)
    assert square.expect(lambda x: 1, lb=2) == float(0.5 - 1 / mpmath.pi)
    with pytest.raises(ValueError, match="function 1/x is not integrable at the hard edge"):
        square.expect("1/x")
    with pytest.raises(TypeError, match="NumPy"):
        law.expect(math.log)


def test_draws_follow_the_law():
    law = rmtcert.Covariance(ratio=2)
    draws = law.rvs(400, random_state=3)
    assert draws.tolist() == law.rvs(400, random_state=np.random.default_rng(3)).tolist()
    assert abs(np.mean(draws == 0) - 0.5) < 0.1
    assert abs(draws.mean() - 1) < 0.3
    assert np.shape(law.rvs()) == ()


def test_parameters_are_readable():
    law = rmtcert.Quartic(n0=10, n1=20, m=40, activation="relu", sigma_w=2)
    assert (law.phi, law.psi, law.zeta, law.sigma_w, law.activation) == (0.25, 0.5, 1, 2, "relu")
    assert law.eta == float(2 - 2 / mpmath.pi)
    assert (rmtcert.Dyson(phi=1, psi=2, variance_w=3).eta, rmtcert.Covariance(ratio="1/4").ratio) == (3, 0.25)
    assert not hasattr(law, "ratio")


def test_spikes_and_shrinkage_can_be_checked():
    law = pickle.loads(pickle.dumps(rmtcert.Covariance([2], weights=[0.3], ratio=0.25)))
    assert law.spike(6) == (3, 6.75, 5 / 6)
    assert rmtcert.check([2, 2], law.shrinkage, [1, 3]).passed
    assert not rmtcert.check([0.1], law.sf, [1]).passed


def test_a_population_from_samples():
    features = np.random.default_rng(0).standard_normal((30, 5))
    eigenvalues = np.linalg.eigvalsh(np.cov(features.T, bias=True))
    found = rmtcert.Covariance(features=features, ratio=0.5, variance=2).median()
    assert found == pytest.approx(rmtcert.Covariance(2 * eigenvalues, n=10).median(), rel=1e-12)


@pytest.mark.parametrize("p", [200, 800])
def test_the_noise_level_and_the_signals_are_found(p):
    samples = 3 * np.random.default_rng(1).standard_normal((400, p))
    samples[:, :2] *= 4
    eigenvalues = np.linalg.eigvalsh(samples.T @ samples / 400)
    summary = rmtcert.Covariance(ratio=p / 400).compare(eigenvalues, fit_scale=True).summary
    assert summary["scale"] == pytest.approx(9, rel=0.03)
    assert summary["edge"] == pytest.approx(summary["scale"] * (1 + math.sqrt(p / 400)) ** 2)
    assert summary["above_edge"] == np.sum(eigenvalues > summary["edge"])
    assert summary["outliers"] == 2
    assert summary["kolmogorov_distance"] < 0.03


def test_a_ratio_alone_can_be_simulated():
    result = rmtcert.Covariance([1, 4], weights=[3, 1], ratio=0.5).simulate(size=100)
    assert result.eigenvalues.size == 100
    assert result.summary["kolmogorov_distance"] < 0.06


@pytest.mark.parametrize(
    "words", ["spike --spike 2,3", "shrinkage --x 1", "expect --function exp(-x)", "sf --x 1", "variance"]
)
def test_files_explain_themselves_and_are_rechecked(command, tmp_path, words):
    done = command(f"covariance {words} --ratio 1/4,1/2 --format json --output {tmp_path}/t.json")
    assert done.returncode == 0, done.stderr
    meanings = json.loads((tmp_path / "t.json").read_text())["meanings"]
    assert "(z - t)" in meanings["convention"]
    assert meanings["ratio"].startswith("p / n")
    assert command(f"recheck {tmp_path}/t.json").returncode == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("spike --ratio 1/2 --spike 1", "inside the population"),
        ("edges --ratio 0", "--ratio must be positive"),
        ("edges --ratio 1 --variance -1", "--variance must be positive"),
        ("edges --eigenvalues 1,2 --weights 1 --ratio 1", "--weights has length 1"),
        ("edges --eigenvalues 1,2 --weights 1,1 --n 5", "needs --ratio"),
        ("expect --ratio 2 --function log(x)", "not integrable at the atom"),
        ("compare --ratio 1/2 --sample 0,0,0 --fit-scale", "must be positive"),
    ],
)
def test_bad_input_names_its_cause(command, words, cause):
    done = command(f"covariance {words}")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_law_on_the_whole_line():
    semicircle = rmtcert.Matrix("A = symmetric(300); A")
    assert semicircle.expect("abs(x)") == float(8 / (3 * mpmath.pi))
    assert semicircle.expect("cos(x)") == float(mpmath.besselj(1, 2))
    drawn = semicircle.simulate()
    assert drawn.summary["kolmogorov_distance"] < 0.02
    assert semicircle.compare(5 * drawn.eigenvalues, fit_scale=True).summary["scale"] == pytest.approx(5, rel=0.03)


def test_several_atoms_are_matched():
    law = rmtcert.Matrix("X = gaussian(200, 50); D = diagonal([0, 1], [120, 80]); X*X' + D")
    summary = law.simulate().summary
    assert (summary["zeros"], summary["outliers"]) == (70, 0)
    assert summary["kolmogorov_distance"] < 0.02
