"""Writes quadrature_cases.ipp, by mpmath's quadrature split at each kink."""

from pathlib import Path

import mpmath as mp

mp.mp.dps = 50


def sigmoid(x):
    return 1 / (1 + mp.exp(-x))


def softplus(x):
    return mp.log1p(mp.exp(x))


CROSSING = mp.findroot(lambda x: x - mp.cos(x), 1)
CASES = [
    ("tanh", "4", mp.tanh, []),
    ("tanh", "1e8", mp.tanh, [s * 2**k for s in (-1, 1) for k in range(14)]),
    ("sigmoid", "1/3", sigmoid, []),
    ("softplus", "9", softplus, []),
    ("silu", "2", lambda x: x * sigmoid(x), []),
    ("gelu", "5", lambda x: x * mp.ncdf(x), []),
    ("erf", "1/2", mp.erf, []),
    ("max(x,x/10)+sin(x)", "2", lambda x: max(x, x / 10) + mp.sin(x), []),
    ("min(relu(x),6)", "16", lambda x: min(max(x, 0), 6), [6]),
    ("x*min(relu(x+3),6)/6", "4", lambda x: x * min(max(x + 3, 0), 6) / 6, [-3, 3]),
    ("x*tanh(softplus(x))", "1", lambda x: x * mp.tanh(softplus(x)), []),
    ("x/(1+abs(x))", "1", lambda x: x / (1 + abs(x)), []),
    ("max(x,cos(x))", "1", lambda x: max(x, mp.cos(x)), [CROSSING]),
    ("max(x,tanh(x))", "1", lambda x: max(x, mp.tanh(x)), []),
    ("abs(x^2-2)+x", "1", lambda x: abs(x * x - 2) + x, [-mp.sqrt(2), mp.sqrt(2)]),
    ("sqrt(relu(x))", "1", lambda x: mp.sqrt(max(x, 0)), []),
    ("log(1+(x-1)^2)", "3", lambda x: mp.log(1 + (x - 1) ** 2), []),
    ("2^x*cos(x+pi/3)", "1", lambda x: 2**x * mp.cos(x + mp.pi / 3), []),
    ("relu(gelu(x))", "1", lambda x: max(x, 0) * mp.ncdf(x), []),
    ("relu(x*(1+tanh(x)))", "9", lambda x: max(x, 0) * (1 + mp.tanh(x)), []),
    ("relu(x*(tanh(x)+2-1))", "1", lambda x: max(x, 0) * (1 + mp.tanh(x)), []),
    ("log(sigmoid(x))", "1", lambda x: mp.log(sigmoid(x)), []),
    ("log(1-sigmoid(x-1))", "2", lambda x: -softplus(x - 1), []),
    ("log(softplus(x))", "1", lambda x: mp.log(softplus(x)), []),
    ("log(x+sqrt(x^2+1))", "4", mp.asinh, []),
    ("log(cosh(x))+atan(x)", "2", lambda x: mp.log(mp.cosh(x)) + mp.atan(x), []),
    ("sinh(x)+erfc(x)", "1", lambda x: mp.sinh(x) + mp.erfc(x), []),
    ("lognormcdf", "1/2", lambda x: mp.log(mp.ncdf(x)), []),
    ("hazard", "1", lambda x: mp.npdf(x) / mp.ncdf(-x), []),
    ("ELU(0.5)", "1", lambda x: x if x > 0 else mp.expm1(x) / 2, []),
]


def row(text, variance, f, kinks):
    s = mp.sqrt(mp.mpmathify(variance))
    points = sorted({*map(mp.mpf, range(-20, 21)), *(kink / s for kink in kinks)})
    mean, first, square = (
        mp.chop(mp.quad(lambda t, i=i, j=j: t**i * f(s * t) ** j * mp.npdf(t), points), 1e-45)
        for i, j in ((0, 1), (1, 1), (0, 2))
    )
    cells = [text, variance, *(mp.nstr(value, 37) for value in (mean, square - mean**2, first**2))]
    return "{" + ", ".join(f'"{cell}"' for cell in cells) + "},\n"


HEADING = "// Written by make_quadrature_cases.py: activation, variance, mean, eta, zeta.\n"
Path(__file__).with_name("quadrature_cases.ipp").write_text(HEADING + "".join(row(*case) for case in CASES))
