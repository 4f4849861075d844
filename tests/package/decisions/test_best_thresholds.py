from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import matthews_corrcoef

import mlmetrics as mm

# Both classes occur, and scores tie often.
samples = st.lists(st.tuples(st.booleans(), st.integers(2, 8)), max_size=20).map(
    lambda rows: np.array([(True, 5), (False, 4), *rows]).T
)
EXACT = {
    "f1": lambda c: Fraction(2 * c.tp, 2 * c.tp + c.fp + c.fn),
    "accuracy": lambda c: c.tp + c.tn,
    "youden": lambda c: Fraction(c.tp, c.tp + c.fn) - Fraction(c.fp, c.fp + c.tn),
}


def search(y, score, goal):
    """Try every threshold in exact arithmetic; max keeps the first of equals."""
    falling = [np.inf, *sorted(set(score), reverse=True)]
    best = max(falling, key=lambda t: goal(mm.confusion_at(y, score, t)))
    return mm.OperatingPoint(best, mm.confusion_at(y, score, best))


@given(samples, st.sampled_from(list(EXACT)))
def test_best_threshold_matches_an_exact_search(sample, metric):
    assert mm.best_threshold(*sample, metric) == search(*sample, EXACT[metric])


def test_values_that_differ_only_by_rounding_are_equal():
    # Youden's index is 1/3 - 0, 2/3 - 1/3 and 1 - 2/3, and the last is a hair higher.
    assert mm.best_threshold([0, 1] * 3, range(2, 8), "youden").threshold == 7
    # One miss at 0.3 costs as much as three false alarms at 0.1.
    point = mm.cheapest_threshold([1, 0, 0, 0], [2, 3, 4, 5], fp_cost=0.3, fn_cost=0.9)
    assert point.threshold == np.inf


def test_best_mcc_matches_scikit_learn():
    rng = np.random.default_rng(0)
    y = rng.random(200) < 0.3
    score = (y + rng.normal(size=200)).round(1)
    best = max(matthews_corrcoef(y, score >= t) for t in np.unique(score))
    assert mm.best_threshold(y, score, "mcc").confusion.mcc == pytest.approx(best)


def test_the_best_mcc_of_a_backwards_model_flags_only_a_negative():
    point = mm.best_threshold([0, 0, 0, 1], [0.9, 0.8, 0.7, 0.1], "mcc")
    assert (point.threshold, point.confusion.mcc) == (0.9, pytest.approx(-1 / 3))


def test_constant_scores_have_no_best_mcc():
    with pytest.raises(mm.InputError, match=r"0\.3 for every case"):
        mm.best_threshold([0, 1], [0.3, 0.3], "mcc")


@given(samples, st.integers(0, 5), st.integers(1, 5))
def test_cheapest_threshold_matches_an_exact_search(sample, fp_cost, fn_cost):
    expected = search(*sample, lambda c: -fp_cost * c.fp - fn_cost * c.fn)
    for unit in 1, 0.1, 1e307:
        costs = {"fp_cost": fp_cost * unit, "fn_cost": fn_cost * unit}
        assert mm.cheapest_threshold(*sample, **costs) == expected


def test_only_the_cheapest_threshold_has_and_shows_a_cost():
    y, score = [1, 0, 1, 0, 1], [0.9, 0.8, 0.7, 0.6, 0.5]
    costs = {"fp_cost": 700, "fn_cost": 450}
    assert mm.cheapest_threshold(y, score, **costs).cost == 2 * 450
    point = mm.cheapest_threshold(y, score, sample_weight=[1, 1, 4, 2, 1], **costs)
    assert (point.threshold, point.cost) == (0.7, 700 + 450)
    assert repr(point).endswith(", cost=1150)")
    assert "total cost is 1,150." in point._repr_html_()
    other = mm.best_threshold(y, score)
    assert other.cost is None
    assert "cost" not in repr(other) + other._repr_html_()


