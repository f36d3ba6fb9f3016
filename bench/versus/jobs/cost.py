"""The cost in NumPy.

A function named after an implementation in cost.cpp sets up, untimed, and
returns what is timed. Preallocate buffers, and make no needless temporary.
"""

from __future__ import annotations

from functools import partial

import numpy as np
from serve import Array, Inputs, Work, allocate_aligned


def compute_cost(data: Inputs, w: Array, b: float, e: Array) -> float:
    """Sets e = x·w + b - y, and returns the cost."""
    np.dot(data.x, w, out=e)
    e += b
    e -= data.y
    return float(e.dot(e)) / (2 * len(e))


def numpy(data: Inputs) -> Work:
    return partial(compute_cost, data, data.w, data.b, allocate_aligned(len(data.y)))
