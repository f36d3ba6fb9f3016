"""Stochastic descent in scikit-learn."""

from __future__ import annotations

import sys
from functools import partial
from importlib import import_module

from cost import compute_cost
from least_squares import fit_estimator
from serve import Inputs, Work, allocate_aligned


def sklearn(data: Inputs) -> Work:
    """Searches as sgd.cpp does: the fewest epochs, at any of the rates."""
    regressor = import_module("sklearn.linear_model").SGDRegressor
    cost_factor, max_epochs, *rates = data.parameters
    e = allocate_aligned(len(data.y))
    target_cost = cost_factor * compute_cost(data, data.w, data.b, e)
    for epochs in range(1, int(max_epochs) + 1):
        for rate in rates:
            estimator = regressor(
                penalty=None, eta0=rate, max_iter=epochs, tol=None, random_state=1
            )
            w, b = fit_estimator(estimator, data)
            if compute_cost(data, w, b, e) <= target_cost:
                return partial(fit_estimator, estimator, data)
    sys.exit("no learning rate reaches the target cost")
