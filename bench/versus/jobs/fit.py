"""What `./learn fit FILE --json` does: `python fit.py pandas|polars FILE`.

The packages are loaded by name, so that each run imports only what it uses.
"""

from __future__ import annotations

import json
import sys
from importlib import import_module
from typing import Any

import numpy as np


def print_result(names: Any, y: Any, w: Any, b: float, mean_square: float) -> None:
    result = {
        "rows_used": len(y),
        "intercept": float(b),
        "weights": dict(zip(names, w.tolist())),
        "rmse": abs(float(mean_square)) ** 0.5,
        "r2": 1 - float(mean_square / y.var(ddof=0)),
    }
    print(json.dumps(result))


def fit_with_pandas(path: str) -> None:
    x = import_module("pandas").read_csv(path)
    y = x.pop(x.columns[-1])
    model = import_module("sklearn.linear_model").LinearRegression().fit(x, y)
    mean_square = ((model.predict(x) - y) ** 2).mean()
    print_result(x.columns, y, model.coef_, model.intercept_, mean_square)


def fit_with_polars(path: str) -> None:
    table = import_module("polars").read_csv(path)
    a = table.to_numpy()
    means = np.ones(len(a)) @ a / len(a)
    covariance = a.T @ a / len(a) - np.outer(means, means)
    w = np.linalg.solve(covariance[:-1, :-1], covariance[:-1, -1])
    mean_square = covariance[-1, -1] - w @ covariance[:-1, -1]
    print_result(table.columns, a[:, -1], w, means[-1] - w @ means[:-1], mean_square)


if __name__ == "__main__":
    {"pandas": fit_with_pandas, "polars": fit_with_polars}[sys.argv[1]](sys.argv[2])
