"""Least squares in NumPy and scikit-learn.

scikit-learn takes a second to import, so only its own implementation does that.
"""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from serve import Array, Inputs, Work


def numpy(data: Inputs) -> Work:
    def run_once() -> Any:
        with_ones = np.column_stack([data.x, np.ones(len(data.y))])
        return np.linalg.lstsq(with_ones, data.y, rcond=None)[0]

    return run_once


def fit_estimator(estimator: Any, data: Inputs) -> tuple[Any, Any]:
    estimator.fit(data.x, data.y)
    return estimator.coef_, estimator.intercept_


def sklearn(data: Inputs) -> Work:
    estimator = import_module("sklearn.linear_model").LinearRegression()
    return partial(fit_estimator, estimator, data)


def compute_gram(x: Array, ones: Array, y: Array) -> Array:
    """AᵀA for A = [x 1 y], without building A. NumPy sends xᵀx to dsyrk."""
    n = x.shape[1]
    gram = np.empty((n + 2, n + 2))
    gram[:n, :n] = x.T @ x
    gram[n, :n] = gram[:n, n] = ones @ x
    gram[-1, :n] = gram[:n, -1] = y @ x
    total = ones @ y
    gram[n:, n:] = [[len(y), total], [total, y @ y]]
    return gram


def numpy_normal(data: Inputs) -> Work:
    """The same method as workers/openblas.cpp, which explains it."""
    x, y, ones = data.x, data.y, np.ones(len(data.y))

    def solve_tall() -> Any:
        gram = compute_gram(x, ones, y)
        return np.linalg.solve(gram[:-1, :-1], gram[:-1, -1])

    def solve_wide() -> Any:
        u, v = np.linalg.solve(x @ x.T, np.column_stack([y, ones])).T
        b = u.sum() / v.sum()
        return (u - b * v) @ x, b

    return solve_tall if x.shape[0] > x.shape[1] else solve_wide
