"""Times a dot product as a Python loop and as np.dot.

Usage: python_dot.py LENGTH SAMPLES

Prints the versions of Python and NumPy, 1 if np.dot is scalar code or else 0,
the loop's answer, its number of samples and their seconds, then np.dot's answer
and the seconds of each of its samples.
"""

from __future__ import annotations

import platform
import sys
import time
import timeit

import numpy as np
from numpy.typing import NDArray


def loop_dot(a: NDArray[np.float64], b: NDArray[np.float64]) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


def numpy_is_scalar() -> bool:
    """Asks the arithmetic, since a BLAS can be swapped after NumPy is built.

    A 1 added to 2**53 is rounded away. One running sum loses every 1 that
    follows it, while lanes keep those in their other sums.
    """
    terms = np.ones(1000)
    terms[0] = 2.0**53
    return bool(np.dot(terms, np.ones(1000)) == terms[0])


def main() -> None:
    length, samples = map(int, sys.argv[1:])
    np.random.seed(1)
    a = np.random.rand(length)
    b = np.random.rand(length)
    print(platform.python_version(), np.__version__, int(numpy_is_scalar()))

    # The loop is too slow to repeat, so each fifth of it is a sample.
    fifths = min(5, length)
    total, seconds = 0.0, []
    for part_a, part_b in zip(np.array_split(a, fifths), np.array_split(b, fifths)):
        start = time.perf_counter()
        total += loop_dot(part_a, part_b)
        seconds.append((time.perf_counter() - start) * length / len(part_a))
    print(total, fifths, *seconds)

    answer = np.dot(a, b)  # also the warm-up
    calls = max(1, 100_000 // length)
    totals = timeit.repeat(lambda: np.dot(a, b), number=calls, repeat=samples)
    print(answer, *(elapsed / calls for elapsed in totals))


if __name__ == "__main__":
    main()
