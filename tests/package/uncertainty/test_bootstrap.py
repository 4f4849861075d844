import math
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import mlmetrics as mm


def bootstrap(*arguments, **options):
    return mm.bootstrap(*arguments, progress=False, **options)


def cases(size=400, prevalence=0.3):
    rng = np.random.default_rng(1)
    y_true = rng.random(size) < prevalence
    return y_true, stats.norm.cdf(rng.normal(1.2 * y_true - 0.8))


def ends(estimate):
    return np.array([estimate.low, estimate.high])


def test_brier_matches_scipys_bootstrap():
    y_true, y_prob = cases()
    theirs = stats.bootstrap(
        [(y_prob - y_true) ** 2], np.mean, method="percentile", random_state=0
    )
    ours = bootstrap(
        "brier_score", y_true, y_prob, n_resamples=10_000, method="percentile"
    )
    assert ours.value == pytest.approx(metrics.brier_score_loss(y_true, y_prob))
    assert ends(ours) == pytest.approx(tuple(theirs.confidence_interval), abs=0.001)


def test_auc_agrees_with_delong_on_many_cases():
    y_true, y_score = cases(5000)
    delong = mm.auc_interval(y_true, y_score, method="delong")
    assert ends(bootstrap("roc_auc", y_true, y_score)) == pytest.approx(
        ends(delong), abs=0.001
    )


@pytest.mark.parametrize("groups", [None, np.arange(400) // 8], ids=["rows", "groups"])
def test_a_name_and_a_function_agree(groups):
    def average_precision(y_true, y_score):
        return mm.average_precision(y_true, y_score)

    options = {"groups": groups, "method": "percentile"}
    by_name = bootstrap("average_precision", *cases(), **options)
    by_function = bootstrap(average_precision, *cases(), **options)
    assert by_name.value == by_function.value
    assert ends(by_name) == pytest.approx(ends(by_function), abs=0.001)


def test_accuracy_varies_with_the_number_of_positives():
    # A model that flags nothing has one accuracy on every stratified resample.
    y_true = [1] * 100 + [0] * 900
    estimate = bootstrap("accuracy", y_true, [0.1] * 1000, n_resamples=10_000)
    expected = stats.binom.ppf([0.025, 0.975], 1000, 0.9) / 1000
    assert ends(estimate) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("metric", ["roc_auc", "recall", "fnr", "balanced_accuracy"])
def test_no_class_drops_out_of_a_resample(metric):
    estimate = bootstrap(metric, [1, 1] + [0] * 50, [0.9, 0.1] + [0.3] * 50)
    assert estimate.method == "Bayesian bootstrap"
    assert estimate.high - estimate.low >= 0.45


@pytest.mark.parametrize(
    "metric", ["average_precision", lambda y, score: mm.roc_auc(y, score)]
)
def test_undefined_resamples_are_counted(metric):
    with pytest.warns(mm.MetricWarning, match="undefined on") as caught:
        bootstrap(
            metric, [1, 1] + [0] * 50, [0.9, 0.1] + [0.3] * 50, method="percentile"
        )
    assert len(caught) == 1
    undefined = int(str(caught[0].message).split()[5])
    assert undefined / 2000 == pytest.approx((50 / 52) ** 52, abs=0.025)


def test_a_functions_own_error_is_not_taken_for_an_undefined_value():
    def fussy(y_true, y_score):
        if len(set(y_score)) < len(y_score):
            raise ValueError("no repeats")
        return 0.0

    with pytest.raises(ValueError, match="no repeats"):
        bootstrap(fussy, *cases())


@pytest.mark.parametrize("metric", ["roc_auc", "accuracy", "log_loss"])
def test_copies_of_a_row_add_nothing_when_grouped(metric):
    y_true, y_score = cases()
    copies = np.tile(y_true, 9), np.tile(y_score, 9)
    names = [f"case {row}" for row in range(400)] * 9
    width = np.ptp(ends(bootstrap(metric, y_true, y_score)))
    grouped = bootstrap(metric, *copies, groups=names)
    assert grouped.method == "Bayesian bootstrap of 400 groups"
    assert np.ptp(ends(grouped)) == pytest.approx(width, rel=0.1)
    assert np.ptp(ends(bootstrap(metric, *copies))) == pytest.approx(width / 3, rel=0.1)


def test_threshold_level_and_seed_are_honoured():
    y_true, y_score = cases()
    usual = bootstrap("f1", y_true, y_score, threshold=0.3)
    assert usual.value == mm.confusion_at(y_true, y_score, 0.3).f1
    half = bootstrap("f1", y_true, y_score, threshold=0.3, level=0.5)
    assert usual.low < half.low < usual.value < half.high < usual.high
    assert usual == bootstrap("f1", y_true, y_score, threshold=0.3)
    assert usual != bootstrap("f1", y_true, y_score, threshold=0.3, random_state=1)


@pytest.mark.parametrize("metric", ["roc_auc", lambda y, s: np.mean(y == (s > 2))])
def test_resamples_that_all_agree_are_refused(metric):
    with pytest.raises(mm.InputError, match=r"Every resample gives 1.*named metric"):
        bootstrap(metric, [1, 0] * 20, [4, 1] * 20, method="percentile")


def test_an_infinite_or_undefined_value_is_explained():
    with pytest.warns(mm.MetricWarning, match="certain and wrong"):
        assert bootstrap("log_loss", [1, 1, 0, 0], [0, 0.5, 0.2, 0.1]).low == math.inf
    with pytest.warns(mm.MetricWarning, match="undefined|nan"):
        assert math.isnan(bootstrap("precision", [1, 1, 0, 0], [0.1] * 4).high)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"metric": "auc"}, "'roc_auc'"),
        ({"metric": lambda y, s: [1]}, "returns one number"),
        ({"metric": "brier_score"}, "probabilities"),
        ({"method": "bca"}, "'percentile'"),
        ({"n_resamples": 10**8}, "limit"),
        ({"n_resamples": 38}, "39 at the very least"),
        ({"level": 0.9999}, "19,999 at the very least"),
        ({"random_state": -1}, "random_state"),
        ({"groups": ["a", "b"]}, "groups has 2"),
        ({"groups": ["a", "b", None, "c"]}, "groups is missing"),
        ({"groups": ["a", "b", "A ", "c"]}, "case or spaces"),
        ({"groups": ["a"] * 4}, "only one group"),
        ({"groups": pd.Series(range(4), index=[3, 2, 1, 0])}, "different indexes"),
    ],
)
def test_unusable_arguments_are_refused(change, message):
    usable = {"metric": "f1", "y_true": pd.Series([1, 0] * 2), "y_score": [4, 3, 2, 1]}
    usable["threshold"] = None if callable(change.get("metric")) else 2
    with pytest.raises(mm.InputError, match=message):
        bootstrap(**usable | change)


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
def test_memory_does_not_grow_with_resamples_times_rows(metric):
    def peak(n_resamples):
        tracemalloc.start()
        bootstrap(metric, *cases(20_000), n_resamples=n_resamples)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(20_000) < 1.2 * peak(2000)


