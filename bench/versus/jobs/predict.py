"""Predictions in NumPy."""

from __future__ import annotations

import numpy as np
from serve import Inputs, Work, allocate_aligned


def numpy(data: Inputs) -> Work:
    out = allocate_aligned(len(data.y))
    return lambda: np.add(np.dot(data.x, data.w, out=out), data.b, out=out)
