"""Z-scores in NumPy and scikit-learn."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import numpy as np
from serve import Inputs, Work


def numpy(data: Inputs) -> Work:
    def run_once() -> Any:
        scaled = data.x - data.x.mean(axis=0)
        scaled /= np.sqrt(np.einsum("ij,ij->j", scaled, scaled) / len(scaled))
        return scaled

    return run_once


def sklearn(data: Inputs) -> Work:
    scaler = import_module("sklearn.preprocessing").StandardScaler
    return lambda: scaler().fit_transform(data.x)
