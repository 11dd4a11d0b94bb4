"""A check says so when its `wrong` excludes only some of the moves that the rule allows."""

import pytest

RIDGE = "--eigenvalues 1 --theta 1 --noise-variance 1"


@pytest.mark.parametrize(
    ("command", "table", "is_sampled"),
    [
        ("covariance cdf --ratio 1/2 --move all", "x,cdf\n1,0.9\n", True),
        ("covariance density --ratio 1/2 --move all", "x,density\n1,9\n", False),
        ("quartic stieltjes --phi 1 --psi 2 --eta 1 --zeta 1/2 --move all", "x,re\n1,9\n", False),
        (f"ridge optimal {RIDGE}", "n,error\n2,9\n", False),
        (f"ridge error {RIDGE} --gamma 1 --move all", "n,error\n2,9\n", False),
        (f"ridge error {RIDGE} --gamma 0", "n,error\n1,9\n", False),
        # At n = 4 the least ridge is -(1 - 1/2)^2, where the error is infinite.
        (f"ridge error {RIDGE} --allow-negative", "n,gamma,error\n4,-0.25,9\n", False),
    ],
)
def test_the_summary_says_if_moves_were_sampled(rmtcert, command, table, is_sampled):
    done = rmtcert(f"{command} --check -", table)
    assert done.returncode == 1
    assert ("ends and corners" in done.stdout) == is_sampled
    assert ("only some moves were tried" in done.stdout) == is_sampled


def test_a_claim_that_a_field_passes_on_its_way_through_a_pole_is_not_wrong(rmtcert):
    # The bulk of width eta - zeta passes over x as zeta moves, so G takes every negative value below about -1.
    model = "--eta 127 --phi 0.00272 --psi 0.0236 --zeta 126.999999999999999986284"
    rule = "--given binary32 --move all --rtol 1e-4 --ulps 100000"
    done = rmtcert(f"quartic stieltjes {model} {rule} --check -", "x,re,im\n2.4412060294491597e-17,-33.58039093,0\n")
    assert done.returncode in (0, 3)
