import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import mlmetrics as mm

Y, SCORE = [1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6]


@pytest.mark.parametrize("seed", range(12))
def test_costs_per_case_match_a_search_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, score = np.arange(30) % 2, rng.integers(2, 9, 30)
    weight = rng.integers(0, 4, 30) if seed % 2 else None
    fp_cost = rng.integers(0, 6, 30) if seed % 3 else 2
    fn_cost = rng.integers(0, 6, 30)
    if_wrong = np.where(y, fn_cost, fp_cost) * (1 if weight is None else weight)

    def cost(threshold):
        cells = confusion_matrix(y, score >= threshold, sample_weight=if_wrong)
        return cells[0, 1] + cells[1, 0]

    expected = min([np.inf, *range(8, 1, -1)], key=cost)
    counts = mm.confusion_at(y, score, expected, sample_weight=weight)
    for unit in 1, 0.1, 1e-300, 1e307:
        costs = {"fp_cost": fp_cost * unit, "fn_cost": fn_cost * unit}
        point = mm.cheapest_threshold(y, score, sample_weight=weight, **costs)
        assert point == mm.OperatingPoint(expected, counts)
        assert point.cost == pytest.approx(int(cost(expected)) * unit, 1e-12, 0)


@pytest.mark.parametrize(
    ("fn_cost", "message"),
    [
        ([1, 2, 3], "4 rows but fn_cost has 3"),
        ([1, -2, 3, 4], "fn_cost cannot be negative.*position 1"),
        ([1, None, 3, 4], "fn_cost is missing.*position 1"),
        (["$1", "$2", "$3", "$4"], "fn_cost must hold numbers"),
        ("amount", "fn_cost is 'amount'"),
        ([0, 0, 0, 0], "both 0"),
        (pd.Series([1, 2, 3, 4], index=list("dcba")), "another order"),
    ],
)
def test_a_bad_column_of_costs_is_refused(fn_cost, message):
    y = pd.Series(Y, index=list("abcd"))
    with pytest.raises(mm.InputError, match=message):
        mm.cheapest_threshold(y, SCORE, fp_cost=0, fn_cost=fn_cost)
