import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import mlmetrics as mm

ORDER = ["low", "mid", "high"]
TRUTH = ["low", "low", "low", "mid", "mid", "high"]
GUESS = ["low", "low", "mid", "mid", "high", "high"]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("names", [[3, -1, 7, 100], ["d", "a", "c", "b"]])
def test_agrees_with_scikit_learn(names, weighted):
    rng = np.random.default_rng(0)
    y = rng.choice(names, 500, p=[0.6, 0.25, 0.1, 0.05])
    guess = np.where(rng.random(500) < 0.6, y, rng.choice(names, 500))
    weight = {"sample_weight": rng.exponential(size=500) if weighted else None}
    result = mm.multiclass_confusion(y, guess, **weight)

    for normalize in None, "true", "pred", "all":
        theirs = metrics.confusion_matrix(y, guess, normalize=normalize, **weight)
        np.testing.assert_allclose(result.to_frame(normalize), theirs)
    for name, oracle in [
        ("accuracy", metrics.accuracy_score),
        ("balanced_accuracy", metrics.balanced_accuracy_score),
        ("kappa", metrics.cohen_kappa_score),
        ("mcc", metrics.matthews_corrcoef),
    ]:
        assert type(getattr(result, name)) is float
        assert getattr(result, name) == pytest.approx(oracle(y, guess, **weight))
    rates, oracle = (
        ["precision", "recall", "f1"],
        metrics.precision_recall_fscore_support,
    )
    np.testing.assert_allclose(
        result.per_class()[[*rates, "support"]].T,
        oracle(y, guess, average=None, **weight),
    )
    for how in "macro", "micro", "weighted":
        theirs = oracle(y, guess, average=how, **weight)[:3]
        assert [result.average(rate, how) for rate in rates] == pytest.approx(theirs)


@pytest.mark.filterwarnings("ignore:.*which no case really is")
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=30))
def test_weights_repeat_rows_and_each_class_is_a_binary_problem(rows):
    y, guess, weight = np.array([*rows, (0, 1, 1)]).T
    result = mm.multiclass_confusion(y, guess, sample_weight=weight)
    assert result == mm.multiclass_confusion(y.repeat(weight), guess.repeat(weight))
    assert result.average("f1", "micro") == pytest.approx(result.accuracy)
    for label in result.per_class().index:
        binary = mm.confusion(y == label, guess == label, sample_weight=weight)
        assert result.one_vs_rest(label) == binary


def test_order_comes_from_classes_then_ordered_categories_then_sorting():
    def order(y, **options):
        return mm.multiclass_confusion(y, GUESS, **options).to_frame().index.tolist()

    ordered = pd.Series(pd.Categorical(TRUTH, ORDER, ordered=True))
    assert order(TRUTH) == order(pd.Categorical(TRUTH, ORDER)) == sorted(ORDER)
    assert order(ordered) == order(TRUTH, classes=np.array(ORDER)) == ORDER
    assert order(ordered, classes=ORDER[::-1]) == ORDER[::-1]
    table = mm.multiclass_confusion(TRUTH, GUESS, classes=ORDER).to_frame()
    assert table.to_numpy().tolist() == [[2, 1, 0], [0, 1, 1], [0, 0, 1]]


@pytest.mark.parametrize(
    "column",
    [
        np.array(TRUTH)[:, None],
        pd.Series(TRUTH, dtype="category"),
        pd.Series(TRUTH, dtype="string[pyarrow]"),
        pl.Series(TRUTH),
    ],
)
def test_containers_agree(column):
    expected = mm.multiclass_confusion(TRUTH, GUESS)
    assert mm.multiclass_confusion(column, GUESS) == expected


