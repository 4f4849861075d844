"""A task, a design and a metric combine freely, in each call that resamples."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import special, stats
from sklearn import metrics

import mlmetrics as mm

RNG = np.random.default_rng(0)
N = 400
Y = RNG.random(N) < 0.4
A, B = special.expit(RNG.normal(size=(2, N)) + [[2], [1]] * (Y - 0.5))
WEIGHT, CLUSTER, BY = RNG.integers(1, 4, N), np.arange(N) // 5, np.arange(N) % 2
CLASSES = ["cat", "dog", "eel"]
ANIMAL = RNG.choice(CLASSES, N)
LOGITS = RNG.normal(size=(N, 3)) + 1.5 * (ANIMAL[:, None] == CLASSES)
TABLE = pd.DataFrame(special.softmax(LOGITS, axis=1), columns=CLASSES)
GUESS = TABLE.idxmax(axis=1)
TAGS = pd.DataFrame(RNG.random((N, 3)) < 0.4, columns=CLASSES)
TAG_GUESS = TAGS ^ (RNG.random((N, 3)) < 0.2)
FAST = {"n_resamples": 60, "progress": False}


def ends(result):
    return result.low, result.high


def macro_f1(y_true, y_pred, sample_weight=None):
    counts = mm.multiclass_confusion(y_true, y_pred, sample_weight=sample_weight)
    return counts.average("f1")


def tag_f1(y_true, y_pred, sample_weight=None):
    counts = mm.multilabel_confusion(y_true, y_pred, sample_weight=sample_weight)
    return counts.average("f1")


def sets(table):
    return pd.Series([set(table.columns[row]) for row in table.to_numpy()])


@pytest.mark.parametrize(
    "design",
    [{}, {"sample_weight": WEIGHT}, {"sample_weight": WEIGHT, "groups": CLUSTER}],
    ids=["plain", "weights", "both"],
)
@pytest.mark.parametrize(
    ("metric", "y", "a", "b", "oracle"),
    [
        ("roc_auc", Y, A, B, metrics.roc_auc_score),
        ("precision", Y, A > 0.5, B > 0.5, metrics.precision_score),
        ("f1_macro", ANIMAL, GUESS, GUESS[::-1].to_numpy(), macro_f1),
        ("log_loss", ANIMAL, TABLE, TABLE * 0.7 + 0.1, metrics.log_loss),
        (tag_f1, TAGS, TAG_GUESS, ~TAG_GUESS, tag_f1),
    ],
    ids=["scores", "labels", "many labels", "table", "multilabel"],
)
def test_each_call_takes_each_task_and_design(metric, y, a, b, oracle, design):
    def expected(answers, rows=slice(None)):
        weight = design.get("sample_weight", np.ones(N))[rows]
        return oracle(y[rows], answers[rows], sample_weight=weight)

    estimate = mm.bootstrap(metric, y, a, **design, **FAST)
    assert estimate.low < estimate.value == pytest.approx(expected(a))
    comparison = mm.compare(metric, y, a, b, **design, **FAST)
    assert comparison.difference == pytest.approx(expected(a) - expected(b))
    assert comparison.p_value < 0.05
    table = mm.by_group(metric, y, a, BY, **design, **FAST)
    even, odd = (expected(a, k == BY) for k in (0, 1))
    assert table["value"].tolist() == pytest.approx([even, odd])
    assert table["gap"].tolist() == pytest.approx([even - odd, odd - even])
    assert (table["low"] < table["value"]).all()


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        (TABLE, {}),
        (TABLE[CLASSES[::-1]], {}),
        (pl.from_pandas(TABLE), {}),
        (TABLE.to_dict("list"), {}),
        (LOGITS, {"classes": CLASSES}),
        (LOGITS.tolist(), {"classes": CLASSES}),
        (GUESS.astype("category"), {}),
        (GUESS.tolist(), {"unknown": "wrong"}),
    ],
)
def test_every_form_of_the_same_predictions_gives_one_result(answers, options):
    found = mm.bootstrap("f1_macro", ANIMAL, answers, **options, **FAST)
    expected = mm.bootstrap("f1_macro", ANIMAL, GUESS, **FAST)
    assert (found.value, *ends(found)) == pytest.approx(
        (expected.value, *ends(expected))
    )


@pytest.mark.parametrize("names", [("bad", "good"), (1, 2), (2, 1), (0, 1), (1, -1)])
@pytest.mark.parametrize("metric", ["f1", "fpr", "accuracy"])
def test_predicted_labels_may_be_written_in_any_way(metric, names):
    y, guess = np.where(Y, *names), np.where(A >= 0.5, *names)
    found = mm.bootstrap(metric, y, guess, pos_label=names[0], **FAST)
    assert found == mm.bootstrap(metric, Y, A, **FAST)


@pytest.mark.parametrize("metric", ["roc_auc", "f1", "brier_score", "accuracy"])
def test_a_named_table_of_two_classes_gives_its_positive_column(metric):
    y, table = np.where(Y, "bad", "good"), pd.DataFrame({"good": 1 - A, "bad": A})
    for threshold in 0.5, 0.3:
        options = {"threshold": threshold, **FAST}
        found = mm.bootstrap(metric, y, table, pos_label="bad", **options)
        assert found.value == pytest.approx(mm.bootstrap(metric, Y, A, **options).value)


def test_an_invalid_answer_is_a_mistake_but_not_a_claim():
    y = ["yes"] * 40 + ["no"] * 40
    said = (["yes"] * 6 + ["no", None]) * 5 + (["no"] * 5 + ["yes", "hm", ""]) * 5
    expected = {
        "accuracy": 11 / 16,
        "recall": 6 / 8,
        "specificity": 5 / 8,
        "fpr": 3 / 8,
        "precision": 6 / 7,
        "selection_rate": 7 / 16,
    }
    for metric, value in expected.items():
        found = mm.bootstrap(metric, y, said, pos_label="yes", unknown="wrong", **FAST)
        assert found.value == pytest.approx(value)


def test_a_number_for_an_invalid_answer_is_not_taken_for_a_score_silently():
    y, said = [0, 1] * 20, [0, 1, -1, 1] * 10
    with pytest.raises(mm.InputError, match="also has -1"):
        mm.bootstrap("selection_rate", y, said, **FAST)
    assert mm.bootstrap("accuracy", y, said, unknown="wrong", **FAST).value == 0.75


def test_our_own_functions_are_told_the_classes():
    top_two = partial(mm.top_k_accuracy, k=2)
    found = mm.bootstrap(top_two, ANIMAL, LOGITS, classes=CLASSES, **FAST)
    assert found.value == top_two(ANIMAL, TABLE)


def test_a_function_and_its_name_see_the_same_resamples():
    options = {"sample_weight": WEIGHT, "groups": CLUSTER, **FAST}
    options["method"] = "percentile"
    named, function = (
        mm.compare(metric, ANIMAL, GUESS, GUESS[::-1].to_numpy(), **options)
        for metric in ("f1_macro", macro_f1)
    )
    assert ends(named) == pytest.approx(ends(function))


def test_multilabel_rows_may_be_sets_or_lists():
    expected = mm.bootstrap(tag_f1, TAGS, TAG_GUESS, **FAST)
    for form in sets, lambda table: list(map(sorted, sets(table))), np.asarray:
        found = mm.bootstrap(tag_f1, form(TAGS), form(TAG_GUESS), **FAST)
        assert ends(found) == pytest.approx(ends(expected))


@pytest.mark.parametrize("scale", [1e-170, 100, 1e140])
def test_the_scale_of_the_weights_changes_nothing(scale):
    for metric in "mcc", "roc_auc":
        scaled, plain = (
            mm.bootstrap(metric, Y, A, sample_weight=WEIGHT * k, **FAST)
            for k in (scale, 1)
        )
        assert ends(scaled) == pytest.approx(ends(plain))
    equal = mm.by_group("fpr", Y, A, BY, sample_weight=np.full(N, scale))
    pd.testing.assert_frame_equal(equal, mm.by_group("fpr", Y, A, BY))


def test_a_row_of_weight_zero_is_not_there():
    kept = WEIGHT > 1
    found = mm.bootstrap("f1", Y, A, sample_weight=kept, groups=CLUSTER, **FAST)
    assert found == mm.bootstrap("f1", Y[kept], A[kept], groups=CLUSTER[kept], **FAST)


def test_a_weight_is_not_a_count_of_cases():
    weighted = mm.bootstrap("fpr", Y, A, sample_weight=np.where(Y, 1, 100))
    assert ends(weighted) == pytest.approx(ends(mm.bootstrap("fpr", Y, A)), abs=0.01)


def test_a_mistake_that_the_sample_may_lack_has_its_classs_weight():
    y, flagged = [1] * 100 + [0] * 100, [1] * 80 + [0] * 120
    found = mm.bootstrap("precision", y, flagged, sample_weight=[1] * 100 + [100] * 100)
    # The FPR may be 3%, which would put 300 false positives beside the 80 true ones.
    assert (found.value, found.low) == pytest.approx((1, 80 / 380), abs=0.03)


def test_a_miss_may_hide_among_the_rows_that_were_thinned():
    y, flagged = [1] * 50 + [0] * 150, [1] * 100 + [0] * 100
    found = mm.bootstrap("recall", y, flagged, sample_weight=[1] * 100 + [50] * 100)
    assert (found.value, found.low) == pytest.approx((1, 50 / 200), abs=0.04)


def test_a_metric_that_resamples_distort_draws_a_warning():
    with pytest.warns(mm.MetricWarning, match="does not suit this metric"):
        mm.bootstrap(lambda y, s: len(np.unique(s)), [0, 1] * 20, np.arange(40) / 40)


def test_few_clusters_widen_the_interval():
    right = np.arange(N) % 50 < np.repeat([30, 45, 38, 41, 35, 44, 39, 42], 50)
    found = mm.bootstrap("accuracy", [True] * N, right, groups=np.arange(N) // 50)
    means = right.reshape(8, 50).mean(axis=1)
    student = stats.ttest_1samp(means, 0).confidence_interval()
    assert ends(found) == pytest.approx(tuple(student), abs=0.02)
    assert np.ptp(ends(found)) > np.ptp(student)


def test_clusters_with_no_mistake_count_as_one_case_each():
    found = mm.bootstrap("accuracy", Y, Y, groups=np.arange(N) // 50)
    assert found.low == pytest.approx(0.05 ** (1 / 8), abs=0.03)


def test_a_class_in_one_cluster_shows_nothing():
    assert ends(mm.bootstrap("roc_auc", Y, A, groups=np.where(Y, -1, CLUSTER))) == (
        0,
        1,
    )


@pytest.mark.parametrize("form", [pd.DataFrame, list, pd.Series, np.array])
def test_the_columns_of_groups_are_crossed(form):
    pairs = list(zip(CLUSTER // 10, CLUSTER % 10, strict=True))
    found = mm.bootstrap("f1", Y, A, groups=form(pairs))
    assert found == mm.bootstrap("f1", Y, A, groups=CLUSTER)


def test_bundles_of_rows_vary_as_the_rows_would():
    y = np.arange(50_000) % 2 == 0
    flagged = y ^ (np.arange(50_000) < 5_000)  # sorted, so bundles must be random
    wilson = mm.proportion_interval(45_000, 50_000)
    found = mm.bootstrap("accuracy", y, flagged, progress=False)
    assert ends(found) == pytest.approx(ends(wilson), abs=0.0003)


def test_compare_agrees_with_tests_that_have_a_formula():
    found, delong = (
        mm.compare("roc_auc", Y, A, B, method="percentile"),
        mm.compare_auc(Y, A, B, method="delong"),
    )
    assert ends(found) == pytest.approx(ends(delong), abs=0.005)
    found = mm.compare("brier_score", Y, A, B)
    paired = stats.ttest_rel((A - Y) ** 2, (B - Y) ** 2).confidence_interval()
    assert ends(found) == pytest.approx(tuple(paired), abs=0.002)


@pytest.mark.parametrize("rows", [80, 150, 400])
def test_the_interval_of_compare_just_reaches_zero_at_its_p_value(rows):
    columns = "f1", Y[:rows], A[:rows], B[:rows]
    p_value = max(mm.compare(*columns).p_value, 0.0011)
    assert mm.compare(*columns, level=1 - 1.02 * p_value).low > 0
    if p_value > 0.0011:  # no higher level is allowed with 2,000 resamples
        assert mm.compare(*columns, level=1 - 0.98 * p_value).low <= 0


def test_a_model_does_not_differ_from_itself_but_might_on_other_cases():
    for metric in "f1", "roc_auc", "log_loss", "brier_score":
        found = mm.compare(metric, Y, A, A)
        assert found.p_value == 1
        assert found.low < found.difference == 0 < found.high


@pytest.mark.parametrize(
    ("metric", "bad", "good"), [("accuracy", ~Y, Y), ("log_loss", 1.0 - Y, A)]
)
def test_a_hopeless_model_is_significantly_worse(metric, bad, good):
    found = mm.compare(metric, Y, bad, good)
    assert found.p_value < 1e-6
    assert found.high < 0 if metric == "accuracy" else found.low > 0


def test_an_undefined_difference_is_refused():
    with pytest.raises(mm.InputError, match="difference is undefined"):
        mm.compare("log_loss", Y, 1.0 - Y, 1.0 - Y)


@pytest.mark.parametrize(
    ("metric", "y", "answers", "options", "message"),
    [
        ("f1", ANIMAL, GUESS, {}, "for two classes.*'f1_macro'"),
        ("roc_auc", ANIMAL, TABLE, {}, "'roc_auc_ovr'"),
        ("accuracy", ANIMAL, LOGITS, {}, "classes=model.classes_"),
        ("accuracy", ANIMAL, A, {}, "every class's probability"),
        ("accuracy", ANIMAL, TABLE, {"threshold": 0.3}, "nothing to cut"),
        ("accuracy", ANIMAL, GUESS, {"unknown": "drop"}, "'wrong'"),
        ("accuracy", ANIMAL, GUESS.mask(Y), {}, 'unknown="wrong"'),
        ("accuracy", ANIMAL, GUESS, {"groups": [1] * N}, "only one group"),
        ("accuracy", Y, A, {"unknown": "wrong"}, "look like scores"),
        ("accuracy", ANIMAL, GUESS, {"pos_label": "cat"}, "pos_label is for two"),
        (lambda y, s: 0, Y, A, {"sample_weight": WEIGHT}, "takes none"),
        ("accuracy", TAGS, TAG_GUESS, {}, "multilabel_confusion"),
        ("log_loss", ANIMAL, LOGITS, {"classes": CLASSES}, "softmax"),
        ("f1", Y, A, {"sample_weight": WEIGHT[1:]}, "sample_weight has 399"),
        ("f1", pd.Series(Y), A, {"sample_weight": pd.Series(WEIGHT)[::-1]}, "indexes"),
        (tag_f1, TAGS, TAG_GUESS[::-1], {}, "indexes"),
    ],
)
def test_what_cannot_be_measured_is_refused(metric, y, answers, options, message):
    with pytest.raises(mm.InputError, match=message):
        mm.bootstrap(metric, y, answers, **options)
