"""A check says so when its `wrong` excludes only some of the moves that the rule allows."""

import pytest

RIDGE = "--eigenvalues 1 --theta 1 --noise-variance 1"


@pytest.mark.parametrize(
    ("command", "table", "remark"),
    [
        (f"ridge optimal {RIDGE}", "n,error\n2,9\n", "only whole ulps"),
        (f"ridge error {RIDGE} --gamma 1 --move all", "n,error\n2,9\n", "ends and corners"),
        (f"ridge error {RIDGE} --gamma 1", "n,error\n2,9\n", None),
    ],
)
def test_the_summary_names_the_moves_tried(rmtcert, command, table, remark):
    done = rmtcert(f"{command} --check -", table)
    assert done.returncode == 1
    assert remark in done.stdout if remark else "moves_tried" not in done.stdout
