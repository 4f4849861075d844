import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, false_positive_rate, selection_rate
from scipy import special
from sklearn import metrics
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import mlmetrics as mm
from mlmetrics.uncertainty.estimates import holm

RNG = np.random.default_rng(0)
N = 900
PEOPLE = pd.DataFrame(
    {"sex": RNG.choice(["f", "m"], N), "age": RNG.choice(["young", "old", "mid"], N)}
)
Y = RNG.random(N) < 0.4
SCORE = special.expit(RNG.normal(size=N) + 2 * Y - 1 + (PEOPLE["age"] == "old"))
FLAGGED, WEIGHT = SCORE >= 0.5, RNG.integers(1, 4, N)


@pytest.mark.parametrize("weight", [None, WEIGHT])
@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("fpr", false_positive_rate),
        ("selection_rate", selection_rate),
        ("f1", metrics.f1_score),
    ],
)
def test_crossed_columns_match_fairlearn(name, theirs, weight):
    expected = MetricFrame(
        metrics=theirs,
        y_true=Y.astype(int),
        y_pred=FLAGGED.astype(int),
        sensitive_features=PEOPLE,
        sample_params={"sample_weight": weight},
    ).by_group
    table = mm.by_group(name, Y, SCORE, PEOPLE, sample_weight=weight, n_resamples=100)
    assert table.index.names == ["sex", "age"]
    assert table["value"].to_dict() == pytest.approx(expected.to_dict())
    assert len(mm.by_group("fpr", Y, SCORE, PEOPLE.to_numpy())) == len(table)
    assert table["n"].to_dict() == PEOPLE.value_counts().to_dict()


@pytest.mark.parametrize("reference", [None, "mid"])
def test_a_plain_rate_gets_wilsons_interval_and_a_gap_near_newcombes(reference):
    age = PEOPLE["age"]
    table = mm.by_group("fpr", Y, SCORE, age, reference=reference)
    for name, row in table.drop(index=reference or []).iterrows():
        other = age == reference if reference else age != name
        sides = [(FLAGGED[r & ~Y].sum(), (r & ~Y).sum()) for r in (age == name, other)]
        wilson = proportion_confint(*sides[0], method="wilson")
        newcombe = confint_proportions_2indep(*sides[0], *sides[1], method="newcomb")
        assert (row.low, row.high) == pytest.approx(wilson)
        assert (row.gap_low, row.gap_high) == pytest.approx(newcombe, abs=0.012)
        assert (row.denominator, row.method[:6]) == (sides[0][1], "Wilson")
    if reference:
        assert table.loc["mid", "gap"] == 0
        assert np.isnan(table.loc["mid", "p_value"])


def test_holms_adjustment_matches_statsmodels_and_skips_what_is_undefined():
    p_values = np.array([0.04, np.nan, 0.001, 0.3, 0.03])
    expected = multipletests(p_values[[0, 2, 3, 4]], method="holm")[1]
    assert holm(p_values) == pytest.approx(np.insert(expected, 1, np.nan), nan_ok=True)


@pytest.mark.parametrize("k", range(7, 13))
def test_a_gaps_interval_and_its_p_value_agree(k):
    found = np.r_[np.arange(20) < 3, np.arange(20) < k]
    row = mm.by_group("recall", [1] * 40, found, np.arange(40) >= 20).loc[True]
    assert (row.gap_low > 0) == (row.p_value < 0.05)


def test_a_clear_gap_stays_significant_among_100_subgroups():
    by = np.arange(20_000) % 100
    flagged = RNG.random(20_000) < np.where(by == 0, 0.4, 0.1)
    p_values = mm.by_group("fpr", [0] * 20_000, flagged, by)["p_value"]
    assert p_values[0] < 0.001
    assert (p_values[1:] > 0.05).all()


@pytest.mark.parametrize("metric", ["balanced_accuracy", "recall_macro", "f1_macro"])
def test_a_class_that_a_subgroup_lacks_makes_no_gap(metric):
    y = [0, 1] * 50 + [0, 1, 2] * 50
    p = [2, 0, *y[2:100], 1, 2, 0, *y[103:]]
    table = mm.by_group(metric, y, p, ["a"] * 100 + ["b"] * 150)
    assert table["value"].tolist() == pytest.approx([0.98, 0.98], abs=0.006)
    assert table["gap"].tolist() == pytest.approx([0, 0], abs=1e-9)


