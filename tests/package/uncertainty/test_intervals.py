import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

import mlmetrics as mm
from tests.package.published_auc import (
    ALBUMIN,
    KG_SCORE,
    OUTCOME,
    PROTEIN,
    RATING_TRUTH,
    RATINGS,
)

class_scores = st.lists(st.integers(2, 9), min_size=2, max_size=25)
levels = st.sampled_from([0.01, 0.5, 0.9, 0.95, 0.999999])


def labelled(positives, negatives):
    return [1] * len(positives) + [0] * len(negatives), [*positives, *negatives]


def delong_variance_from_every_pair(positives, negatives):
    won = (np.sign(np.subtract.outer(positives, negatives)) + 1) / 2
    m, n = won.shape
    return won.mean(axis=1).var(ddof=1) / m + won.mean(axis=0).var(ddof=1) / n


@pytest.mark.parametrize(
    ("k", "n", "method", "ends"),
    [  # Newcombe (1998), Statistics in Medicine 17:857
        (81, 263, "wilson", (0.2553, 0.3662)),
        (81, 263, "exact", (0.2527, 0.3676)),
        (0, 20, "wilson", (0, 0.1611)),
        (0, 20, "exact", (0, 0.1684)),
    ],
)
def test_proportions_match_published_intervals(k, n, method, ends):
    estimate = mm.proportion_interval(k, n, method=method)
    assert (estimate.low, estimate.high) == pytest.approx(ends, abs=5e-5)
    assert (estimate.value, estimate.level, estimate.method) == (k / n, 0.95, method)


@pytest.mark.parametrize("method", ["wilson", "exact"])
@given(k=st.integers(0, 300), rest=st.integers(0, 300), level=levels)
def test_proportions_match_scipy_and_statsmodels(method, k, rest, level):
    n = max(1, k + rest)
    estimate = mm.proportion_interval(k, n, level=level, method=method)
    ends = pytest.approx((estimate.low, estimate.high), abs=1e-9)
    assert tuple(stats.binomtest(k, n).proportion_ci(level, method)) == ends
    assert proportion_confint(k, n, 1 - level, method.replace("exact", "beta")) == ends
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1
    assert estimate.low < estimate.high


def test_narrow_and_huge_counts_do_not_overflow():
    assert mm.proportion_interval(np.int8(60), np.int8(120)).low == pytest.approx(
        0.4119, abs=1e-4
    )
    huge = mm.proportion_interval(5 * 10**11, 10**12)
    assert huge.high - huge.low == pytest.approx(1.96e-6, rel=1e-3)


@pytest.mark.parametrize("n", [10**9, 10**12, 2**53])
def test_one_event_in_very_many_cases_gets_the_poisson_interval(n):
    estimate = mm.proportion_interval(1, n, method="exact")
    expected = stats.chi2.ppf([0.025, 0.975], [2, 4]) / 2
    assert [estimate.low * n, estimate.high * n] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 39, "n": 38}, "more than n"),
        ({"k": 0.97, "n": 39}, "whole number"),
        ({"k": -1, "n": 5}, "0 or more"),
        ({"k": 0, "n": 0}, "1 or more"),
        ({"k": 1, "n": 2, "level": 95}, "0.95 for 95%"),
        ({"k": 1, "n": 2, "method": "wald"}, "'wilson', 'exact'"),
    ],
)
def test_impossible_proportions_are_refused(arguments, message):
    with pytest.raises(mm.InputError, match=message):
        mm.proportion_interval(**arguments)


def test_each_rate_gets_the_interval_of_its_own_denominator():
    counts = mm.Confusion(tp=30, fp=7, fn=11, tn=52)
    wholes = {"accuracy": 100, "precision": 37, "recall": 41, "specificity": 59}
    wholes |= {"fpr": 59, "fnr": 41, "npv": 63, "prevalence": 100}
    table = mm.confusion_intervals(counts, level=0.9)
    assert list(table.index) == list(wholes)
    for rate, n in wholes.items():
        value = getattr(counts, rate)
        ends = proportion_confint(round(value * n), n, 0.1, "wilson")
        assert table.loc[rate].tolist() == pytest.approx([value, *ends])


def test_a_rate_without_cases_is_quietly_missing():
    table = mm.confusion_intervals(mm.Confusion(tp=0, fp=0, fn=2, tn=8))
    assert table.index[table.isna().any(axis=1)].tolist() == ["precision"]