def test_a_declared_class_that_never_occurs_is_left_out_of_averages():
    perfect = mm.multiclass_confusion(TRUTH, TRUTH, classes=[*ORDER, "none"])
    assert perfect.per_class().loc["none"].isna()[["precision", "recall"]].all()
    assert (perfect.accuracy, perfect.kappa, perfect.mcc) == (1, 1, 1)
    for how in "macro", "micro", "weighted":
        with pytest.warns(mm.MetricWarning, match="leaves out 'none'"):
            assert perfect.average("f1", how) == 1


def test_ignoring_or_inventing_a_class_never_pays():
    ignores = mm.multiclass_confusion(list("aabc"), list("aabb"))
    with pytest.warns(mm.MetricWarning, match="no case is predicted 'c'"):
        assert ignores.average("precision", "macro") == pytest.approx(1.5 / 3)
    with pytest.warns(mm.MetricWarning, match="'c', which no case really is"):
        invents = mm.multiclass_confusion(list("aabb"), list("aabc"))
    with pytest.warns(mm.MetricWarning, match="no case is actually 'c'"):
        assert invents.average("recall") == pytest.approx(1.5 / 3)
    assert invents.balanced_accuracy == 1.5 / 2  # as in scikit-learn
    with pytest.warns(mm.MetricWarning, match="counts as 1"):
        assert invents.average("fnr", "macro") == pytest.approx(1.5 / 3)


def test_undefined_agreement_is_nan_with_a_warning():
    constant = mm.multiclass_confusion(TRUTH, ["low"] * 6, sample_weight=[0.1] * 6)
    assert constant.kappa == 0
    with pytest.warns(mm.MetricWarning, match="MCC is undefined"):
        assert np.isnan(constant.mcc)
    with pytest.warns(mm.MetricWarning, match="Kappa is undefined"):
        assert np.isnan(mm.multiclass_confusion(["a"], ["a"]).kappa)


def test_narrow_labels_and_huge_weights_do_not_overflow():
    y = np.arange(120, dtype=np.int8)
    result = mm.multiclass_confusion(y, y, sample_weight=np.full(120, 1e100))
    assert (result.accuracy, result.mcc, result.kappa) == (1, 1, 1)


def test_labels_stay_text_and_the_table_is_a_copy():
    result = mm.multiclass_confusion(["<b>", "x", "y"], ["x", "x", "y"])
    assert "&lt;b&gt;" in result._repr_html_()
    table = result.to_frame()
    table.iloc[0, 0] = 99
    assert result.accuracy == pytest.approx(2 / 3)


def test_positions_in_place_of_labels_draw_a_warning():
    with pytest.warns(mm.MetricWarning, match="argmax"):
        assert mm.multiclass_confusion(ORDER, [0, 1, 2]).accuracy == 0


def test_fractional_classes_are_fine_when_shared_or_declared():
    assert mm.multiclass_confusion([0.5, 1.5, 2], [1.5, 0.5, 2]).accuracy == 1 / 3
    assert mm.multiclass_confusion([0.5, 1], [1, 1], classes=[0.5, 1]).accuracy == 0.5


@pytest.mark.parametrize(
    ("y_true", "y_pred", "labels", "message"),
    [
        (TRUTH, GUESS, ["low", "mid"], "classes lacks 'high'"),
        (TRUTH, GUESS, [*ORDER, "low"], "'low' more than once"),
        (TRUTH, GUESS, ["Low", "mid", "high"], "differ only in case"),
        (TRUTH, GUESS, set(ORDER), "no order"),
        (TRUTH, GUESS, "low", "list of the classes"),
        ([1, 2, 3], ["1", "2", "3"], None, "differ only in type"),
        (["a", None, "c"], list("abc"), None, "missing.*position 1"),
        ([0, 1, 2], [0.2, 0.9, 0.4], None, "look like scores"),
        (TRUTH, GUESS[1:], None, "6 rows but y_pred has 5"),
        ([], [], None, "no rows"),
        (np.arange(1001), np.arange(1001), None, "limit is 1,000"),
        (np.arange(600), np.arange(600, 1200), None, "1,200 classes"),
        (pd.Series(TRUTH), pd.Series(GUESS)[::-1], None, "different indexes"),
    ],
)
def test_refusals(y_true, y_pred, labels, message):
    with pytest.raises(mm.InputError, match=message):
        mm.multiclass_confusion(y_true, y_pred, classes=labels)


