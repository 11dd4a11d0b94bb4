"""A check says so when its `wrong` excludes only some of the moves that the rule allows."""

import pytest

RIDGE = "--eigenvalues 1 --theta 1 --noise-variance 1"


@pytest.mark.parametrize(
    ("command", "table", "remark"),
    [
        (f"ridge optimal {RIDGE}", "n,error\n2,9\n", "only whole ulps"),
        (f"ridge error {RIDGE} --gamma 1 --move all", "n,error\n2,9\n", "ends and corners"),
        (f"ridge error {RIDGE} --gamma 0", "n,error\n1,9\n", "of a pole"),
        (f"ridge error {RIDGE} --gamma 1", "n,error\n2,9\n", None),
    ],
)
def test_the_summary_names_the_moves_tried(rmtcert, command, table, remark):
    done = rmtcert(f"{command} --check -", table)
    assert done.returncode == 1
    assert remark in done.stdout if remark else "moves_tried" not in done.stdout
    assert ("only some moves were tried" in done.stdout) == bool(remark)


def test_moves_that_reach_the_least_ridge_are_not_excluded(rmtcert):
    # At n = 4 the least ridge is -(1 - 1/2)^2, where the error is infinite.
    done = rmtcert(f"ridge error {RIDGE} --allow-negative --check -", "n,gamma,error\n4,-0.25,9\n")
    assert done.returncode == 3


def test_a_claim_that_a_field_passes_on_its_way_through_a_pole_is_not_wrong(rmtcert):
    # The bulk of width eta - zeta passes over x as zeta moves, so G takes every negative value below about -1.
    model = "--eta 127 --phi 0.00272 --psi 0.0236 --zeta 126.999999999999999986284"
    rule = "--given binary32 --move all --rtol 1e-4 --ulps 100000"
    done = rmtcert(f"quartic stieltjes {model} {rule} --check -", "x,re,im\n2.4412060294491597e-17,-33.58039093,0\n")
    assert done.returncode in (0, 3)
