"""The dot product in Python."""

from __future__ import annotations

from functools import partial

from python_dot import loop_dot
from serve import Inputs, Work


def python_loop(data: Inputs) -> Work:
    return partial(loop_dot, data.x.ravel(), data.y)


def numpy(data: Inputs) -> Work:
    return partial(data.x.ravel().dot, data.y)