def test_a_gap_leaves_out_a_hard_class_that_only_one_side_has():
    y = np.array([0, 1] * 100 + [0, 1, 2] * 100)
    table = mm.by_group("f1_macro", y, np.where(y == 2, 0, y), np.arange(500) >= 200)
    assert table["value"].tolist() == pytest.approx([1, 5 / 9])
    assert table["gap"].tolist() == [0, 0]


def test_a_subgroups_auc_has_the_usual_interval():
    row = mm.by_group("roc_auc", Y, SCORE, PEOPLE["sex"]).loc["f"]
    women = PEOPLE["sex"] == "f"
    expected = mm.auc_interval(Y[women], SCORE[women])
    assert row.value == expected.value
    assert (row.low, row.high) == pytest.approx(
        (expected.low, expected.high), abs=0.005
    )


@pytest.mark.parametrize("options", [{}, {"sample_weight": [2] * 8 + [1] * 100}])
def test_none_out_of_eight_is_not_certainty(options):
    y, flagged = [0] * 8 + [0, 1] * 50, [0] * 8 + [1, 1, 0, 0] * 25
    by = ["few"] * 8 + ["many"] * 100
    row = mm.by_group("fpr", y, flagged, by, **options).loc["few"]
    assert (row.low, row.high) == pytest.approx((0, 0.32), abs=0.03)


@pytest.mark.parametrize("metric", ["recall", "roc_auc", "average_precision"])
def test_what_is_undefined_is_nan_and_is_not_counted_as_a_test(metric):
    by = np.where(~Y & (np.arange(N) < 60), "none", PEOPLE["sex"])
    table = mm.by_group(metric, Y, SCORE, by, n_resamples=100)
    assert table.loc["none"].drop(["n", "denominator", "method"]).isna().all()
    assert table.drop(index="none").notna().all(axis=None)


def test_a_cluster_that_spans_subgroups_is_resampled_whole():
    # Everyone is seen twice, and the model nearly always repeats its answer.
    again = FLAGGED ^ (np.arange(N) < 20)
    y, flagged, visit = np.tile(Y, 2), np.append(FLAGGED, again), np.repeat([1, 2], N)
    apart, paired = (
        mm.by_group("accuracy", y, flagged, visit, groups=groups).loc[1]
        for groups in (None, np.tile(np.arange(N), 2))
    )
    assert paired.gap_high - paired.gap_low < (apart.gap_high - apart.gap_low) / 3


def test_a_subgroup_of_one_cluster_could_have_any_value():
    cluster = np.arange(N) // 10
    row = mm.by_group("accuracy", Y, SCORE, cluster < 1, groups=cluster).loc[True]
    assert (row.low, row.high, row.gap_low, row.gap_high, row.p_value) == (
        0,
        1,
        -1,
        1,
        1,
    )


def test_subgroups_keep_their_own_order_and_one_has_no_gap():
    order = ["young", "mid", "old", "unborn"]
    by = pd.Categorical(PEOPLE["age"], order)
    assert list(mm.by_group("fpr", Y, SCORE, by).index) == order[:3]
    assert np.isnan(mm.by_group("fpr", Y, SCORE, ["all"] * N).loc["all", "gap"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"by": np.arange(N)}, "limit is 100"),
        ({"by": {"a": np.arange(N) % 11, "b": np.arange(N) % 13}}, "Cross fewer"),
        ({"by": PEOPLE[::-1]}, "different indexes"),
        ({"by": PEOPLE["sex"].mask(Y)}, "by is missing"),
        ({"by": ["f", "F "] * (N // 2)}, "case or spaces"),
        ({"by": "sex"}, "one value for each case"),
        ({"reference": "f"}, r"\('f', 'mid'\)"),
        ({"n_resamples": 10**7}, "limit for 6 subgroups"),
    ],
)
def test_unusable_subgroups_are_refused(change, message):
    with pytest.raises(mm.InputError, match=message):
        mm.by_group("fpr", Y, SCORE, **{"by": PEOPLE} | change)
