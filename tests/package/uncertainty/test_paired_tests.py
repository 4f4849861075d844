import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.model_selection import ShuffleSplit
from sklearn.naive_bayes import GaussianNB
from statsmodels.stats.contingency_tables import mcnemar

import mlmetrics as mm
from tests.package.published_auc import ALBUMIN, KG_SCORE, OUTCOME, PROTEIN


def numbers(comparison):
    return comparison.difference, comparison.low, comparison.high, comparison.p_value


@pytest.mark.parametrize(
    ("score", "published"),
    [
        (ALBUMIN, (0.0108, -0.1761, 0.1976, 0.9102)),
        (PROTEIN, (-0.0780, -0.2830, 0.1271, 0.4561)),
    ],
)
def test_delong_matches_published_comparisons(score, published):
    forward = numbers(mm.compare_auc(OUTCOME, score, KG_SCORE, method="delong"))
    assert forward == pytest.approx(published, abs=5e-5)
    difference, low, high, p_value = forward
    backward = numbers(mm.compare_auc(OUTCOME, KG_SCORE, score, method="delong"))
    assert backward == pytest.approx((-difference, -high, -low, p_value))


def test_delongs_interval_reaches_zero_at_the_level_that_p_gives():
    columns = OUTCOME, PROTEIN, KG_SCORE
    p_value = mm.compare_auc(*columns, method="delong").p_value
    borderline = mm.compare_auc(*columns, level=1 - p_value, method="delong")
    assert borderline.high == pytest.approx(0)


@pytest.mark.parametrize("same_order", [ALBUMIN, np.exp(ALBUMIN)])
def test_a_ranking_does_not_differ_from_itself(same_order):
    found = mm.compare_auc(OUTCOME, ALBUMIN, same_order)
    assert (found.difference, found.p_value) == (0, 1)
    assert found.low < 0 < found.high


def test_a_gap_that_never_varies_is_no_certainty():
    columns = [1, 1, 0, 0], [4, 3, 2, 1], [2, 2, 2, 2]
    found = mm.compare_auc(*columns)
    assert -1 <= found.low < 0 < found.difference == 0.5 < found.high <= 1
    with pytest.raises(mm.InputError, match="standard error is 0"):
        mm.compare_auc(*columns, method="delong")


def test_a_difference_of_aucs_stays_in_range():
    columns = [1, 1, 0, 0], [4, 3, 2, 1], [1, 3, 2, 4]
    assert mm.compare_auc(*columns, method="delong").high == 1


def test_scores_that_cannot_be_paired_are_refused():
    a = pd.Series([4, 3, 2, 1], index=list("wxyz"))
    with pytest.raises(mm.InputError, match="score_a and score_b have different"):
        mm.compare_auc([1, 0, 1, 0], a, a[::-1])
    with pytest.raises(mm.InputError, match="at least two of each"):
        mm.compare_auc([1, 0, 0, 0], a, a, method="delong")


@given(*[st.integers(0, 40)] * 3, st.sampled_from([0.1, 0.95]))
def test_mcnemar_matches_statsmodels(only_a, only_b, neither, level):
    sizes = [1, only_a, only_b, neither]
    a, b = np.repeat([1, 1, 0, 0], sizes), np.repeat([1, 0, 1, 0], sizes)
    found = mm.compare_accuracy(np.ones_like(a), a, b, level=level)
    assert found.p_value == pytest.approx(mcnemar(np.reshape(sizes, (2, 2))).pvalue)
    assert found.difference == pytest.approx(a.mean() - b.mean())
    assert -1 <= found.low <= found.difference <= found.high <= 1
    assert found.low < found.high
    if level == 0.95:
        assert (found.p_value < 0.05) == (not found.low <= 0 <= found.high)


