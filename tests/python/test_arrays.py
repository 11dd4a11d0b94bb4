"""Arrays as other libraries hand them over."""

import numpy as np
import pytest

import rmtcert

EIGENVALUES = [0.5, 1.5, 4.0]  # their mean is 2


def unaligned(values):
    return np.frombuffer(b"\0" + np.array(values).tobytes(), offset=1)


@pytest.mark.parametrize(
    "eigenvalues",
    [
        np.array(EIGENVALUES, dtype=np.dtype("d").newbyteorder("<")),  # as scipy.io.loadmat gives
        np.array([EIGENVALUES], dtype=np.dtype("d").newbyteorder("<")),
        np.array(EIGENVALUES, dtype=">f8"),
        np.array(EIGENVALUES, dtype=">f4"),
        np.array([1, 2, 3], dtype=">i2"),
        unaligned(EIGENVALUES),
        np.ma.masked_invalid(EIGENVALUES),
    ],
)
def test_every_layout_gives_the_same_numbers(eigenvalues):
    assert rmtcert.Covariance(eigenvalues, n=7).mean() == 2


@pytest.mark.parametrize(
    "use",
    [
        lambda masked: rmtcert.Covariance(masked, n=7),
        lambda masked: rmtcert.Covariance(list(masked), n=7),
        lambda masked: rmtcert.Covariance([masked], n=7),
        lambda masked: rmtcert.Covariance(1, n=7).pdf(masked),
        lambda masked: rmtcert.Covariance(1, n=7).stieltjes(masked + 1j),
    ],
)
def test_a_mask_is_never_dropped(use):
    with pytest.raises(ValueError, match="masked entries"):
        use(np.ma.masked_greater(EIGENVALUES, 3))
