"""Classical and HC3 standard errors in statsmodels, and by hand in NumPy."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import numpy as np
from least_squares import compute_gram
from serve import Inputs, Work


def statsmodels(data: Inputs) -> Work:
    ols = import_module("statsmodels.regression.linear_model").OLS
    with_ones = np.column_stack([data.x, np.ones(len(data.y))])

    def run_once() -> Any:
        fit = ols(data.y, with_ones).fit()
        return fit.bse, fit.HC3_se

    return run_once


def numpy_blocks(data: Inputs) -> Work:
    x, y, ones = data.x, data.y, np.ones(len(data.y))
    with_ones = np.column_stack([x, ones])
    m, n = x.shape

    def run_once() -> Any:
        gram = compute_gram(x, ones, y)
        inverse = np.linalg.inv(gram[:-1, :-1])
        w = inverse @ gram[:-1, -1]
        squares, robust = 0.0, np.zeros(n + 1)
        for i in range(0, m, 1024):
            a = with_ones[i : i + 1024]
            influence, e = a @ inverse, a @ w - y[i : i + 1024]
            squares += float(e @ e)
            e /= 1 - np.einsum("ij,ij->i", influence, a)
            robust += (e * e) @ (influence * influence)
        return np.sqrt(squares / (m - n - 1) * np.diag(inverse)), np.sqrt(robust)

    return run_once
