"""Subgroups in which a model behaves differently, beyond what chance explains.

Every comparison is another chance of a type I error. So 5% is divided equally among
the models and the kinds of check (Bonferroni's method), and then among the subgroups.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from mlmetrics._core.errors import listing, shown, unrounded
from mlmetrics._report.calibration import is_poor, poor_subgroups
from mlmetrics._report.evaluation import LEVEL, Evaluation, baselines, plan
from mlmetrics._report.means import mean_tests
from mlmetrics._report.sample import Sample
from mlmetrics.metrics.calibration_error import binned_error
from mlmetrics.metrics.catalogue import METRICS
from mlmetrics.uncertainty.proportions import normal_quantile

FEW_CASES = 30
NEAR_PERFECT = 0.98  # an AUC of 0.99, where guessing is 0 and perfection is 1
_OTHER_CHECKS = 2  # calibration, and the majority rule
_MOST_NAMED = 5


@dataclass
class SubgroupFindings:
    """Findings without their subject, and subgroups whose probabilities are wrong."""

    predicates: list[str] = field(default_factory=list)
    not_calibrated: list[int] = field(default_factory=list)


def in_words(metric: str) -> str:
    """Give a metric's title as it is written within a sentence."""
    title = METRICS[metric].title
    return title.lower() if title.istitle() else title


def the_subgroups(names: pd.Index) -> str:
    return f"the subgroup{'s' * (len(names) > 1)} {listing(names)}"


def independent_units(sample: Sample) -> np.ndarray:
    """Count each subgroup's clusters, or else its rows."""
    subgroups = sample.subgroups
    assert subgroups
    cluster, size = sample.design.cluster, len(subgroups.names)
    if cluster is None:
        return np.bincount(subgroups.of_row)
    return np.bincount(pd.unique(cluster * size + subgroups.of_row) % size)


def about_subgroups(model: Evaluation) -> SubgroupFindings:
    """Make each check of the whole sample again within the subgroups."""
    sample, found = model.sample, SubgroupFindings()
    if not sample.subgroups or len(names := sample.subgroups.names) < 2:
        return found
    metrics = plan(sample).of_subgroups
    alpha = (1 - LEVEL) / (len(sample.models) * (len(metrics) + _OTHER_CHECKS))
    differs = {m: model.by_subgroup(m)["p_value"].to_numpy() < alpha for m in metrics}
    # A subgroup with a basic fault gets that one finding, which explains its gaps.
    explained = dict(_basic_faults(model, differs))
    gaps: dict[int, list[str]] = {}
    behind: list[str] = []
    for metric in metrics:
        table = model.by_subgroup(metric)
        odd = list(_odd_ones(table, metric, differs[metric], list(explained), alpha))
        for k in odd:
            gaps.setdefault(k, []).append(_gap(metric, table.iloc[k]))
        behind += _left_behind(table, metric, differs[metric], odd, list(explained))
    found.predicates += list(explained.values())[:_MOST_NAMED]
    found.predicates += [
        f"has {joined(gaps[k])} in the subgroup {shown(names[k])} than in the other "
        "cases. That is more than chance explains, even allowing for the number of "
        "comparisons. See chapter 17."
        for k in list(gaps)[:_MOST_NAMED]
    ]
    if more := [*list(explained)[_MOST_NAMED:], *list(gaps)[_MOST_NAMED:]]:
        found.predicates.append(
            f"also differs in {the_subgroups(names[more])}. See chapter 17."
        )
    found.predicates += behind

    tested = np.bincount(sample.subgroups.of_row) >= FEW_CASES
    tested[list(explained)] = False
    found.predicates += _hard_labels(model, tested)
    if sample.has_labels:
        found.predicates += _below_majority(model, tested, alpha / len(names))
    found.not_calibrated += explained
    if forecasts := model.model.forecasts:
        poor = np.flatnonzero(
            tested & poor_subgroups(sample, forecasts, alpha / len(names))
        )
        everyone = np.ones(len(forecasts), bool)
        if len(poor) == len(names) and is_poor(sample, forecasts, everyone):
            return found  # a fault of every subgroup is reported once, for the whole
        found.not_calibrated += poor.tolist()
        if len(poor):
            rows = [sample.subgroups.of_row == k for k in poor]
            error = max(binned_error(forecasts.take(each)) for each in rows)
            found.predicates.append(
                f"has poor calibration in {the_subgroups(names[poor])}: its expected "
                f"calibration error there is {'up to ' * (len(poor) > 1)}{error:.2g}. "
                "If you recalibrate all the cases at once, check each subgroup again. "
                "See chapter 12."
            )
    return found


def _basic_faults(
    model: Evaluation, differs: dict[str, np.ndarray]
) -> Iterator[tuple[int, str]]:
    """Find reversal, guessing and leakage among the subgroups that differ."""
    sample, metric = model.sample, plan(model.sample).skill
    table, guessing = model.by_subgroup(metric), baselines(sample)[metric][0]
    near_perfect = guessing + NEAR_PERFECT * (1 - guessing)
    for k in np.flatnonzero(differs[metric]).tolist():
        row = table.iloc[k]
        other = row["value"] - row["gap"]
        where = (
            f"in the subgroup {shown(row.name)}: its {in_words(metric)} there is "
            f"{row['value']:z.3f}, against {other:z.3f} in the other cases."
        )
        if row["value"] < min(guessing, other) and not row["high"] >= guessing:
            fault = (
                "ranks the cases backwards"
                if sample.has_scores
                else "does worse than guessing"
            )
            yield (
                k,
                f"{fault} {where} Check how the labels and the model's answers were "
                "coded in that subgroup. See chapter 17.",
            )
        elif row["low"] <= guessing < other:
            yield k, f"may do no better than guessing {where} See chapter 17."
        elif row["value"] >= near_perfect and 1 - other >= 5 * (1 - near_perfect):
            yield (
                k,
                f"is suspiciously good {where} Did the label leak into a feature of "
                "those cases? See chapter 9.",
            )


