"""Each column of a table, judged as if it were a model's score."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError, shown, warn
from mlmetrics._core.inputs import (
    Cases,
    Column,
    both_classes,
    check_aligned,
    read_column,
    read_labels,
    read_numbers,
    read_table,
)
from mlmetrics._core.sorting import Ranking

_NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "boolean"}


def feature_auc(X: Any, y_true: ArrayLike, *, pos_label: Any = None) -> pd.DataFrame:
    """Rank features by the AUC that each gets when it is used alone as the score.

    This sees only whether positives tend to have higher or lower values. It misses a
    U shape, and features that matter only together (Guyon and Elisseeff, 2003).

    Parameters
    ----------
    X
        A table with a column for each feature. Columns that are neither numeric nor
        boolean are left out, and named in a warning.
    y_true, pos_label
        As in ``confusion``. Both classes must occur.

    Returns
    -------
    DataFrame
        A row for each feature, strongest first. ``strength`` is the larger of ``auc``
        and 1 - ``auc``: 0.5 to 1, higher is stronger. ``direction`` says whether
        positives have ``"higher"`` or ``"lower"`` values, or ``"neither"``. ``n``
        counts the rows used: those where the feature is not missing. If they lack a
        class, the other three are missing.

    Examples
    --------
    >>> X = {"age": [30, 50, 40, 60], "debt": [9, None, 4, 1]}
    >>> mm.feature_auc(X, [1, 1, 0, 0])
              auc  strength direction  n
    feature
    debt     1.00      1.00    higher  3
    age      0.25      0.75     lower  4
    """
    table = read_table(X.to_frame() if isinstance(X, pd.Series) else X, "X")
    truth = read_column(y_true, "y_true")
    check_aligned(truth, *table.values())
    labels = read_labels(truth)
    positive = labels.equal_to(both_classes(labels, pos_label)[1])

    measured, skipped = {}, []
    for name, column in table.items():
        known = ~np.asarray(pd.isna(column.values))
        values = np.asarray(column.values if known.all() else column.values[known])
        if len(values) and pd.api.types.infer_dtype(values) not in _NUMERIC:
            skipped.append(f"{shown(name)} (holds {shown(_odd_one(values))})")
        else:
            measured[name] = _auc(column, values, known, positive), len(values)
    if skipped:
        cure = "Convert them to numbers, such as 0/1 columns from pandas.get_dummies."
        if not measured:
            raise InputError(f"No column of X is numeric: {', '.join(skipped)}. {cure}")
        warn(f"Left out as not numeric: {', '.join(skipped)}. {cure}")
    return _ranked(measured)


def _odd_one(values: np.ndarray) -> Any:
    """Find the value to blame, since one bad cell turns a file's column into text."""
    first = values[:10_000]
    as_numbers = pd.to_numeric([str(value) for value in first], errors="coerce")
    return first[pd.isna(as_numbers).argmax()]


def _auc(
    column: Column, values: np.ndarray, known: np.ndarray, positive: np.ndarray
) -> float:
    filled = values
    if not known.all():  # fill the gaps, so that a refusal names the right row
        filled = np.zeros(len(known), dtype=values.dtype)
        filled[known] = values
    scored = Cases(positive, read_numbers(replace(column, values=filled)))
    ranking = Ranking(scored if known.all() else scored.take(known))
    has_both = len(ranking.positives) and len(ranking.negatives)
    return ranking.auc() if has_both else np.nan


def _ranked(measured: dict[Any, tuple[float, int]]) -> pd.DataFrame:
    index = pd.Index(list(measured), name="feature", tupleize_cols=False)
    table = pd.DataFrame(list(measured.values()), index, columns=["auc", "n"])
    auc = table["auc"]
    table.insert(1, "strength", np.maximum(auc, 1 - auc))
    directions = {1: "higher", -1: "lower", 0: "neither"}
    table.insert(2, "direction", np.sign(auc - 0.5).map(directions))
    return table.sort_values("strength", ascending=False, kind="stable")
