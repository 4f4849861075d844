import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import mlmetrics as mm

from .test_best_thresholds import samples

targets = st.integers(0, 10).map(lambda tenths: tenths / 10)


def one_negative_and(positives):
    return [0] + [1] * positives, np.arange(positives + 1) + 2


@given(samples, targets)
def test_recall_is_met_at_the_highest_threshold_that_can(sample, target):
    point, table = mm.threshold_for_recall(*sample, target), mm.sweep(*sample)
    assert point.confusion.recall >= target
    assert (table.loc[table["threshold"] > point.threshold, "tpr"] < target).all()


@given(samples, targets)
def test_fpr_is_met_at_the_lowest_score_that_can(sample, target):
    point, table = mm.threshold_for_fpr(*sample, target), mm.sweep(*sample)
    assert point.confusion.fpr <= target
    assert (table.loc[table["threshold"] < point.threshold, "fpr"] > target).all()


@given(samples, targets)
def test_precision_is_met_with_the_most_recall_or_refused(sample, target):
    rows = mm.sweep(*sample).query("precision >= @target")
    if rows.empty:
        with pytest.raises(mm.InputError, match="No threshold reaches"):
            mm.threshold_for_precision(*sample, target)
    else:
        point = mm.threshold_for_precision(*sample, target)
        assert point.threshold == rows.loc[rows["tp"].idxmax(), "threshold"]


def test_an_unreachable_precision_names_the_best():
    with pytest.raises(mm.InputError, match=r"0\.6667, with 2 right out of 3"):
        mm.threshold_for_precision([0, 1, 1, 0], [9, 8, 7, 6], 0.9)


# Tong, Feng and Li (2018), as computed by the R package nproc.
@pytest.mark.parametrize(("recall", "needed"), [(0.9, 29), (0.95, 59), (0.99, 299)])
def test_published_sample_sizes(recall, needed):
    y, score = one_negative_and(needed)
    assert mm.threshold_for_recall(y, score, recall, confidence=0.95).confusion.fn == 0
    with pytest.raises(mm.InputError, match=f"{needed} positive .* has {needed - 1}"):
        mm.threshold_for_recall(y[:-1], score[:-1], recall, confidence=0.95)

    fpr, mirrored = 1 - recall, {"pos_label": 0, "confidence": 0.95}
    assert mm.threshold_for_fpr(y, -score, fpr, **mirrored).confusion.fp == 0
    with pytest.raises(mm.InputError, match=f"{needed} negative"):
        mm.threshold_for_fpr(y[:-1], -score[:-1], fpr, **mirrored)


def test_100_positives_promise_95_percent_at_their_second_lowest_score():
    y, score = one_negative_and(100)
    point = mm.threshold_for_recall(y, score, 0.95, confidence=0.95)
    assert point.threshold == sorted(score[1:])[1]


@given(st.integers(60, 3000), st.sampled_from([0.5, 0.9, 0.95]), st.floats(0.5, 0.95))
def test_the_promise_is_kept_with_no_miss_to_spare(n, target, confidence):
    y, score = one_negative_and(n)
    k = mm.threshold_for_recall(y, score, target, confidence=confidence).confusion.fn
    # The true FNR at the j-th lowest of n scores has the distribution Beta(j, n+1-j).
    kept, kept_one_higher = (
        stats.beta.cdf(1 - target, j, n + 1 - j) for j in (k + 1, k + 2)
    )
    assert kept_one_higher - 1e-9 < confidence <= kept + 1e-9


@pytest.mark.parametrize("levels", [3, 11, 1000])
def test_promises_hold_with_tied_scores(levels):
    rng, y, trials = np.random.default_rng(0), np.arange(120) < 60, 200
    broken = np.zeros(2)
    for _ in range(trials):
        score = rng.integers(levels, size=120) + 2
        low = mm.threshold_for_recall(y, score, 0.65, confidence=0.9).threshold
        high = mm.threshold_for_fpr(y, score, 0.35, confidence=0.9).threshold
        population = np.arange(levels) + 2
        broken += (population >= low).mean() < 0.65, (population >= high).mean() > 0.35
    assert broken.max() <= stats.binom.ppf(0.99, trials, 0.1)


def test_an_fpr_that_no_score_meets_flags_nothing():
    point = mm.threshold_for_fpr([0, 1, 0], [0.7, 0.7, 0.2], 0.1)
    assert point == mm.OperatingPoint(np.inf, mm.Confusion(tp=0, fp=0, fn=1, tn=2))


@pytest.mark.parametrize(
    ("function", "target", "confidence", "message"),
    [
        (mm.threshold_for_recall, 95, None, "target is 95"),
        (mm.threshold_for_recall, 0.5, 95, "confidence is 95"),
        (mm.threshold_for_fpr, 0.5, 1, "confidence is 1"),
        (mm.threshold_for_recall, 1, 0.9, "No number of cases"),
        (mm.threshold_for_fpr, 0, 0.9, "No number of cases"),
    ],
)
def test_impossible_requests_are_refused(function, target, confidence, message):
    with pytest.raises(mm.InputError, match=message):
        function([0, 1], [0.2, 0.7], target, confidence=confidence)


def test_an_empty_promise_needs_no_cases():
    y, score = [0, 1], [0.2, 0.7]
    assert mm.threshold_for_recall(y, score, 0, confidence=0.9).threshold == np.inf
    assert mm.threshold_for_fpr(y, score, 1, confidence=0.9).threshold == 0.2


@pytest.mark.parametrize("unit", [1, 0.1, 1 / 3])
@given(samples, targets, st.integers(0, 100))
def test_weights_of_any_scale_choose_what_repeated_rows_do(unit, sample, target, seed):
    y, score = np.append(sample, [[1], [9]], axis=1)  # so any precision can be reached
    weight = np.random.default_rng(seed).integers(1, 4, len(y))
    for find in (
        mm.threshold_for_recall,
        mm.threshold_for_fpr,
        mm.threshold_for_precision,
    ):
        expected = find(y.repeat(weight), score.repeat(weight), target).threshold
        assert find(y, score, target, sample_weight=weight * unit).threshold == expected


@pytest.mark.parametrize(
    ("find", "target", "counted"),
    [(mm.threshold_for_recall, 0.9, 1), (mm.threshold_for_fpr, 0.1, 0)],
)
def test_a_promise_counts_rows_and_needs_equal_weights_in_its_class(
    find, target, counted
):
    y, score = np.arange(200) % 2, np.arange(200)
    weight = np.where(y == counted, 50, 1 + score)
    point = find(y, score, target, sample_weight=weight, confidence=0.95)
    assert point.threshold == find(y, score, target, confidence=0.95).threshold
    assert point.confusion == mm.confusion_at(
        y, score, point.threshold, sample_weight=weight
    )
    with pytest.raises(mm.InputError, match=r"differs among the.*equally likely"):
        find(y, score, target, sample_weight=weight[::-1], confidence=0.95)