def _odd_ones(
    table: pd.DataFrame,
    metric: str,
    differs: np.ndarray,
    named: list[int],
    alpha: float,
) -> Iterator[int]:
    """Pick the subgroups to name, from those that differ from all the other rows.

    One odd subgroup makes each of the others differ from the rest too. So they are
    taken in turn, the clearest first, and each must stand apart from those still left.
    """
    value, n = table["value"].to_numpy(), table["n"].to_numpy()
    gap, low, high = (table[name].to_numpy() for name in ("gap", "gap_low", "gap_high"))
    error = np.where(gap > 0, gap - low, high - gap) / normal_quantile(LEVEL)
    if len(table) == 2:  # both have the same gap, so name the worse one
        order = np.argsort(-value if METRICS[metric].better == "lower" else value)
    else:
        with np.errstate(invalid="ignore", divide="ignore"):
            order = np.argsort(-abs(gap) / error)
    left = ~np.isnan(value)
    left[named] = False
    margin = error * normal_quantile(1 - alpha / len(table)) * (len(table) > 2)
    for k in order[(differs & left)[order]].tolist():
        left[k] = False
        typical = np.average(value[left], weights=n[left]) if left.any() else math.nan
        if (value[k] - typical) * np.sign(gap[k]) > margin[k]:
            yield k
        else:
            left[k] = True


def _left_behind(
    table: pd.DataFrame,
    metric: str,
    differs: np.ndarray,
    odd: list[int],
    explained: list[int],
) -> Iterator[str]:
    """Name those that do clearly worse, if a subgroup was named for doing better."""
    lower_is_better = METRICS[metric].better == "lower"
    lead = table["gap"].to_numpy() * (-1 if lower_is_better else 1)
    worse = differs & (lead < 0)
    worse[odd + explained] = False
    if (lead[odd] > 0).any() and worse.any():
        values = table["value"][worse]
        way, worst = (
            ("high", values.max()) if lower_is_better else ("low", values.min())
        )
        yield (
            f"has a {way}er {in_words(metric)} in {the_subgroups(values.index)} than "
            f"in the other cases, as {way} as {worst:z.3f}. See chapter 17."
        )


def _gap(metric: str, row: pd.Series) -> str:
    value, other = row["value"], row["value"] - row["gap"]
    digits = max(3, 1 - math.floor(math.log10(abs(row["gap"]))))
    return (
        f"a {'higher' if value > other else 'lower'} {in_words(metric)} "
        f"({value:z.{digits}f} against {other:z.{digits}f})"
    )


def joined(phrases: list[str], word: str = "and") -> str:
    *first, last = phrases
    return f"{', '.join(first)} {word} {last}" if first else last


def _hard_labels(model: Evaluation, tested: np.ndarray) -> Iterator[str]:
    scored, subgroups = model.model.scored, model.sample.subgroups
    if not (scored and subgroups):
        return
    soft = np.bincount(subgroups.of_row, (scored.answer != 0) & (scored.answer != 1))
    rows = np.bincount(subgroups.of_row)
    if not soft.any():
        return
    # A model that often says 0 or 1 could do so throughout a small subgroup by chance.
    often = 1 - soft.sum() / rows[soft > 0].sum()
    by_chance = often ** independent_units(model.sample)
    if (hard := tested & (soft == 0) & (by_chance < 1e-6)).any():
        yield (
            f"has hard labels for scores in {the_subgroups(subgroups.names[hard])}: "
            "only 0s and 1s, which hide how it ranks those cases. See chapter 5."
        )


def _below_majority(
    model: Evaluation, tested: np.ndarray, alpha: float
) -> Iterator[str]:
    """Find where one fixed answer for the whole subgroup would clearly do better."""
    sample = model.sample
    subgroups = sample.subgroups
    assert subgroups
    size, classes = len(subgroups.names), len(sample.classes)
    cost = np.ones(len(sample.actual))
    if is_priced := model.threshold_implies_costs:
        cost = np.where(sample.actual == 1, 1 - sample.threshold, sample.threshold)
    at_stake = np.bincount(
        subgroups.of_row * classes + sample.actual, sample.weight * cost, size * classes
    )
    answer = at_stake.reshape(size, classes).argmax(axis=1)[subgroups.of_row]
    saved = cost * model.model.is_right - cost * (answer == sample.actual)
    in_total = np.bincount(subgroups.of_row, sample.weight * saved)
    # If it loses in the sample as a whole, that has a finding already.
    if not (tested & (in_total < 0)).any() or not model.beats_fixed_answer:
        return
    p_zero, _ = mean_tests(sample, subgroups.of_row, saved)
    if (worse := tested & (in_total < 0) & (p_zero < alpha)).any():
        measure = "is more accurate"
        if is_priced:
            threshold = unrounded(sample.threshold)
            measure = f"has a higher net benefit at the threshold {threshold}"
        where = the_subgroups(subgroups.names[worse])
        yield (
            f"is worse than the majority rule in {where}: giving every case there the "
            f"same answer {measure}. See chapter 2."
        )
