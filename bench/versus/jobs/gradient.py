"""The gradient in NumPy."""

from __future__ import annotations

from functools import partial
from typing import Any

from cost import compute_cost
from serve import Array, Inputs, Work, allocate_aligned


def compute_gradient(data: Inputs, w: Array, b: float, e: Array) -> tuple[Any, ...]:
    cost = compute_cost(data, w, b, e)
    return e.dot(data.x) / len(e), e.sum() / len(e), cost


def numpy(data: Inputs) -> Work:
    return partial(
        compute_gradient, data, data.w, data.b, allocate_aligned(len(data.y))
    )
