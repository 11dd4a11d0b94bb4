import json
import math
import pickle
from fractions import Fraction

import mpmath
import numpy as np
import pytest

import rmtcert


def density(x):
    x = mpmath.mpf(x)
    return mpmath.sqrt(4 / x - 1) / (2 * mpmath.pi) if 0 < x < 4 else mpmath.mpf(0)


def transform(z):
    z = mpmath.mpc(z)
    return (z - mpmath.sqrt(z) * mpmath.sqrt(z - 4)) / (2 * z)


def distribution(x):
    angle = mpmath.asin(mpmath.sqrt(x) / 2)
    return (2 * angle + mpmath.sin(2 * angle)) / mpmath.pi


def nearest(x):
    return float(mpmath.nstr(x, 60))


def test_pdf_is_correctly_rounded(square):
    x = np.concatenate([np.random.default_rng(1).uniform(-1, 5, 500), 4 - 2.0 ** -np.arange(1, 51), [1e-300, 4]])
    assert square.pdf(x).tolist() == [nearest(density(one)) for one in x]


def test_shapes_follow_the_input(square):
    x = np.arange(1, 13).reshape(3, 4) / 4
    assert isinstance(square.pdf(1), float)
    assert square.pdf(x.T[::2]).tolist() == square.pdf(x).T[::2].tolist()
    assert square.pdf(np.empty((0, 3))).shape == (0, 3)
    assert square.pdf([], digits=5).shape == (0,)
    assert square.pdf(x, digits=5).shape == (3, 4)
    assert square.pdf(x.astype(">f4")).tolist() == square.pdf(x).tolist()
    assert square.pdf(x).flags.writeable


def test_cdf_and_ppf(square):
    assert square.cdf([-1, 1, 4]).tolist() == [0, nearest(distribution(1)), 1]
    assert square.ppf([0, 1]).tolist() == [0, 4]
    assert square.median() == nearest(mpmath.findroot(lambda x: distribution(x) - 0.5, 0.65))


def test_moments_are_the_catalan_numbers(square):
    assert square.moment(range(8)).tolist() == [math.comb(2 * k, k) // (k + 1) for k in range(8)]
    assert square.mean(digits=30) == 1
    assert square.logdet(0) == -1


def test_stieltjes_takes_any_complex_points(square):
    z = np.array([[1 + 1j, -2 - 0.5j], [3 + 1e-20j, 7 + 0j]])
    expected = [[complex(nearest(g.real), nearest(g.imag)) for g in map(transform, row)] for row in z]
    assert square.stieltjes(z).tolist() == expected
    assert square.stieltjes(z.real, imag=z.imag).tolist() == expected
    assert square.stieltjes([mpmath.mpc(1, 1), 7]).tolist() == [expected[0][0], expected[1][1]]
    assert square.stieltjes(1 + 1j) == expected[0][0]
    assert square.stieltjes([[1], [2]], imag=[1, 2, 3]).shape == (2, 3)
    assert square.pdf(1, imag=[0, 1]).tolist() == [nearest(density(1)), nearest(-transform(1 + 1j).imag / mpmath.pi)]


def test_complex_enclosures(square):
    g = square.stieltjes("1/3", imag="0.1", digits=50)
    true = transform(mpmath.mpc(mpmath.mpf(1) / 3, "0.1"))
    assert true.real in g.real
    assert abs(g.to_mpmath() - true) < 1e-49
    assert complex(str(g)) == complex(g)
    assert square.stieltjes([1j, 2j], digits=5).shape == (2,)


def test_edges_list_the_atom_first():
    law = rmtcert.Covariance([1], [400], n=100)
    assert law.edges() == [(0, 0, 0.75), (1, 9, 0.25)]
    assert law.support() == (0, 9)
    assert 9 in law.edges(digits=40)[1].right


def test_points_nearer_to_an_edge_than_any_float(square):
    assert density(4 - mpmath.mpf("1e-40")) == pytest.approx(square.pdf("-1e-40", edge=2), rel=1e-15, abs=0)


def test_dyson_has_the_fuss_catalan_law():
    law = rmtcert.Dyson(n0=5, n1=5, m=5)
    assert law.moment([1, 2, 3]).tolist() == [1, 3, 12]
    assert law.support() == (0, 27 / 4)


def test_results_are_the_command_line_s(command):
    done = command("quartic density --phi 1 --psi 5 --activation tanh --x 0.25,0.5 --double --format json")
    expected = [float(row["density"]["value"]) for row in json.loads(done.stdout)["rows"]]
    for activation in ("tanh", rmtcert.Activation("tanh")):
        assert rmtcert.Quartic(phi=1, psi=5, activation=activation).pdf([0.25, 0.5]).tolist() == expected


def test_a_law_is_frozen_and_can_be_pickled():
    eigenvalues = np.array([1.0, 3.0])
    law = rmtcert.Covariance(eigenvalues, [Fraction(2), 2], n="20")
    eigenvalues[:] = 5
    assert law.mean() == pickle.loads(pickle.dumps(law)).mean() == 2
    assert repr(rmtcert.Quartic(phi=Fraction(1, 3), psi=0.5, eta=1, zeta=0)) == (
        "Quartic(phi='1/3', psi='0.5', eta='1', zeta='0')"
    )


def test_activation_constants():
    mean, eta, zeta = rmtcert.Activation("relu").constants(sigma_w=2)
    assert (mean, eta, zeta) == (nearest(2 / mpmath.sqrt(2 * mpmath.pi)), nearest(2 - 2 / mpmath.pi), 1)
    leaky = rmtcert.Activation("leaky_relu", slope="1/3")
    assert Fraction(4, 9) in leaky.constants(digits=30).zeta
    assert rmtcert.Activation(str(leaky)).constants() == leaky.constants()
