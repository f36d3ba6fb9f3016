"""Prints numpy_answers.json: each reference table's fit by NumPy, its errors by
statsmodels, and its ridge model by scikit-learn.

Usage: python3 numpy_answers.py TABLE_DIRECTORY
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import RidgeCV
from statsmodels.regression.linear_model import OLS

# File, separator, target and category columns.
TABLES: list[tuple[str, str, str, list[str]]] = [
    ("Advertising.csv", ",", "Sales", []),
    ("AmesHousing.txt", "\t", "SalePrice", []),
    ("Auto.csv", ",", "mpg", []),
    ("Auto.csv", ",", "mpg", ["origin"]),
    ("california_housing.csv", ",", "median_house_value", []),
    ("houses.txt", ",", "column 5", []),
    ("insurance.csv", ",", "charges", []),
    ("insurance.csv", ",", "charges", ["sex", "smoker", "region"]),
    ("mtcars.csv", ",", "mpg", []),
    ("winequality-red.csv", ";", "quality", []),
]
IDENTIFIERS = ("", "Order", "PID")
PENALTY = 10.0

Array = NDArray[np.float64]


def encode_column(
    name: str, cells: list[str], is_category: bool
) -> dict[str, list[float]]:
    if is_category:
        return {
            f"{name}={label}": [float(cell == label) for cell in cells]
            for label in sorted(set(cells))[1:]
        }
    try:
        return {name: [np.nan if c in ("", "?", "NA") else float(c) for c in cells]}
    except ValueError:
        return {}


def compute_errors(names: list[str], x: Array, y: Array) -> dict[str, object]:
    # On z-scores, where statsmodels keeps its digits.
    means, deviations = x.mean(axis=0), x.std(axis=0)
    z = (x - means) / deviations
    result = OLS(y, np.column_stack([np.ones(len(y)), z])).fit()
    # statsmodels gives a number even where the data do not determine a weight.
    rank = np.linalg.matrix_rank(z)
    determined = [
        np.linalg.matrix_rank(np.delete(z, j, axis=1)) < rank for j in range(len(names))
    ]

    def map_names(errors: Array) -> dict[str, float | None]:
        rows = zip(names, errors[1:] / deviations, determined, strict=True)
        return {name: error if known else None for name, error, known in rows}

    origin = np.append(1, -means / deviations)
    return {
        "standard_errors": map_names(result.bse),
        "robust_standard_errors": map_names(result.HC3_se),
        "intercept_standard_error": np.sqrt(origin @ result.cov_params() @ origin),
        "cv_rmse": np.sqrt(np.mean(result.get_influence().resid_press ** 2)),
    }


def fit_ridge(names: list[str], x: Array, y: Array) -> dict[str, object]:
    means, deviations = x.mean(axis=0), x.std(axis=0)
    model = RidgeCV(alphas=[PENALTY]).fit((x - means) / deviations, y)
    w = model.coef_ / deviations
    return {
        "lambda": PENALTY,
        "intercept": model.intercept_ - means @ w,
        "weights": dict(zip(names, w, strict=True)),
        "cv_rmse": np.sqrt(-model.best_score_),
    }


def fit_table(
    path: Path, separator: str, target: str, categories: list[str]
) -> dict[str, object]:
    rows = list(csv.reader(path.read_text().splitlines(), delimiter=separator))
    if target not in rows[0]:
        rows.insert(0, [f"column {j + 1}" for j in range(len(rows[0]))])
    columns: dict[str, list[float]] = {}
    for name, *cells in zip(*filter(None, rows), strict=True):
        if name not in IDENTIFIERS:
            columns |= encode_column(name, cells, name in categories)

    data = np.array([columns.pop(target), *columns.values()]).T
    data = data[~np.isnan(data).any(axis=1)]
    means = data.mean(axis=0)
    y, x = (data - means)[:, 0], (data - means)[:, 1:]
    w = np.linalg.lstsq(x, y, rcond=None)[0]
    return {
        "file": path.name,
        "target": target,
        "categories": categories,
        "rows_used": len(y),
        "rmse": np.sqrt(np.mean((x @ w - y) ** 2)),
        "intercept": means[0] - means[1:] @ w,
        "weights": dict(zip(columns, w, strict=True)),
        **compute_errors(list(columns), data[:, 1:], data[:, 0]),
        "ridge": fit_ridge(list(columns), data[:, 1:], data[:, 0]),
    }


if __name__ == "__main__":
    directory = Path(sys.argv[1])
    fits = [fit_table(directory / t[0], t[1], t[2], t[3]) for t in TABLES]
    print(json.dumps(fits, indent=1))
