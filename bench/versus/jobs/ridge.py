"""Ridge by leave-one-out in scikit-learn, and by hand in NumPy."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import numpy as np
from serve import Inputs, Work


def sklearn(data: Inputs) -> Work:
    scaler = import_module("sklearn.preprocessing").StandardScaler()
    ridge = import_module("sklearn.linear_model").RidgeCV(alphas=data.parameters)

    def run_once() -> Any:
        ridge.fit(scaler.fit_transform(data.x), data.y)
        w = ridge.coef_ / scaler.scale_
        return w, ridge.intercept_ - w @ scaler.mean_, ridge.alpha_

    return run_once


def numpy_blocks(data: Inputs) -> Work:
    x, y, lambdas = data.x, data.y, np.array(data.parameters)
    m, ones = len(y), np.ones(len(y))

    def run_once() -> Any:
        mean, y_mean = ones @ x / m, y.mean()
        gram = x.T @ x - m * np.outer(mean, mean)
        sigma = np.sqrt(np.diag(gram) / m)
        eigenvalues, eigenvectors = np.linalg.eigh(gram / np.outer(sigma, sigma))
        eigenvectors /= sigma[:, None]
        shrinkage = 1 / (eigenvalues[:, None] + lambdas)
        fits = shrinkage * ((y - y_mean) @ x @ eigenvectors)[:, None]
        squares = np.zeros(len(lambdas))
        for i in range(0, m, 512):
            u = (x[i : i + 512] - mean) @ eigenvectors
            loo_errors = u @ fits - (y[i : i + 512, None] - y_mean)
            loo_errors /= 1 - 1 / m - (u * u) @ shrinkage
            squares += np.einsum("ij,ij->j", loo_errors, loo_errors)
        w = eigenvectors @ fits[:, squares.argmin()]
        return w, y_mean - w @ mean, lambdas[squares.argmin()]

    return run_once