def test_only_a_matrix_of_whole_counts_gets_intervals():
    with pytest.raises(mm.InputError, match="fractional"):
        mm.confusion_intervals(mm.Confusion(tp=1.5, fp=1, fn=1, tn=1))
    with pytest.raises(mm.InputError, match="is a list"):
        mm.confusion_intervals([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("y_true", "y_score", "published"),
    [
        (RATING_TRUTH, RATINGS, (0.8932, 0.83295, 0.95339)),
        (OUTCOME, ALBUMIN, (0.7366, 0.5549, 0.9182)),
        (OUTCOME, PROTEIN, (0.6478, 0.4518, 0.8439)),
        (OUTCOME, KG_SCORE, (0.7258, 0.5243, 0.9273)),
    ],
)
def test_delong_matches_published_intervals(y_true, y_score, published):
    estimate = mm.auc_interval(y_true, y_score, method="delong")
    assert dataclasses.astuple(estimate)[:3] == pytest.approx(published, abs=5e-5)


@given(class_scores, class_scores)
def test_delong_matches_the_table_of_every_pair(positives, negatives):
    variance = delong_variance_from_every_pair(positives, negatives)
    if variance < 1e-20:
        with pytest.raises(mm.InputError, match="standard error is 0"):
            mm.auc_interval(*labelled(positives, negatives), method="delong")
        return
    estimate = mm.auc_interval(*labelled(positives, negatives), method="delong")
    margin = stats.norm.ppf(0.975) * np.sqrt(variance)
    ends = np.clip([estimate.value - margin, estimate.value + margin], 0, 1)
    assert [estimate.low, estimate.high] == pytest.approx(ends)


@given(class_scores, class_scores, st.sampled_from([0.8, 0.95, 0.9999]))
def test_the_default_interval_is_in_range_and_has_a_width(positives, negatives, level):
    estimate = mm.auc_interval(*labelled(positives, negatives), level=level)
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1
    assert estimate.low < estimate.high


@pytest.mark.parametrize(("method", "noise"), [("bayesian", 0.02), ("delong", 1e-9)])
def test_the_other_class_as_positive_mirrors_the_interval(method, noise):
    labels = np.where(OUTCOME, "success", "failure")
    one = mm.auc_interval(labels, ALBUMIN, pos_label="success", method=method)
    other = mm.auc_interval(labels, ALBUMIN, pos_label="failure", method=method)
    mirrored = 1 - other.high, 1 - other.low
    assert (one.low, one.high) == pytest.approx(mirrored, abs=noise)


def test_a_perfect_ranking_of_many_cases_still_leaves_doubt():
    y_score = np.arange(200_000)
    estimate = mm.auc_interval(y_score >= 100_000, y_score)
    assert 0.9999 < estimate.low < estimate.high == 1


@pytest.mark.parametrize(
    ("y_score", "cause"),
    [([4, 3, 2, 1], "do not overlap"), ([2] * 4, "scores all tie")],
)
def test_delong_is_refused_where_it_would_have_no_width(y_score, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.auc_interval([1, 1, 0, 0], y_score, method="delong")


@pytest.mark.parametrize("y_true", [[1, 0, 0, 0], [1, 1, 1, 0]])
def test_one_case_of_a_class_shows_next_to_nothing(y_true):
    assert mm.auc_interval(y_true, [0.4, 0.3, 0.2, 0.1]).low < 0.2
    with pytest.raises(mm.InputError, match="at least two of each class"):
        mm.auc_interval(y_true, [0.4, 0.3, 0.2, 0.1], method="delong")


def test_a_narrow_interval_is_shown_with_more_decimals():
    estimate = mm.Estimate(0.99951, 0.99946, 0.99956, 0.999, "bootstrap")
    assert str(estimate) == "0.999510 (99.9% interval 0.999460 to 0.999560; bootstrap)"


def test_a_tiny_p_value_is_not_shown_as_zero():
    assert "p < 0.001" in str(mm.Comparison(0.2, 0.1, 0.3, 1e-9, 0.95, "a test"))


def test_a_value_that_rounds_to_zero_has_no_sign():
    shown = str(mm.Comparison(-0.0001, -0.1, 0.1, 0.9, 0.95, "a test"))
    assert shown.startswith("difference 0.000 ")
