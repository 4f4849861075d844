"""A refusal names the real cause, and its cure works."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pytest

import mlmetrics as mm
from tests.package.core.test_input_rules import COMPUTING, DRAWING, SCORE, Y, each

CLASS = np.array([0, 1, 2, 2, 1, 0])
ONE_HOT = np.eye(3, dtype=int)[CLASS]
TABLE = 0.1 + 0.7 * ONE_HOT
TWO_CLASSES_ONLY = [
    mm.sweep,
    mm.best_threshold,
    mm.reliability,
    mm.plots.roc,
    mm.explore.threshold,
]


def refusal(function, *arguments, **options):
    with pytest.raises(mm.InputError) as caught:
        function(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "y_true",
    [
        ONE_HOT,
        ONE_HOT.tolist(),
        pd.get_dummies(CLASS),
        pd.Series(ONE_HOT.tolist()),
        pl.DataFrame(ONE_HOT),
        pl.Series(ONE_HOT.tolist()),
    ],
)
def test_one_hot_truth_is_told_how_to_get_labels(y_true):
    for message in [
        refusal(mm.multiclass_confusion, y_true, CLASS),
        refusal(mm.multiclass_auc, y_true, TABLE, classes=[0, 1, 2]),
        refusal(mm.roc_auc, y_true, SCORE),
    ]:
        assert "several labels" not in message
        (cure,) = re.findall(r"one-hot. Pass its labels: (.*axis=1\))", message)
        assert list(eval(cure, {"np": np, "y_true": y_true})) == list(CLASS)


def test_a_row_with_two_1s_is_not_one_hot():
    message = refusal(mm.multiclass_confusion, [[1, 1], [0, 1]], [0, 1])
    assert "multilabel_confusion" in message
    assert "one-hot" not in message


@pytest.mark.parametrize("width", [2, 3])
def test_only_a_table_of_scores_is_taken_for_probabilities(width):
    table = np.ones((6, width))
    for message in [
        refusal(mm.roc_auc, Y, SCORE, sample_weight=table),
        refusal(mm.sweep, Y, SCORE, thresholds=table),
        refusal(mm.cheapest_threshold, Y, SCORE, fp_cost=table, fn_cost=1),
    ]:
        assert message.endswith("that you meant, with one value for each case.")


@pytest.mark.parametrize("rows", [30, 1_000, 1_001])
@each([mm.confusion, mm.multiclass_confusion, mm.roc_auc, mm.multiclass_auc])
def test_a_truth_of_quantities_is_called_regression(function, rows):
    truth = np.linspace(0.3, 7.7, rows)
    assert "this is regression" in refusal(function, truth, truth + 0.001)


@pytest.mark.parametrize("scores", [TABLE, TABLE[:, 2]], ids=["table", "column"])
@each(TWO_CLASSES_ONLY)
def test_many_classes_are_told_to_take_one_against_the_rest(function, scores):
    message = refusal(function, CLASS, scores)
    assert "one class against the rest, pass y_true == label" in message
    assert "multiclass_auc" not in message


@each(COMPUTING + DRAWING)
@pytest.mark.parametrize("y_true", [[1, 0, 1, 0, -100, -100], [1, -100] * 3])
def test_the_mark_for_ignore_is_not_a_negative(function, y_true):
    with pytest.raises(mm.InputError, match="-100"):
        function(y_true, SCORE, pos_label=1)


@pytest.mark.parametrize("kind", [int, float, str])
def test_the_mark_for_ignore_is_a_class_only_if_declared(kind):
    y = np.array([0, 1, 2, 1, -100, -100]).astype(kind)
    classes, table = np.unique(y), pd.get_dummies(y, dtype=float) * 0.6 + 0.1
    for message in [
        refusal(mm.multiclass_confusion, y, y),
        refusal(mm.multiclass_confusion, y, y, unknown="wrong"),
        refusal(mm.multiclass_auc, y, TABLE, classes=y[:3]),
        refusal(mm.confusion, y[3:], y[3:], pos_label=y[3]),
        refusal(mm.feature_auc, {"x": SCORE}, y),
    ]:
        assert "PyTorch's mark" in message
    assert len(mm.multiclass_confusion(y, y, classes=classes).per_class()) == 4
    assert mm.multiclass_auc(y, table) == 1
    assert mm.confusion(y[3:], y[3:], pos_label=y[4]).tp == 2
    masked = mm.multiclass_confusion(y, y, sample_weight=y != y[4])
    assert len(masked.per_class()) == 3
