"""The worker's side of the suite, as in serve.cpp and channel.hpp."""

from __future__ import annotations

import itertools
import os
import platform
import resource
import socket
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module, metadata, util
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass
class Inputs:
    x: Array
    y: Array
    w: Array
    b: float
    parameters: list[float]


# What is timed. It returns the answer: an array, a number, or a tuple of them.
Work = Callable[[], Any]

NO_SUCH_KERNEL = 3


def allocate_aligned(count: int, offset: int = 0) -> Array:
    """Starts `offset` doubles into a cache line. NumPy asks for huge pages."""
    block = np.empty(count + 8 + offset)
    first = -block.ctypes.data % 64 // 8 + offset
    return block[first : first + count]


def read_inputs(arguments: list[str]) -> Inputs:
    """Takes a Task's arguments, from its rows on."""
    m, n, offset = map(int, arguments[:3])
    x, y, model = (
        allocate_aligned(m * n, offset),
        allocate_aligned(m, offset),
        allocate_aligned(n + 1),
    )
    descriptor = int(arguments[5])
    os.lseek(descriptor, 0, os.SEEK_SET)
    with open(descriptor, "rb") as file:
        for part in (x, y, model):
            file.readinto(part.data)
    parameters = [float(word) for word in arguments[6:]]
    return Inputs(x.reshape(m, n), y, model[:n], float(model[n]), parameters)


def get_peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def start_stopwatch() -> Callable[[], tuple[float, float]]:
    """Returns a function that gives the elapsed and CPU seconds since now."""
    used, start = time.process_time(), time.perf_counter()
    return lambda: (time.perf_counter() - start, time.process_time() - used)


def send_message(suite: socket.socket, message: Any) -> None:
    parts = message if isinstance(message, tuple) else (message,)
    flat = [np.ravel(part) for part in parts]
    length = float(sum(part.size for part in flat))
    suite.sendall(np.concatenate([[length], *flat]).data)


def serve_requests() -> None:
    descriptor, job, implementation, *rest = sys.argv[1:]
    module = import_module(job) if util.find_spec(job) else None
    if not hasattr(module, implementation):
        print(f"bench/versus/jobs/{job}.py has no function {implementation}")
        sys.exit(NO_SUCH_KERNEL)
    work = getattr(module, implementation)(read_inputs(rest))
    with socket.socket(fileno=int(descriptor)) as suite:
        bytes_before = get_peak_bytes()
        read = start_stopwatch()
        answer = work()
        first_call = (*read(), get_peak_bytes() - bytes_before)
        send_message(suite, answer)
        send_message(suite, first_call)
        del answer

        while request := suite.recv(16, socket.MSG_WAITALL):
            calls = itertools.repeat(None, int(np.frombuffer(request)[1]))
            read = start_stopwatch()
            for _ in calls:
                work()
            send_message(suite, read())


def describe_package(package: str) -> str:
    try:
        text = metadata.version(package)
    except metadata.PackageNotFoundError:
        sys.exit(f"{sys.executable} has no {package}")
    if package == "numpy":
        text += f", Python {platform.python_version()}"
        if util.find_spec("threadpoolctl"):
            for pool in import_module("threadpoolctl").threadpool_info():
                text += f", {pool['internal_api']} {pool['version']}"
                text += f", kernel {pool.get('architecture', 'unknown')}"
    return text


if __name__ == "__main__":
    if sys.argv[1] == "--describe":
        print(describe_package(sys.argv[2]))
    else:
        serve_requests()
