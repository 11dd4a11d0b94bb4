"""The study of someone's solvers, on the Marchenko-Pastur law of ratio 1/4 and on ridge regression."""

import json
import math
import pickle

import numpy as np
import pytest

import rmtcert

LAW = rmtcert.Covariance(eigenvalues=[1], n=4)


def transform(z):
    z = complex(z)
    return 2 / (z - 0.75 + np.sqrt(z - 0.25) * np.sqrt(z - 2.25))


def density(x):
    return math.sqrt((x - 0.25) * (2.25 - x)) / (0.5 * math.pi * x) if 0.25 < x < 2.25 else 0


def on_axis_only(z):
    return transform(z) if z.imag == 0 else 0j


def test_several_solvers_share_a_report(tmp_path):
    result = rmtcert.verify({"sound": transform, "<axis>": on_axis_only}, LAW.stieltjes)
    frame = result.to_frame()
    failed = frame[~frame.verdict.isin(["ok", "ill-conditioned"])]
    assert not result.passed
    assert set(zip(failed.solver, failed.region, strict=True)) == {("<axis>", "off the real axis")}
    assert (frame.x < 0).any()
    assert "<axis>" not in result.to_html()
    for name in ("page.html", "figure.svg", "all.json"):
        result.save(tmp_path / name)
    assert json.loads((tmp_path / "all.json").read_text())["misses"] == len(failed)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    with pytest.raises(ValueError, match="html"):
        result.save(tmp_path / "page.pdf")


def test_check_keeps_its_probes_and_can_ask_for_all():
    assert rmtcert.check(on_axis_only, LAW.stieltjes)
    wider = rmtcert.check(on_axis_only, LAW.stieltjes, probes="all")
    assert set(wider.regions[wider.verdicts == "wrong"]) == {"off the real axis"}
    assert (wider.points["imag"][wider.verdicts == "wrong"] > 0).all()


def test_an_exception_is_a_failed_row():
    def fragile(x):
        return density(x) if x < 3 else 1 / 0

    result = rmtcert.check(fragile, LAW.pdf, [1.0, 4.0])
    assert result.verdicts.tolist() == ["ok", "non-finite"]
    assert "at x = 4.0, it raised ZeroDivisionError" in repr(result)
    assert result.to_frame().error.tolist() == ["", "ZeroDivisionError: division by zero"]
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.to_html()) == (repr(result), result.to_html())
    study = rmtcert.verify(fragile, LAW.pdf)
    assert set(study.regions[study.verdicts == "non-finite"]) == {"beyond the support"}


def test_one_rule():
    # The value 50 ulps inside the edge, claimed on it.
    claim = [density(2.25 - 50 * 2.0**-51)]
    assert not rmtcert.check(claim, LAW.pdf, [2.25])
    assert "60 ulps" in rmtcert.check(claim, LAW.pdf, [2.25], ulps=60).rule
    assert rmtcert.check(claim, LAW.pdf, [2.25], ulps=60)
    # An ulp of the eigenvalue moves the edge by more than one of x.
    assert not rmtcert.check(claim, LAW.pdf, [2.25], ulps=30)
    assert rmtcert.check(claim, LAW.pdf, [2.25], ulps=30, move="all")
    assert rmtcert.verify(density, LAW.pdf).passed


def test_ridge_regression():
    def kappa(n, gamma):  # for the identity in 100 dimensions, a quadratic that cancels for small gamma and n > 100
        half = (100 / n + gamma - 1) / 2
        return half + math.sqrt(half * half + gamma)

    result = rmtcert.verify(kappa, rmtcert.Ridge([1], [100]).kappa)
    failing = set(result.regions[result.verdicts == "wrong"])
    assert "small ridge" in failing
    assert "ordinary ridge" not in failing


def test_a_system_over_a_sweep():
    system = rmtcert.System("unknown k in [0.1, 5]; k*k = a", a=[2, 3])
    result = rmtcert.verify({"root": lambda a: math.sqrt(a), "off": lambda a: math.sqrt(a) + 1e-7}, system.solve)
    assert result.verdicts.tolist() == ["ok", "wrong"] * 2
    assert result.diagnosis == {"root": [], "off": []}
