import math
import pickle
import re
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest

import rmtcert


def echo(number):
    """The mean of a sample covariance is that of its population, so this encloses its argument."""
    return rmtcert.Covariance(number, n=7).mean(digits=6000)


@pytest.mark.parametrize(
    ("number", "exact"),
    [
        ("0.1", Fraction(1, 10)),
        ("1/3", Fraction(1, 3)),
        (0.1, Fraction(0.1)),
        (np.float32(0.1), Fraction(13421773, 2**27)),
        (Fraction(2, 7), Fraction(2, 7)),
        (Decimal("1e-400"), Fraction(1, 10**400)),
        (2**70 + 1, 2**70 + 1),
        pytest.param(10**5000 + 1, 10**5000 + 1, id="5001 digits"),
        (np.array([2**60 + 1]), 2**60 + 1),
        (np.array([2**64 - 1], dtype=np.uint64), 2**64 - 1),
        (1 + np.finfo(np.longdouble).eps, 1 + Fraction(1, 2 ** np.finfo(np.longdouble).nmant)),
        ([2**60 + 1, 0.5], Fraction(2**61 + 3, 4)),
        (["1/3", 0.1], (Fraction(1, 3) + Fraction(0.1)) / 2),
    ],
)
def test_inputs_are_exact(number, exact):
    assert exact in echo(number)


def test_mpmath_inputs_are_exact(square):
    assert 1 + Fraction(1, 2**200) in echo(1 + mpmath.ldexp(1, -200))
    assert square.cdf([mpmath.mpf(0), mpmath.mpf(-3)]).tolist() == [0, 0]


def test_points_are_not_rounded_first(square):
    inside = 4 - Fraction(1, 10**30)
    assert square.pdf(float(inside)) == 0
    assert square.pdf(inside) == pytest.approx(1e-15 / (4 * math.pi), rel=1e-14, abs=0)


def test_an_enclosure_prints_and_converts(square):
    value = square.pdf(2, digits=40)
    true = 1 / (2 * mpmath.pi)
    assert true in value
    assert true * (1 + mpmath.mpf("1e-38")) not in value
    assert str(value) == mpmath.nstr(true, 40, strip_zeros=False)
    assert repr(value) == f"Enclosure({value})"
    assert f"{value:.3f}" == "0.159"
    assert value.to_decimal() == Decimal(str(value))
    assert value.lower < value.to_fraction() < value.upper
    assert float(value) == 1 / (2 * math.pi)
    assert value != float(value)
    assert abs(mpmath.mpf(value) - true) < 1e-40
    with mpmath.workdps(15):
        kept = value.to_mpmath()
    assert abs(kept - true) < 1e-40
    assert mpmath.mpf(value.to_interval().a) < true < mpmath.mpf(value.to_interval().b)
    assert pickle.loads(pickle.dumps(value)) == value
    assert square.pdf([2], digits=20).astype(float).tolist() == [float(value)]


def test_zero_and_infinity_are_exact(square):
    zero, infinity = square.pdf([5, 0], digits=20)
    assert zero == 0
    assert not zero
    assert infinity == math.inf == square.pdf(0)
    assert infinity.to_decimal() == Decimal("inf")
    assert infinity.to_mpmath() == mpmath.inf


SQUARE = "--phi 1 --psi 1 --eta 1 --zeta 0"


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("dyson edges --phi -1 --psi 1", lambda _: rmtcert.Dyson(phi=-1, psi=1)),
        ("dyson edges --phi 1", lambda _: rmtcert.Dyson(phi=1)),
        ("dyson edges --phi one --psi 1", lambda _: rmtcert.Dyson(phi="one", psi=1)),
        ("dyson edges --phi nan --psi 1", lambda _: rmtcert.Dyson(phi=math.nan, psi=1)),
        (f"quartic edges {SQUARE} --sigma-w 2", lambda _: rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0, sigma_w=2)),
        (f"quartic quantile {SQUARE} --probability 2", lambda law: law.ppf([0.5, 2])),
        (f"quartic moments {SQUARE} --order 1.5", lambda law: law.moment(1.5)),
        (f"quartic stieltjes {SQUARE} --x 0", lambda law: law.stieltjes(0)),
        (f"quartic density {SQUARE} --x 1 --digits 0", lambda law: law.pdf(1, digits=0)),
        (f"quartic density {SQUARE} --edge 3 --offset 0", lambda law: law.pdf(0, edge=3)),
        ("activation tanh(x", lambda _: rmtcert.Activation("tanh(x")),
        ("ridge kappa --eigenvalues 1 --n 1 --gamma -1", lambda _: rmtcert.Ridge([1]).kappa(1, -1)),
        ("ridge error --eigenvalues 1 --n 1 --gamma 1", lambda _: rmtcert.Ridge([1]).error(1, 1)),
        ("ridge kappa --covariance absent.csv --n 1 --gamma 1", lambda _: rmtcert.Ridge(covariance="absent.csv")),
    ],
)
def test_bad_input_has_the_command_line_s_message_in_keywords(line, call, command, square):
    with pytest.raises(ValueError, match=r".") as caught:
        call(square)
    assert f"rmtcert: {caught.value}\n" == re.sub(
        r"--([a-z0-9-]+)", lambda name: name[1].replace("-", "_"), command(line).stderr
    )


@pytest.mark.parametrize(
    "x", [math.nan, [1, math.nan], "x", "\udcff", [[1], [1, 2]], mpmath.nan, mpmath.mpf("1e999999999")]
)
def test_bad_points_are_named(square, x):
    with pytest.raises(ValueError, match=r"^x: "):
        square.pdf(x)


def test_a_path_that_is_not_utf_8_is_named():
    with pytest.raises(ValueError, match=r"^covariance: .*absent"):
        rmtcert.Ridge(covariance="absent\udcff.csv")


@pytest.mark.parametrize("x", [1j, [None], object(), np.datetime64("2020-01-01")])
def test_what_is_no_real_number_is_refused(square, x):
    with pytest.raises(TypeError, match=r"^x: "):
        square.pdf(x)


@pytest.mark.parametrize("digits", [None, 30])
def test_an_undecided_result_raises(square, digits):
    with pytest.raises(rmtcert.UndecidedError, match=r"density at x = 1\.1 is undecided: .+"):
        square.pdf([1.1], digits=digits, max_bits=20)
