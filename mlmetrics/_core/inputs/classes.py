"""True and predicted labels of any number of classes, read together."""

from collections.abc import Set
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from mlmetrics._core.errors import InputError, listing, shown, warn
from mlmetrics._core.inputs.arguments import read_choice
from mlmetrics._core.inputs.arrays import plain
from mlmetrics._core.inputs.cases import Cases
from mlmetrics._core.inputs.columns import COUNT_AS_WRONG, Column, read_column
from mlmetrics._core.inputs.labels import (
    IF_REGRESSION,
    MOST_CLASSES,
    Labels,
    check_lookalikes,
    fractions,
    read_labels,
    spellings,
)
from mlmetrics._core.inputs.numbers import read_weights_for
from mlmetrics._core.inputs.tables import refuse_repeats


def read_many_predicted(
    y_true: Any,
    y_pred: Any,
    classes: Any,
    sample_weight: Any = None,
    unknown: Any = "refuse",
    *,
    name: str = "y_pred",
) -> Cases:
    """Read true and predicted labels, and put their classes in display order."""
    allow_invalid = read_choice(unknown, "unknown", ("refuse", "wrong")) == "wrong"
    columns = [read_column(y_true, "y_true"), read_column(y_pred, name)]
    weight = read_weights_for(columns, sample_weight)
    truth = read_labels(columns[0])
    prediction = _read_answers(columns[1]) if allow_invalid else read_labels(columns[1])
    if weight is not None and not weight.all():
        kept = weight > 0
        truth, prediction = _keep(truth, kept), _keep(prediction, kept)
        weight = weight[kept]

    trusted = [truth] if allow_invalid else [truth, prediction]
    if classes is None:
        source, declared = "the categories", ordered_categories(columns[: len(trusted)])
    else:
        source, declared = "classes", read_names(classes, "classes")
    sources = {labels.name: labels.classes for labels in trusted}
    check_lookalikes(sources | ({source: declared} if declared else {}))
    truth.refuse_ignored([] if classes is None else declared)
    found = dict.fromkeys(label for labels in trusted for label in labels.classes)
    undeclared = [label for label in found if label not in declared]
    if classes is not None and undeclared:
        cure = "" if set(undeclared) & set(truth.classes) else f" {COUNT_AS_WRONG}"
        raise InputError(
            f"classes lacks {listing(undeclared)}, which the data has. List every "
            f"class.{cure}"
        )
    names = declared + in_sorted_order(undeclared)
    if not allow_invalid:
        _refuse_scores(truth, prediction, undeclared)
    if len(names) > MOST_CLASSES:
        raise InputError(
            f"y_true and {name} have {len(names):,} classes between them, and the "
            f"limit is {MOST_CLASSES:,}. Scores or ids may have been passed as labels."
        )
    if allow_invalid:
        _doubt_invalid(prediction, names)
    else:
        _doubt_strays(truth, prediction, undeclared)
    actual, answer = places(truth, names), places(prediction, names)
    return Cases(actual, answer, weight, names, name, "labels", False, allow_invalid)


def _read_answers(column: Column) -> Labels:
    """Read predictions that may be anything at all. A missing one becomes None."""
    answers = pd.Series(column.values, dtype=object, copy=False)
    try:
        codes, distinct = pd.factorize(answers)
    except TypeError:  # such as a list, where a parser found several labels
        codes, distinct = pd.factorize(answers.where(answers.map(is_hashable), None))
    labels = [None, *map(plain, distinct)]
    return Labels(column.name, codes + 1, labels)


def _doubt_invalid(prediction: Labels, classes: list[Any]) -> None:
    known = set(classes)
    invalid = [p for p in prediction.classes if p is not None and p not in known]
    if len(fractions(invalid)) > len(classes):
        raise InputError(
            f"{prediction.name} has {listing(invalid, 4)}, which look like scores. "
            'unknown="wrong" is for predicted labels: leave it out, or pass those.'
        )
    spelt_like_a_class = set().union(*map(spellings, classes))
    if near := [label for label in invalid if spellings(label) & spelt_like_a_class]:
        warn(
            f"{prediction.name} has {listing(near)}, counted as wrong, but they differ "
            f"from the classes ({listing(classes)}) only in type, case or spaces. If "
            "they are meant as those classes, write them in the same way."
        )
    elif known.isdisjoint(prediction.classes):
        warn(
            f"No value of {prediction.name} ({listing(invalid, 4)}) is one of the "
            f"classes ({listing(classes)}), so all count as wrong. Pass predicted "
            "labels, written as the true ones are."
        )


def _keep(labels: Labels, rows: np.ndarray) -> Labels:
    codes, kept = pd.factorize(labels.codes[rows])
    return replace(labels, codes=codes, classes=[labels.classes[i] for i in kept])


def places(labels: Labels, classes: list[Any]) -> np.ndarray:
    place = {label: i for i, label in enumerate(classes)}
    found = [place.get(label, len(classes)) for label in labels.classes]
    return np.array(found, np.int32)[labels.codes]


def read_names(names: Any, name: str) -> list[Any]:
    names = plain(names)
    if isinstance(names, Set):
        raise InputError(f"{name} is a set, which has no order. Pass a list.")
    if isinstance(names, str) or not hasattr(names, "__len__") or not len(names):
        raise InputError(f"{name} is {shown(names)}. Pass a list of the classes.")
    labels = read_labels(read_column(list(names), name))
    refuse_repeats([labels.classes[code] for code in labels.codes], name)
    return labels.classes


def ordered_categories(columns: list[Column]) -> list[Any]:
    categories = [
        plain(category)
        for column in columns
        if isinstance(column.values, pd.Categorical) and column.values.ordered
        for category in column.values.categories
    ]
    return list(dict.fromkeys(categories))


def in_sorted_order(labels: list[Any]) -> list[Any]:
    try:
        return sorted(labels)
    except TypeError:  # numbers beside text
        return sorted(labels, key=str)


def _refuse_scores(truth: Labels, prediction: Labels, undeclared: list[Any]) -> None:
    for own, other in (truth, prediction), (prediction, truth):
        strays = (set(own.classes) - set(other.classes)) & set(undeclared)
        if scores := sorted(fractions(strays)):
            if_truth = f" Note that the true labels come first. {IF_REGRESSION}"
            raise InputError(
                f"{own.name} has {listing(scores, 4)}, which look like scores. Pass "
                "each case's class, as model.predict gives it. If these are classes, "
                "list them all in classes." + if_truth * (own is truth)
            )


def _doubt_strays(truth: Labels, prediction: Labels, undeclared: list[Any]) -> None:
    kinds = [{isinstance(c, Real) for c in s.classes} for s in (truth, prediction)]
    if kinds[0].isdisjoint(kinds[1]):
        warn(
            f"y_true has {listing(truth.classes, 4)} and {prediction.name} has "
            f"{listing(prediction.classes, 4)}, so no prediction can be right. If the "
            "numbers are positions, as from argmax, look them up in model.classes_."
        )
    elif never_true := [label for label in undeclared if label not in truth.classes]:
        warn(
            f"{prediction.name} has {listing(never_true)}, which no case really is. "
            "Each is taken as a class, which lowers a macro average. If they are "
            f"classes, list them all in classes. {COUNT_AS_WRONG}"
        )
