"""True labels and a table with a column for each class, read together."""

from typing import Any

import numpy as np
import pandas as pd

from mlmetrics._core.errors import InputError, listing
from mlmetrics._core.inputs.arrays import column_names
from mlmetrics._core.inputs.cases import Cases
from mlmetrics._core.inputs.classes import places, read_names
from mlmetrics._core.inputs.columns import Column, read_column
from mlmetrics._core.inputs.labels import (
    MOST_CLASSES,
    Labels,
    check_lookalikes,
    one_column_cure,
    read_labels,
)
from mlmetrics._core.inputs.numbers import (
    check_probabilities,
    read_numbers,
    read_weights_for,
)
from mlmetrics._core.inputs.tables import count_columns, read_table


def read_many_scored(
    y_true: Any,
    y_prob: Any,
    classes: Any,
    sample_weight: Any = None,
    *,
    name: str = "y_prob",
    probabilities: bool = True,
) -> Cases:
    """Read true labels, and match a column of the table to each class by name."""
    truth = read_column(y_true, "y_true")
    if count_columns(y_prob) == 1:
        _refuse_one_column(read_labels(truth), read_column(y_prob, name))
    table = read_table(y_prob, name, most=MOST_CLASSES)
    weight = read_weights_for([truth, *table.values()], sample_weight)
    labels, names = read_labels(truth), _name_columns(y_prob, name, len(table), classes)
    source = f"the columns of {name}" if classes is None else "classes"
    check_lookalikes({"y_true": labels.classes, source: names})
    labels.refuse_ignored(names)
    if unmatched := [label for label in labels.classes if label not in names]:
        raise InputError(
            f"y_true has {listing(unmatched)}, but {source} are {listing(names)}. Give "
            "every class a column, and name the columns with classes=model.classes_."
        )
    columns = [read_numbers(column) for column in table.values()]
    if probabilities:
        for numbers, column in zip(columns, table.values(), strict=True):
            check_probabilities(numbers, column, columns)
        _check_rows_add_up(columns, name, truth)
    answer = np.array(columns).T  # so that each column is in one piece
    cases = Cases(places(labels, names), answer, None, names, name, "table", False)
    return cases.weighted(weight)


def _refuse_one_column(truth: Labels, column: Column) -> None:
    truth.refuse_ignored([])
    if len(truth.classes) > 2:
        cure = one_column_cure(column.name, truth.classes)
    else:
        cure = (
            f"{column.name} must be a table with a column for each class, but it is "
            "one column. Pass all the columns of predict_proba. For two classes, "
            "metrics such as roc_auc and log_loss take one column, without classes=."
        )
    raise InputError(f"y_true has {listing(truth.classes)}. {cure}")


def _name_columns(y_prob: Any, name: str, width: int, classes: Any) -> list[Any]:
    headings = column_names(y_prob)
    if classes is None:
        if headings is None:
            raise InputError(
                f"The columns of {name} have no names, and their order is never "
                "guessed. Pass classes=model.classes_, or a frame with a column named "
                "after each class."
            )
        return headings
    names = read_names(classes, "classes")
    if len(names) != width:
        raise InputError(
            f"classes has {len(names)} names ({listing(names)}) but {name} has "
            f"{width} columns. Name each column once, in order."
        )
    # pd.DataFrame(array) numbers its columns, and those numbers are not names.
    is_range = isinstance(getattr(y_prob, "columns", None), pd.RangeIndex)
    if headings is None or (is_range and headings == list(range(width))):
        return names
    by_text = {str(label): label for label in names}
    if {str(heading) for heading in headings} == set(by_text):
        return [by_text[str(heading)] for heading in headings]
    if any(by_text.get(str(h), n) != n for h, n in zip(headings, names, strict=True)):
        raise InputError(
            f"The columns of {name}, {listing(headings)}, contradict classes, "
            f"{listing(names)}. Rename the columns, and leave classes out."
        )
    return names


def _check_rows_add_up(columns: list[np.ndarray], name: str, truth: Column) -> None:
    totals = np.zeros(len(truth))
    for column in columns:
        totals += column
    # Room for every column to have been rounded to two decimals.
    wrong = abs(totals - 1) > min(0.0051 * len(columns), 0.1)
    if wrong.any():
        first = int(wrong.argmax())
        raise InputError(
            f"Each row of {name} must add up to 1, but the one at {truth.row(first)} "
            f"adds up to {totals[first]:.4g}. Pass all the columns of predict_proba, "
            "and no others. If these are logits, apply softmax to each row."
        )