def test_methods_list_their_options():
    result = mm.multiclass_confusion(TRUTH, GUESS)
    with pytest.raises(mm.InputError, match="'high', 'low', 'mid'"):
        result.one_vs_rest("Low")
    with pytest.raises(mm.InputError, match="'macro', 'micro', 'weighted'"):
        result.average("f1", "mean")
    with pytest.raises(mm.InputError, match="'precision'"):
        result.average("macro", "f1")


ANSWERS = ["a", "a", "a", "I think a", "b", "b", "b", "unsure"]


def test_stray_answers_are_classes_with_a_warning_that_names_them():
    with pytest.warns(mm.MetricWarning, match="'I think a', 'unsure'.*unknown="):
        result = mm.multiclass_confusion(list("aaaabbbb"), ANSWERS)
    assert result.average("f1") == pytest.approx(3 / 7)
    with pytest.raises(mm.InputError, match="unknown=") as caught:
        mm.multiclass_confusion(list("aaaabbbb"), ANSWERS, classes=["a", "b"])
    assert "remove" not in str(caught.value)


@pytest.mark.parametrize("stray", ["unsure", None, np.nan, pd.NA, "", 7, ["a", "b"]])
@pytest.mark.parametrize("kind", [list, pd.Series])
def test_invalid_answers_are_misses_in_one_column(stray, kind):
    y, answers = list("aaaabbbb"), kind([*ANSWERS[:-1], stray])
    if kind is list and isinstance(stray, list):
        answers = pd.Series(answers)
    result = mm.multiclass_confusion(y, answers, unknown="wrong")
    assert result.to_frame().to_dict("list") == {
        "a": [3, 0],
        "b": [0, 3],
        "(invalid)": [1, 1],
    }
    assert list(result.per_class().index) == ["a", "b"]
    assert result.one_vs_rest("a") == mm.Confusion(tp=3, fp=0, fn=1, tn=4)
    assert (result.accuracy, result.average("f1")) == pytest.approx((6 / 8, 6 / 7))


def test_invalid_answers_agree_with_scikit_learn_given_the_classes():
    rng = np.random.default_rng(0)
    y, weight = rng.integers(3, size=200), rng.random(200)
    guess = np.where(rng.random(200) < 0.6, y, rng.integers(-1, 3, 200))
    result = mm.multiclass_confusion(y, guess, unknown="wrong", sample_weight=weight)
    for how in "macro", "micro", "weighted":
        theirs = metrics.precision_recall_fscore_support(
            y, guess, labels=[0, 1, 2], average=how, sample_weight=weight
        )
        ours = [result.average(rate, how) for rate in ("precision", "recall", "f1")]
        assert ours == pytest.approx(theirs[:3])
    assert (result.kappa, result.mcc) == pytest.approx(
        [
            metrics.cohen_kappa_score(y, guess, sample_weight=weight),
            metrics.matthews_corrcoef(y, guess, sample_weight=weight),
        ]
    )


@pytest.mark.parametrize(
    ("answers", "message"),
    [(["a", "A ", "b", "b"], "case or spaces"), ([0, 0, 1, 1], "all count as wrong")],
)
def test_answers_that_are_wrong_only_in_spelling_draw_a_warning(answers, message):
    with pytest.warns(mm.MetricWarning, match=message):
        mm.multiclass_confusion(list("aabb"), answers, unknown="wrong")


def test_scores_are_not_taken_for_invalid_answers():
    with pytest.raises(mm.InputError, match="look like scores"):
        mm.multiclass_confusion([0, 0, 1, 1], [0, 0.2, 0.6, 0.9], unknown="wrong")
