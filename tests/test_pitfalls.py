"""Thirty small problems of kinds that regression tools are known to get wrong."""

import copy
import math

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    Matrix,
    PureRegressError,
    Ridge,
    bases,
    kernels,
    solvers,
    summarize,
)
from tests.support import caught, fixture, flat

BASES = {"polynomial": bases.Polynomial, "sigmoid": bases.Sigmoid, "fourier": bases.Fourier}
KERNELS = {"rbf": kernels.RBF, "tanh": kernels.Tanh, "linear": kernels.Linear}


def build(kind, params):
    params = {key: value for key, value in params.items() if "names" not in key}
    if kind == "gd":
        return LinearRegression(solver=solvers.GradientDescent(**params))
    if kind == "kernel_ridge":
        return KernelRidge(params.pop("alpha"), kernel=KERNELS[params.pop("kernel")](**params))
    if "basis" in params:
        settings = dict(params["basis"])
        params["basis"] = BASES[settings.pop("type")](**settings)
    return (Ridge if kind == "ridge" else LinearRegression)(**params)


def named(rows, names):
    return [dict(zip(names, row)) for row in rows] if names else rows


def results(case):
    if case["model"] == "inverse":
        return {"inverse": Matrix(case["A"]).inverse()}
    params, wanted = case["params"], case["expect"]
    X, y = named(case["X"], params.get("feature_names")), case["y"]
    data = X, [math.nan if t == "nan" else t for t in y], case.get("sample_weight")
    before = copy.deepcopy(data)
    model = build(case["model"], params).fit(*data)
    found = {name: getattr(model, name + "_", None) for name in ("coef", "intercept", "rank")}
    X_new = named(case.get("X_new", X), params.get("new_feature_names"))
    found.update(predictions=model.predict(X_new), r2=model.score(*data))
    if {"stderr", "r2_uncentered"} & set(wanted) or wanted.get("warning") == "perfect fit":
        s = summarize(model, *data)
        found.update(stderr=s.stderr, pvalues=s.pvalues, r2_uncentered=s.r_squared)
    return {**found, "inputs_unchanged": data == before}


@pytest.mark.parametrize("case", fixture("pitfalls"), ids=lambda case: case["name"])
def test_pitfall(case):
    want = dict(case["expect"])
    refusal, rtol, atol = want.pop("or_error", None), want.pop("rtol", 0), want.pop("atol", 0)
    try:
        with caught() as warnings:
            got = results(case)
    except PureRegressError as error:
        assert want.get("error", refusal) in str(error).lower()
        return
    assert "error" not in want
    said = " ".join(str(warning.message).lower() for warning in warnings)
    if "warning" in want:
        assert want.pop("warning") in said
    else:
        assert not said or "cancellation" in said
    for name, values in want.items():
        expected = [math.nan] if values == "nan" else flat(values)
        assert len(flat(got[name])) == len(expected)
        for a, b in zip(flat(got[name]), expected):
            assert math.isnan(a) if math.isnan(b) else abs(a - b) <= atol + rtol * abs(b), name
