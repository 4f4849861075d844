import math

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx
from sklearn import metrics

import mlmetrics as mm

TRUE = [["a", "b"], ["b"], [], ["c", "a"]]
PREDICTED = [["a"], ["b", "c"], [], ["a", "c"]]
FRAME = pd.DataFrame({"a": [1, 0, 0, 1], "b": [1, 1, 0, 0], "c": [0, 0, 0, 1]})
PREDICTED_FRAME = pd.DataFrame(
    {"c": [0, 1, 0, 1], "a": [1, 0, 0, 1], "b": [0, 1, 0, 0]}
)


@pytest.mark.filterwarnings("ignore::mlmetrics.MetricWarning")
@pytest.mark.parametrize("seed", range(6))
def test_every_result_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, predicted = rng.random((2, 40, 4)) < 0.4
    y[~y.any(axis=1), 0] = True
    weight = rng.choice([0, 0.5, 3], 40) if seed % 2 else None
    result = mm.multilabel_confusion(y, predicted, sample_weight=weight)

    def oracle(function, **options):
        return function(y, predicted, sample_weight=weight, **options)

    assert result.exact_match == approx(oracle(metrics.accuracy_score))
    assert result.hamming_loss == approx(oracle(metrics.hamming_loss))
    assert result.average("accuracy") == approx(1 - result.hamming_loss)
    for j, cells in enumerate(oracle(metrics.multilabel_confusion_matrix)):
        assert result.one_vs_rest(j).to_frame().to_numpy() == approx(cells)
    table = result.per_class()[["precision", "recall", "f1", "support"]]
    expected = oracle(metrics.precision_recall_fscore_support)
    assert approx(np.array(expected)) == table.to_numpy().T
    for rate in "precision", "recall", "f1":
        for how in "macro", "micro", "weighted", "samples":
            score = getattr(metrics, f"{rate}_score")
            expected = oracle(score, average=how, zero_division=0)
            assert result.average(rate, how) == approx(expected)


@pytest.mark.parametrize(
    "make",
    [
        list,
        lambda rows: [set(row) for row in rows],
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: [np.array(row) for row in rows],
        pd.Series,
        lambda rows: pd.DataFrame({"tags": rows}),
        lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(pa.list_(pa.string()))),
        pl.Series,
        pa.array,
    ],
)
def test_collections_and_frames_agree(make):
    expected = mm.multilabel_confusion(FRAME, PREDICTED_FRAME)
    assert (expected.exact_match, expected.hamming_loss) == (0.5, approx(2 / 12))
    for pair in [
        (make(TRUE), make(PREDICTED)),
        (FRAME, make(PREDICTED)),
        (make(TRUE), PREDICTED_FRAME[["a", "b", "c"]] == 1),
    ]:
        assert repr(mm.multilabel_confusion(*pair)) == repr(expected)


def test_lists_of_numbers_are_a_table_only_if_they_hold_0s_and_1s():
    table = mm.multilabel_confusion([[0, 1], [1, 1]], [[0, 1], [1, 0]])
    assert table.per_class()["support"].to_dict() == {0: 1, 1: 2}
    numbered = mm.multilabel_confusion([[0, 7], [7, 3]], [[7], [3, 7]])
    assert numbered.per_class()["support"].to_dict() == {0: 1, 3: 1, 7: 2}
    assert mm.multilabel_confusion([{0, 1}, {0, 1}], [{1}, {0}]).hamming_loss == 0.5


def test_weight_0_deletes_a_row_with_its_labels_and_weight_2_repeats_it():
    weighted = mm.multilabel_confusion(TRUE, PREDICTED, sample_weight=[2, 0, 1, 0])
    rows = [0, 0, 2]
    repeated = mm.multilabel_confusion(
        *([y[i] for i in rows] for y in (TRUE, PREDICTED))
    )
    assert weighted.hamming_loss == approx(repeated.hamming_loss)
    assert weighted.per_class().astype(float).equals(repeated.per_class().astype(float))


def test_an_undefined_rate_never_rewards_predicting_nothing():
    result = mm.multilabel_confusion(TRUE, PREDICTED)
    with pytest.warns(mm.MetricWarning, match="leaves out 1 of 4 cases"):
        assert result.average("f1", "samples") == approx((2 / 3 + 2 / 3 + 1) / 3)
    with pytest.warns(mm.MetricWarning, match="precision is 0/0 for 'b'.*counts as 0"):
        assert (
            mm.multilabel_confusion([{"a", "b"}], [{"a"}]).average("precision") == 0.5
        )
    with pytest.warns(mm.MetricWarning, match="leaves out|undefined"):
        assert math.isnan(mm.multilabel_confusion(FRAME * 0, FRAME * 0).average("f1"))


@pytest.mark.parametrize(
    ("y_true", "y_pred", "message"),
    [
        (FRAME, FRAME.to_numpy(), "y_pred is a table whose columns have no names"),
        ([[0, 1], [1]], [[0, 1], [0, 1]], "pass a set for each row"),
        (FRAME, FRAME[["a", "b"]], "y_true has 'c', but y_pred has no such column"),
        (FRAME, [["z"]] * 4, "y_pred has 'z', but y_true has no such column"),
        (FRAME, FRAME * 0.9, r"y_pred\['a'\] must hold only 0s and 1s.*threshold"),
        ([[0, 1]], [[0.2, 0.9]], "only 0s and 1s.*threshold"),
        (FRAME, FRAME.iloc[::-1], "different indexes"),
        (FRAME, FRAME.where(FRAME > 0), "missing"),
        (np.eye(3), np.eye(3)[:, :2], "3 columns but y_pred has 2"),
        (TRUE, PREDICTED[:3], "4 rows but y_pred has 3"),
        (TRUE, ["a,b", "b", "", "c"], r"'a,b' at position 0.*split"),
        (TRUE, [["a"], None, [], []], "y_pred is missing.*position 1"),
        (TRUE, [["a", "b"], [], [], [""]], "blank label at position 3"),
        (TRUE, [["A"], [], [], []], "case or spaces"),
        ([[0], [1]], [[1], [1]], "neither a table nor sets"),
        ([[0, 1, 1], [1, 0]], [[0, 1, 1], [1, 0, 0]], "neither a table nor sets"),
        ([["PER", "O", "O"]], [["O", "O", "PER"]], "repeats.*sequences.*concatenate"),
        ([[3, 0, 0], [0, 4, 0]], [[0, 0, 3], [0, 4, 0]], "repeats.*sequences"),
        (np.array([[3, 0, 0]]), np.array([[0, 0, 3]]), "only 0s and 1s.*sequences"),
        (TRUE, [["a"], ["b", "b"], [], []], "y_pred.*position 1.*repeats.*a set"),
        ([[3, -100], [4, 5]], [[3, 4], [4, 5]], "-100, PyTorch's mark"),
        (np.array([["PER", "O"]]), np.array([["O", "PER"]]), "of text.*sequences"),
        ([[0, 1]], [[2.5, 2.5]], "look like scores.*threshold"),
        ([[], []], [[], []], "0 labels"),
        ([], [], "no rows"),
        (np.ones((2, 1001)), np.ones((2, 1001)), "limit is 1,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(y_true, y_pred, message):
    with pytest.raises(mm.InputError, match=message):
        mm.multilabel_confusion(y_true, y_pred)


def test_the_most_labels_can_be_averaged_and_shown():
    result = mm.multilabel_confusion(np.eye(1000), np.eye(1000))
    assert result.average("f1") == 1
    assert "999" in result._repr_html_()