def test_a_function_gets_the_plain_percentile_interval():
    seen = []

    def recorded(y_true, y_score):
        seen.append(y_score[y_true].mean())
        return seen[-1]

    estimate = bootstrap(recorded, *cases(), n_resamples=201)
    assert ends(estimate).tolist() == np.sort(seen[-201:])[[4, -5]].tolist()
    assert estimate.method == "percentile bootstrap"


@pytest.mark.parametrize(
    ("k", "n"), [(40, 40), (39, 40), (0, 20), (7, 20), (990, 1000)]
)
@pytest.mark.parametrize("classes", [2, 5])
def test_a_proportion_lies_between_the_mid_p_and_the_exact_interval(k, n, classes):
    y_true = np.arange(n) % classes
    y_pred = np.where(np.arange(n) < k, y_true, (y_true + 1) % classes)
    low, high = ends(bootstrap("accuracy", y_true, y_pred, n_resamples=20_000))
    at_ends = (stats.binom.sf(k, n, low), low), (stats.binom.cdf(k - 1, n, high), high)
    for beyond, end in at_ends:
        if 0 < end < 1:  # 0.003 is for the noise of resampling
            observed = stats.binom.pmf(k, n, end)
            assert beyond + observed / 2 - 0.003 < 0.025 < beyond + observed + 0.003
    assert (low == 0, high == 1) == (k == 0, k == n)


def test_a_functions_interval_stays_among_its_values():
    def accuracy(y_true, y_pred):
        return np.mean(y_true == y_pred)

    for groups in None, np.arange(100) // 10:
        found = bootstrap(accuracy, [0, 1] * 50, [1, 0] + [0, 1] * 49, groups=groups)
        assert 0.9 <= found.low < found.high == 1


@pytest.mark.parametrize(
    "metric", ["roc_auc", "average_precision", partial(mm.roc_auc, max_fpr=0.1)]
)
def test_a_curve_of_few_steps_varies_as_the_whole_curve_does(metric, monkeypatch):
    y_true, a = cases(4000)
    b = a + np.random.default_rng(2).normal(0, 0.003, len(a))

    def results():
        return bootstrap(metric, y_true, a), mm.compare(metric, y_true, a, b)

    rough = results()
    monkeypatch.setattr("mlmetrics._core.cells._MOST_STEPS", 10**6)
    for found, exact, share in zip(rough, results(), (0.02, 0.25), strict=True):
        assert ends(found) == pytest.approx(
            ends(exact), abs=share * np.ptp(ends(exact))
        )