def test_the_accuracy_interval_is_the_rule_with_its_unseen_case_always_there():
    a, b = np.repeat([1, 1, 0], [50, 12, 4]), np.repeat([1, 0, 1], [50, 12, 4])
    same, wins, losses, unseen = np.random.default_rng(0).gamma(
        np.c_[[50, 12, 4, 1]], size=(4, 400_000)
    )
    total = same + wins + losses + unseen
    low = np.quantile((wins - losses - unseen) / total, 0.025)
    high = np.quantile((wins + unseen - losses) / total, 0.975)
    found = mm.compare_accuracy([1] * 66, a, b)
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.001)


def test_predictions_do_not_differ_from_themselves():
    found = mm.compare_accuracy(list("abab"), list("abba"), list("abba"))
    assert (found.difference, found.p_value) == (0, 1)
    assert found.low == -found.high < 0


def test_accuracy_is_compared_over_many_classes():
    found = mm.compare_accuracy(list("abcabc"), list("abcabd"), list("cccccc"))
    assert found.difference == pytest.approx(5 / 6 - 2 / 6)


@pytest.mark.parametrize(
    ("y_true", "pred_a", "message"),
    [
        ([1, 0, 1], [1, -1, 1], "third label"),
        ([1, 0, 1], [0.9, 0.2, 0.6], "look like scores"),
        (["a", "b", "c"], ["A", "b", "c"], "case or spaces"),
        (["a", "b", "c"], [0, 1, 2], "no label in common"),
        ([0, 1, 2], [0.0, 0.3, 1.0], "0.3, which look like scores"),
        ([1, 0, 1], [1, None, 1], "pred_a is missing"),
        ([1, 0, 1], [1, 0], "pred_a has 2"),
        ([0, 1, 2, -100], [0, 1, 2, 2], "PyTorch"),
    ],
)
def test_predictions_in_other_terms_are_refused(y_true, pred_a, message):
    with pytest.raises(mm.InputError, match=message):
        mm.compare_accuracy(y_true, pred_a, y_true)


def validated(feature, **options):
    cases = mm.datasets.cancer()
    options = {"pos_label": "malignant", "progress": False} | options
    return mm.cross_validate(
        GaussianNB(), cases[[feature]], cases["diagnosis"], **options
    )


def test_the_corrected_test_is_a_paired_t_test_with_a_wider_error():
    options = {"cv": 4, "repeats": 3, "metrics": ["roc_auc", "accuracy"]}
    a, b = validated("mean area", **options), validated("worst area", **options)
    plain = stats.ttest_rel(a.folds["accuracy"], b.folds["accuracy"])
    widening = math.sqrt(1 + 12 / 3)  # 12 folds, each a third of its training rows
    low, high = plain.confidence_interval(0.9)
    middle, margin = (low + high) / 2, widening * (high - low) / 2
    p_value = 2 * stats.t.sf(abs(plain.statistic) / widening, 11)
    found = mm.compare_cv(a, b, metric="accuracy", level=0.9)
    expected = middle, middle - margin, middle + margin, p_value
    assert numbers(found) == pytest.approx(expected)


def test_folds_do_not_differ_from_themselves():
    with pytest.raises(mm.InputError, match="is 0 in every fold"):
        mm.compare_cv(validated("mean area"), validated("mean area"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"random_state": 1}, "different splits"),
        ({"cv": 4}, "different splits"),
        ({"metrics": ["f1"]}, "cv_b must have measured"),
        ({"cv": ShuffleSplit(1, random_state=0)}, "one fold"),
    ],
)
def test_folds_that_are_not_pairs_are_refused(options, message):
    with pytest.raises(mm.InputError, match=message):
        mm.compare_cv(validated("mean area"), validated("worst area", **options))


def test_a_metric_that_some_fold_lacks_is_refused():
    never_flags = validated("texture error", metrics=["precision"])
    with pytest.raises(mm.InputError, match="undefined or infinite"):
        mm.compare_cv(never_flags, never_flags, metric="precision")


def test_bare_fold_scores_are_refused():
    with pytest.raises(mm.InputError, match="cv_a is a list"):
        mm.compare_cv([0.8, 0.9], [0.7, 0.8])
