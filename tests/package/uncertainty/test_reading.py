"""What an answer means is decided by its type and the options, and never guessed."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

import mlmetrics as mm

RNG = np.random.default_rng(0)
Y = RNG.random(200) < 0.4
SCORE = (RNG.random(200) + Y * 0.6) / 1.6
TAGS = pd.DataFrame(RNG.random((200, 3)) < 0.4, columns=["a", "b", "c"])
TAG_SCORES = TAGS * 0.4 + RNG.random((200, 3))
FAST = {"n_resamples": 60, "progress": False}
CALLS = {
    "confusion_at": lambda y, s, **options: mm.confusion_at(y, s, **options).f1,
    "bootstrap": lambda y, s, **options: mm.bootstrap("f1", y, s, **options).value,
    "compare": lambda y, s, **options: (
        mm.compare("f1", y, s, s, **options).difference
        + mm.bootstrap("f1", y, s, **options).value
    ),
    "by_group": lambda y, s, **options: mm.by_group(
        "f1", y, s, [0] * len(y), **options
    ).loc[0, "value"],
}
each_call = pytest.mark.parametrize("f1", CALLS.values(), ids=CALLS)


@each_call
@pytest.mark.parametrize(
    ("scores", "threshold"),
    [
        (np.ceil(SCORE * 10).astype(int), 6),
        (np.ceil(SCORE * 10), 6),
        (SCORE * 100, 50),
        (SCORE - 0.5, 0),
    ],
    ids=["deciles", "deciles as floats", "percentages", "margins"],
)
def test_scores_that_are_no_probabilities_need_a_threshold(f1, scores, threshold):
    with pytest.raises(mm.InputError, match="threshold="):
        f1(Y, scores)
    expected = metrics.f1_score(Y, SCORE >= 0.5)
    assert f1(Y, scores, threshold=threshold) == pytest.approx(expected)


def test_compas_needs_its_threshold():
    people = mm.datasets.compas()
    columns = people["two_year_recid"], people["decile_score"], people["race"]
    with pytest.raises(mm.InputError, match="threshold="):
        mm.by_group("fpr", *columns)
    fprs = mm.by_group("fpr", *columns, threshold=5)["value"]
    assert fprs[["African-American", "Caucasian"]].tolist() == [805 / 1795, 349 / 1488]


@each_call
def test_a_threshold_always_means_scores(f1):
    y, scores = [0, 0, 1, 1] * 25, [1.0, 1.0, 0.0, 0.0] * 24 + [0.0, 0.0, 1.0, 1.0]
    for form in scores, np.array(scores, int):
        assert f1(y, form, pos_label=0, threshold=0.5) == pytest.approx(0.96)
    assert f1(y, np.array(scores, int), pos_label=0) == pytest.approx(0.04)
    with pytest.raises(mm.InputError, match="two readings"):
        f1(y, scores, pos_label=0)


@each_call
@pytest.mark.parametrize(("no", "yes"), [(0, 1), (-1, 1), (1, 2)])
def test_floats_that_mean_the_same_either_way_are_taken(f1, no, yes):
    y, said = np.where(Y, yes, no), np.where(SCORE >= 0.5, yes, no) * 1.0
    assert f1(y, said, pos_label=yes) == pytest.approx(f1(Y, SCORE))
    with pytest.raises(mm.InputError, match="two readings"):
        f1(y, said, pos_label=no)


def test_a_third_label_is_refused_with_its_three_cures():
    y, said = [0, 0, 1, 1] * 25, [0, 0, 1, 1] * 20 + [0, 2, 3, 4] * 5
    with pytest.raises(mm.InputError, match=r'threshold=.*classes=.*unknown="wrong"'):
        mm.bootstrap("accuracy", y, said)
    assert mm.bootstrap("accuracy", y, said, classes=range(5)).value == 0.85
    assert mm.bootstrap("accuracy", y, said, unknown="wrong").value == 0.85


@pytest.mark.parametrize(
    ("y", "blocked", "options"),
    [
        ([0] * 120, [1] * 3 + [0] * 117, {}),
        ([False] * 120, [0.9] * 3 + [0.1] * 117, {}),
        (["ok"] * 120, ["bad"] * 3 + ["ok"] * 117, {"pos_label": "bad"}),
        (
            ["ok"] * 120,
            ["bad", "?", None] + ["ok"] * 117,
            {"pos_label": "bad", "unknown": "wrong"},
        ),
    ],
)
def test_a_truth_of_one_class_serves_a_rate_within_it(y, blocked, options):
    found = mm.bootstrap("fpr", y, blocked, **options)
    assert 0 < found.low < found.value == 0.025 < found.high < 0.08


def test_the_mark_for_ignore_is_no_class():
    y, said = [0, 1, 2, 1, -100, -100], [0, 1, 2, 1, 0, 0]
    for call in partial(mm.bootstrap, "accuracy"), mm.report:
        with pytest.raises(mm.InputError, match="PyTorch"):
            call(y, said)
    assert mm.bootstrap("accuracy", y, said, classes=[0, 1, 2, -100]).value == 4 / 6


def test_repeated_cross_validation_does_not_count_as_more_cases():
    run = mm.cross_validate(GaussianNB(), SCORE[:, None], Y, repeats=5, progress=False)
    table = run.predictions
    columns = table["y_true"], table["y_score"]
    with pytest.raises(mm.InputError, match="groups="):
        mm.auc_interval(*columns)
    once = mm.auc_interval(*(column[table["repeat"] == 0] for column in columns))
    pooled = mm.auc_interval(*columns, groups=table.index)
    assert pooled.high - pooled.low == pytest.approx(once.high - once.low, rel=0.15)


def test_frames_that_were_stacked_are_different_cases():
    stacked = pd.Series(Y, index=np.arange(200) % 100)
    assert mm.auc_interval(stacked, SCORE) == mm.auc_interval(Y, SCORE)


def test_a_function_gets_the_callers_own_values():
    fpr = mm.bootstrap(lambda y, s: (s[~y] >= 0.5).mean(), Y, SCORE, **FAST)
    assert fpr.value == mm.confusion_at(Y, SCORE).fpr
    errors = mm.bootstrap(
        metrics.mean_absolute_error, [4, 5] * 20, [4.1, 4.8] * 20, **FAST
    )
    assert errors.value == pytest.approx(0.15)
    prices = RNG.lognormal(size=1001)
    assert mm.bootstrap(metrics.r2_score, prices, prices + 0.1, **FAST).value > 0.99


@pytest.mark.parametrize("form", [np.array, pd.Series, pl.Series, pa.array])
def test_a_function_gets_the_callers_own_type(form):
    def mean(y_true, y_score):
        assert (type(y_true), type(y_score)) == (type(form(Y)), type(form(SCORE)))
        return np.asarray(y_score)[np.asarray(y_true)].mean()

    assert mm.bootstrap(mean, form(Y), form(SCORE), **FAST).value == SCORE[Y].mean()


@pytest.mark.parametrize(
    "option", [{"pos_label": 0}, {"threshold": 0.3}, {"classes": [0, 1]}]
)
def test_an_option_that_a_function_would_not_get_is_refused(option):
    with pytest.raises(mm.InputError, match="is for a named metric"):
        mm.bootstrap(partial(metrics.recall_score, pos_label=0), Y, Y, **option)


def test_weights_fixed_in_a_function_are_refused():
    with pytest.raises(mm.InputError, match="would not follow"):
        mm.bootstrap(partial(metrics.roc_auc_score, sample_weight=SCORE), Y, SCORE)


@pytest.mark.parametrize("form", [lambda frame: frame, pl.from_pandas])
def test_frames_are_matched_by_column_name(form):
    def mean_ap(truth, scores):
        return metrics.average_precision_score(np.asarray(truth), np.asarray(scores))

    backwards = TAG_SCORES[TAG_SCORES.columns[::-1]]
    found = mm.bootstrap(mean_ap, form(TAGS), form(backwards), **FAST)
    assert found.value == metrics.average_precision_score(TAGS, TAG_SCORES)
    with pytest.raises(mm.InputError, match="Every resample gives 0"):
        mm.compare(mean_ap, form(TAGS), form(TAG_SCORES), form(backwards), **FAST)
    with pytest.raises(mm.InputError, match="matched by column name"):
        mm.bootstrap(mean_ap, form(TAGS), form(backwards.rename(columns={"a": "z"})))


def test_lists_of_rows_reach_scikit_learn_as_tables():
    rows = TAGS.to_numpy(int).tolist(), (TAG_SCORES > 0.7).to_numpy(int).tolist()
    f1 = partial(metrics.f1_score, average="macro")
    assert mm.bootstrap(f1, *rows, **FAST).value == f1(*rows)


def test_a_rare_label_that_a_resample_lacks_is_no_refusal():
    def mean_ap(truth, scores):
        return np.mean([mm.average_precision(truth[c], scores[c]) for c in truth])

    with pytest.warns(mm.MetricWarning, match="undefined on"):
        mm.bootstrap(mean_ap, TAGS.assign(c=np.arange(200) < 2), TAG_SCORES, **FAST)


TABLE = TAG_SCORES.div(TAG_SCORES.sum(axis=1), axis=0)
CLASS = (TABLE + RNG.random((200, 3))).idxmax(axis=1)


@pytest.mark.parametrize(
    ("function", "y", "answers"),
    [
        (mm.roc_auc, Y, SCORE),
        (partial(mm.roc_auc, max_fpr=0.1), Y, SCORE),
        (partial(mm.average_precision, pos_label=False), Y, SCORE),
        (partial(mm.calibration_error, bins=4), Y, SCORE),
        (mm.calibration_error, CLASS, TABLE),
        (partial(mm.log_loss, classes=list("abc")), CLASS, TABLE.to_numpy()),
        (partial(mm.top_k_accuracy, k=2), CLASS, TABLE),
        (partial(mm.multiclass_auc, method="ovo"), CLASS, TABLE),
        (partial(mm.multiclass_auc, average="micro"), CLASS, TABLE),
    ],
)
@pytest.mark.parametrize("weight", [None, RNG.integers(1, 4, 200)])
def test_our_own_metrics_are_named_metrics(function, y, answers, weight):
    found = mm.bootstrap(function, y, answers, sample_weight=weight)
    assert found.method.endswith("Bayesian bootstrap")
    assert found.value == pytest.approx(function(y, answers, sample_weight=weight))
    assert 0 <= found.low < found.value < found.high


def test_two_positive_classes_are_refused():
    with pytest.raises(mm.InputError, match="Pass it once"):
        mm.bootstrap(partial(mm.roc_auc, pos_label=0), Y, SCORE, pos_label=1)


@pytest.mark.parametrize("average", ["macro", "weighted", "micro"])
def test_a_weight_repeats_a_row_in_the_auc_of_many_classes(average):
    times = RNG.integers(0, 4, 200)
    rows = np.repeat(np.arange(200), times)
    found = mm.multiclass_auc(CLASS, TABLE, average=average, sample_weight=times)
    repeated = CLASS.iloc[rows], TABLE.iloc[rows]
    assert found == pytest.approx(mm.multiclass_auc(*repeated, average=average))
