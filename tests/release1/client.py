"""A program written against release 1. It must run as it is, and print data/client_py.txt."""

import pickle
from fractions import Fraction

import numpy as np

import rmtcert
from rmtcert.testing import assert_accurate

x = np.array([0.5, 1.25])
for law in (
    rmtcert.Quartic(phi="1/2", psi=2, activation=rmtcert.Activation("leaky_relu", slope="0.2"), sigma_w=2),
    rmtcert.Dyson(n0=1, n1=3, m=2, variance_w=[2]),
    rmtcert.Covariance([1, 10], [60, 40], n=1000),
):
    print(repr(law), sorted(law.parameters), isinstance(law, rmtcert.Law))
    print(law.pdf(x).tolist(), law.pdf(1, imag=0.5), law.pdf("-1e-30", edge=2), law.cdf(x[:, None]).tolist())
    print(law.ppf(0.75), law.median(), law.mean(), law.moment([2, 3]).tolist(), law.logdet(1, digits=25))
    print(law.stieltjes(x + np.array([1j, 2j])).tolist(), law.stieltjes(1, imag=1, digits=20))
    print([tuple(map(float, row)) for row in law.edges()], *law.support(digits=20))
    print(pickle.loads(pickle.dumps(law)).pdf(Fraction(1, 3), digits=30, max_bits=4096))

weights = np.array([[1, 0.5], [0.25, -1]])
network = rmtcert.linearize({"student": [{"weights": weights, "activation": "tanh"}]})
print(network.omega().tolist(), network.coefficients()[0].part, float(network.coefficients()[0].slope))
print(*rmtcert.Activation("gelu").constants(sigma_w=2, digits=20))
for ridge in (
    rmtcert.Ridge([4, 1], [2, 3], theta=["0.2", "0.05"], noise_variance=0.25),
    rmtcert.Ridge(power_law=2, p=3, target_power=[1, 0.5, 0.25], noise_variance=1, rank=2),
    rmtcert.Ridge(covariance=weights @ weights.T, theta=[1, -1], noise_variance=1),
    rmtcert.Ridge(network=network, theta=[1, 1], noise_variance=1),
):
    print(ridge.kappa([[3], [9]], [0, 0.5]).tolist(), ridge.error(3, lam=1), ridge.train_error(3, 1))
    print(ridge.bias(3, 1), ridge.variance(3, 1), *ridge.degrees_of_freedom(3, 1), *ridge.optimal(3, digits=20))
print(rmtcert.Ridge(features=[[1, 0], [2, 1], [4, 4], [0, 1]], labels=[1, 2, 2, 0], center=False).error(5, 1))

square = rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0)
enclosure = square.moment(3, digits=5)
print(enclosure.is_exact, enclosure.lower, 5 in enclosure, enclosure.to_fraction(), float(enclosure))
result = rmtcert.check(np.sqrt(4 / x - 1) / 2, square.pdf, x, rtol=1e-12)
print(result.passed, result.failed, [*map(str, result.verdicts)], result.diagnosis[0].kind, result.worst()[0].verdict)
probed = assert_accurate(lambda t: np.sqrt(max(4 - t, 0) / t) / (2 * np.pi) if t > 0 else 0.0, square.pdf)
print(probed.passed, len(probed.verdicts))
for call in (lambda: square.ppf(2), lambda: square.pdf(object()), lambda: square.pdf(1, digits=60, max_bits=64)):
    try:
        call()
    except (ValueError, TypeError, rmtcert.UndecidedError) as error:
        print(type(error).__name__)
