import math

import mpmath
import numpy as np
import pandas as pd
import pytest

import rmtcert
from rmtcert.testing import assert_accurate

X = np.linspace(0.25, 3.75, 12)


def density(x):
    return np.sqrt(np.maximum(4 - x, 0) / x) / (2 * np.pi)


def test_each_value_gets_a_verdict(square):
    values = density(X)
    values[1] *= 1 + 1e-6
    values[2] = np.nan
    result = rmtcert.check(values.reshape(3, 4), square.pdf, X.reshape(3, 4))
    assert result.verdicts.tolist() == [["ok", "wrong", "non-finite", "ok"], ["ok"] * 4, ["ok"] * 4]
    assert result.correct_digits[0, 1] == pytest.approx(6, abs=0.1)
    assert not result
    assert [row.row for row in result.worst(2)] == [1, 2]
    assert "<svg" in result._repr_html_()
    assert np.isnan(values[2])
    assert rmtcert.check(values[:2], square.pdf, x=X[:2], rtol=1e-5)


def test_mistakes_are_diagnosed(square):
    (found,) = rmtcert.check(np.pi * density(X), square.pdf, X).diagnosis
    assert (found.kind, found.value) == ("scale", pytest.approx(np.pi))
    ridge = rmtcert.Ridge([1], [100])
    wrong = rmtcert.check(ridge.kappa(50, lam=X), ridge.kappa, 50, X)
    assert "ridge-convention" in [one.kind for one in wrong.diagnosis]
    assert rmtcert.check(ridge.kappa(50, lam=X), ridge.kappa, 50, lam=X)


def test_tables_and_files(square, tmp_path):
    frame = pd.DataFrame({"x": X, "remark": "mine", "density": density(X)})
    assert rmtcert.check(frame, square.pdf)
    frame.to_csv(tmp_path / "named.csv")
    assert rmtcert.check(tmp_path / "named.csv", square.pdf).verdicts.shape == X.shape
    np.savetxt(tmp_path / "bare.txt", np.column_stack([density(X), X]))
    assert rmtcert.check(str(tmp_path / "bare.txt"), square.pdf, columns="x=2,density=1")


def test_quantities_with_several_fields(square):
    z = X + 0.5j
    g = (z - np.sqrt(z) * np.sqrt(z - 4)) / (2 * z)
    assert rmtcert.check(g, square.stieltjes, z)
    assert not rmtcert.check(g.conj(), square.stieltjes, z)
    assert rmtcert.check([(0, 4, 1)], square.edges)
    assert not rmtcert.check([(0, 4, 1), (5, 6, 0)], square.edges)
    assert rmtcert.check({"zeta": 1}, rmtcert.Activation("relu").constants, sigma_w=2)
    assert rmtcert.check(([50], [25]), rmtcert.Ridge([1], [100]).degrees_of_freedom, [50], 0)


def test_the_numbers_say_what_they_are(square):
    single = X.astype(np.float32)
    assert rmtcert.check(density(single), square.pdf, single, rtol=1e-6).given == "binary32"
    exact = 1 / (2 * mpmath.pi)
    assert rmtcert.check([exact], square.pdf, [2], rtol="1e-70").given == "exact"
    assert rmtcert.check(str(exact), square.pdf, 2, rtol="1e-70")
    assert not rmtcert.check([exact + 1e-60], square.pdf, [2], rtol="1e-70")


def test_a_bad_call_is_no_verdict(square):
    with pytest.raises(ValueError, match="shape"):
        rmtcert.check(density(X)[:, None], square.pdf, X)
    with pytest.raises(ValueError, match="no rows"):
        rmtcert.check([], square.pdf, [])
    with pytest.raises(ValueError, match=r"^x is required"):
        rmtcert.check(density(X), square.pdf)
    with pytest.raises(TypeError, match="method of a model"):
        rmtcert.check(density(X), density, X)


def scalar_density(x):
    return math.sqrt((4 - x) / x) / (2 * math.pi) if 0 < x < 4 else 0.0


def masked_density(x):
    values = np.zeros(len(x))
    inside = (x > 0) & (x < 4)
    values[inside] = density(x[inside])
    return values


@pytest.mark.parametrize("function", [scalar_density, masked_density])
def test_a_sound_function_passes_at_the_hard_points(square, function):
    assert assert_accurate(function, square.pdf, rtol=1e-14).verdicts.size > 10
    assert assert_accurate(function, square.pdf, X).verdicts.size == X.size


def test_the_probe_finds_what_a_grid_misses(square):
    def guarded(x):
        return math.sqrt((4 - x) / (x + 1e-14)) / (2 * math.pi) if 0 < x < 4 else 0.0

    assert_accurate(guarded, square.pdf, X)
    with pytest.raises(AssertionError, match=r"density at x = .*edge.*got .*true .*wrong"):
        assert_accurate(guarded, square.pdf)


def test_the_probe_takes_two_coordinates():
    def kappa(n, gamma):
        b = gamma + (100 - n) / n
        root = math.hypot(b, 2 * math.sqrt(gamma))
        return (b + root) / 2 if b >= 0 else 2 * gamma / (root - b)

    ridge = rmtcert.Ridge([1], [100])
    assert_accurate(kappa, ridge.kappa)
    assert_accurate(lambda n, lam: kappa(n, lam / n), ridge.kappa, lam=...)
    with pytest.raises(AssertionError):
        assert_accurate(kappa, ridge.kappa, lam=...)


def test_an_undecided_check_does_not_pass(square):
    with pytest.raises(rmtcert.UndecidedError):
        assert_accurate(density(X), square.pdf, X, max_bits=10)
