"""Gradient descent in NumPy."""

from __future__ import annotations

import numpy as np
from gradient import compute_gradient
from least_squares import compute_gram
from serve import Array, Inputs, Work, allocate_aligned


def numpy(data: Inputs) -> Work:
    alpha, iterations = data.parameters
    e = allocate_aligned(len(data.y))

    def run_once() -> tuple[Array, float]:
        w, b = np.zeros(len(data.w)), 0.0
        for _ in range(int(iterations)):
            dw, db, _cost = compute_gradient(data, w, b, e)
            w -= alpha * dw
            b -= alpha * db
        return w, b

    return run_once


def numpy_reduced(data: Inputs) -> Work:
    """First reduces [x 1 y] to an R factor with the same cost function."""
    alpha, iterations = data.parameters
    m, n = data.x.shape
    ones = np.ones(m)

    def run_once() -> Array:
        r_factor = np.linalg.cholesky(compute_gram(data.x, ones, data.y)).T
        a, target = r_factor[:, :-1].copy(), r_factor[:, -1].copy()
        model = np.zeros(n + 1)
        for _ in range(int(iterations)):
            e = a.dot(model) - target
            _cost = e.dot(e) / (2 * m)
            model -= alpha / m * e.dot(a)
        return model

    return run_once