def test_calibrated_probabilities_are_cheapest_at_the_share_of_the_costs():
    p = np.arange(1, 100) / 100
    point = mm.cheapest_threshold(
        [1] * 99 + [0] * 99,
        np.tile(p, 2),
        fp_cost=1,
        fn_cost=5,
        sample_weight=np.r_[p, 1 - p],
    )
    assert point.threshold == 0.17  # the first score above 1/6


@pytest.mark.parametrize(
    "call",
    [
        mm.best_threshold,
        lambda *a, **k: mm.cheapest_threshold(*a, fp_cost=1, fn_cost=2, **k),
        lambda *a, **k: mm.net_benefit(*a, **k).to_dict(),
    ],
)
def test_a_weight_repeats_a_row_and_a_class_can_be_named(call):
    y, p = np.array([1, 0, 1, 0, 1]), np.array([0.9, 0.8, 0.6, 0.4, 0.2])
    weight = [1, 3, 0, 2, 4]
    named = np.where(y, "a", "b")
    assert call(named, p, pos_label="a", sample_weight=weight) == call(
        y.repeat(weight), p.repeat(weight)
    )


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_returned_threshold_reproduces_its_counts(dtype):
    y, score = [1, 0, 1, 0], np.array([0.9, 0.8, 0.7, 0.6], dtype)
    point = mm.best_threshold(y, score)
    assert type(point.threshold) is float
    assert point.threshold == float(score[2])
    assert point.confusion == mm.confusion_at(y, score, point.threshold)


def test_an_operating_point_shows_class_names_as_text():
    html = mm.best_threshold(["<b>", "x"], [0.7, 0.2], pos_label="<b>")._repr_html_()
    assert "0.7 or more" in html
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


@pytest.mark.parametrize(
    ("costs", "message"),
    [((0, 0), "both 0"), ((-1, 1), "fp_cost is -1"), ((1, np.inf), "fn_cost is inf")],
)
def test_bad_costs_are_refused(costs, message):
    with pytest.raises(mm.InputError, match=message):
        mm.cheapest_threshold([0, 1], [0.2, 0.7], fp_cost=costs[0], fn_cost=costs[1])


def test_an_unknown_metric_and_a_single_class_are_refused():
    with pytest.raises(mm.InputError, match="'youden'"):
        mm.best_threshold([0, 1], [0.2, 0.7], "auc")
    with pytest.raises(mm.InputError, match="only one class"):
        mm.best_threshold([1, 1], [0.2, 0.7])


@given(samples)
def test_net_benefit_is_the_cost_saved_over_flagging_nothing(sample):
    y, p = sample[0], sample[1] / 10
    table = mm.net_benefit(y, p, thresholds=[0.5, 0, 0.2, 0.7])
    assert table["threshold"].tolist() == [0.5, 0, 0.2, 0.7]
    for row in table.itertuples():
        odds = row.threshold / (1 - row.threshold)
        for flagged, benefit in (
            (p >= row.threshold, row.model),
            (y > -1, row.treat_all),
        ):
            cost = np.where(y, ~flagged, odds * flagged).mean()
            assert benefit == pytest.approx(y.mean() - cost)
        assert row.treat_none == 0


def test_net_benefit_grids():
    default = mm.net_benefit([0, 1], [0.2, 0.7])
    assert default["threshold"].tolist() == [i / 100 for i in range(1, 100)]
    expected = pd.DataFrame(
        {
            "threshold": [0, 0.5, 1],
            "model": [0.5, 0.5, np.nan],
            "treat_all": [0.5, 0, np.nan],
            "treat_none": 0.0,
        }
    )
    pd.testing.assert_frame_equal(
        mm.net_benefit([0, 1], [0.2, 0.7], thresholds=3), expected
    )


def test_net_benefit_needs_probabilities():
    with pytest.raises(mm.InputError, match="thresholds holds 20"):
        mm.net_benefit([0, 1], [0.2, 0.7], thresholds=[0.1, 20])
    with pytest.raises(mm.InputError, match="y_prob must hold probabilities"):
        mm.net_benefit([0, 1], [2, 7])
