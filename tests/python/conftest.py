import subprocess

import mpmath
import pytest

import rmtcert


@pytest.fixture(autouse=True)
def _many_digits():
    with mpmath.workdps(80):
        yield


@pytest.fixture(scope="session")
def square():
    """The Marchenko-Pastur law of ratio 1, whose density is sqrt(4/x - 1) / (2 pi) on [0, 4]."""
    return rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0)


@pytest.fixture
def command():
    return lambda line: subprocess.run(["rmtcert", *line.split()], capture_output=True, text=True, check=False)
