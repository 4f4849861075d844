"""What looks wrong, in plain words, each with the chapter that explains it."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from mlmetrics._core.errors import listing, shown, unrounded
from mlmetrics._core.rounding import decimal
from mlmetrics._report.calibration import is_poor
from mlmetrics._report.evaluation import Evaluation, baselines, plan
from mlmetrics._report.sample import Sample
from mlmetrics._report.subgroups import (
    FEW_CASES,
    NEAR_PERFECT,
    about_subgroups,
    in_words,
    the_subgroups,
)
from mlmetrics.metrics.calibration_error import binned_error

FEW_CLUSTERS = 20
_FAR_AHEAD = 0.94  # an AUC of 0.97, where guessing is 0 and perfection is 1


def about_the_cases(sample: Sample) -> Iterator[str]:
    yield from _few_cases(sample)
    cluster = sample.design.cluster
    if cluster is not None and cluster.max() + 1 < FEW_CLUSTERS:
        yield (
            "There are too few clusters for firm conclusions: groups has only "
            f"{cluster.max() + 1}. With fewer than {FEW_CLUSTERS}, the intervals are "
            "wide, however many rows each has. See chapter 15."
        )
    if (subgroups := sample.subgroups) and sample.has_scores:
        share = np.bincount(subgroups.of_row, sample.actual) / np.bincount(
            subgroups.of_row
        )
        if (unranked := share % 1 == 0).any():
            yield (
                f"AUC is left out for {the_subgroups(subgroups.names[unranked])}, "
                "because it needs cases of both classes. So is any rate with no cases "
                "to count. See chapter 17."
            )


def _few_cases(sample: Sample) -> Iterator[str]:
    classes, actual, weight = sample.classes, sample.actual, sample.weight
    rows = np.bincount(actual, minlength=len(classes))
    few = (rows > 0) & (rows < FEW_CASES)
    if not sample.is_binary and few.any():
        yield (
            f"There are too few cases of {listing(compress(classes, few))} for firm "
            f"conclusions: under {FEW_CASES} in a class, and as few as "
            f"{rows[few].min()}. Their rates are uncertain, and so is a macro average. "
            "See chapter 10."
        )
    elif few.any():
        for k in np.flatnonzero(few):
            kind = "positives" if k == 1 else "negatives"
            yield (
                f"There are too few {kind} for firm conclusions: only {rows[k]} cases "
                f"of {shown(classes[k])}. One more mistake among them would move a "
                f"rate by about {1 / rows[k]:.2f}. See chapter 10."
            )
    if not sample.design.has_unequal_weights:
        return
    with np.errstate(invalid="ignore", divide="ignore"):  # Kish's formula
        total, squares = (
            np.bincount(actual, w, len(rows)) for w in (weight, weight**2)
        )
        effective = total**2 / squares
    if (heavy := ~few & (effective < FEW_CASES - 0.5)).any():
        yield (
            "A few rows carry most of the weight of "
            f"{listing(compress(classes, heavy))}: the effective "
            f"sample size is only {effective[heavy].min():.0f}. That widens the "
            "intervals, so label more cases like the heavy ones. See chapter 10."
        )


def about_a_model(model: Evaluation, models: list[Evaluation]) -> list[str]:
    """Give sentences about one of the models, the most basic fault first."""
    subject = "The model" if model.name == "model" else shown(model.name)
    within = about_subgroups(model)
    predicates = (
        *_kind_of_answers(model),
        *_skill(model, models),
        *(_predictions(model) if model.sample.has_labels else ()),
        *within.predicates,
        *_probabilities(model, within.not_calibrated),
    )
    return [f"{subject} {predicate}" for predicate in predicates]


def _kind_of_answers(evaluation: Evaluation) -> Iterator[str]:
    model, sample = evaluation.model, evaluation.sample
    left_out = "The Brier score, log loss and calibration are left out."
    if model.hard_labels:
        yield (
            f"has hard labels for scores: only {model.hard_labels}, which hide how it "
            f"ranks cases. Pass a column of predict_proba. {left_out} See chapter 5."
        )
    elif model.scored and not model.forecasts:
        score = model.scored.answer
        where = _where(sample, (score < 0) | (score > 1), "Those outside 0 to 1")
        uncut = "So is all that needs a threshold: pass threshold= to get it. "
        yield (
            f"has scores from {score.min():.3g} to {score.max():.3g}, which are not "
            f"probabilities. {where}{left_out} {uncut * (not sample.has_labels)}"
            "See chapter 12."
        )
    elif model.not_probabilities:
        yield (
            "has scores that are not probabilities, so only its top class is judged. "
            f"{model.not_probabilities} See chapter 12."
        )
    if (
        not sample.has_scores
        and (invalid := model.labels.answer == len(sample.classes)).any()
    ):
        yield (
            f"gives no valid answer in {invalid.sum():,} of the {len(invalid):,} rows. "
            f"{_where(sample, invalid, 'They')}Each counts as a mistake. See chapter 7."
        )


def _where(sample: Sample, rows: np.ndarray, subject: str) -> str:
    """Name the subgroups that hold all of some rows, if that is no coincidence."""
    if not (subgroups := sample.subgroups):
        return ""
    held = np.bincount(subgroups.of_row[rows], minlength=len(subgroups.names))
    proportion = np.mean(held[subgroups.of_row] > 0)
    if proportion ** (held.sum() - np.count_nonzero(held)) >= 0.001:
        return ""
    return f"{subject} are all in {the_subgroups(subgroups.names[held > 0])}. "


def _skill(model: Evaluation, models: list[Evaluation]) -> Iterator[str]:
    metric, has_scores = plan(model.sample).skill, model.sample.has_scores
    skill, guessing = model.estimate(metric), baselines(model.sample)[metric][0]
    its = f"its {in_words(metric)} of {skill.value:z.3f}"
    chapter = f"See chapter {5 if has_scores else 7}."
    if model.direction < 0 and has_scores:
        yield (
            f"ranks the cases backwards: {its} is below one half. The scores may be "
            "for the other class, so check pos_label and the column of predict_proba. "
            f"{chapter}"
        )
    elif model.direction < 0:
        yield (
            f"does worse than guessing: {its} is below 0. The classes may be mixed up, "
            f"so check their names and the order of any columns. {chapter}"
        )
    elif model.direction == 0:
        interval = f", with an interval of {skill.low:z.3f} to {skill.high:z.3f}"
        yield (
            f"may {'rank' if has_scores else 'do'} no better than guessing, which gets "
            f"{guessing:g}: its {in_words(metric)} is {skill.value:z.3f}"
            f"{interval * (skill.high > skill.low)}. {chapter}"
        )
    else:
        yield from _leakage(model, models, metric, guessing)


def _leakage(
    model: Evaluation, models: list[Evaluation], metric: str, guessing: float
) -> Iterator[str]:
    """Doubt a model that is nearly perfect, or close to it and far ahead of others."""

    def skill(each: Evaluation) -> float:
        return (each.estimate(metric).value - guessing) / (1 - guessing)

    rivals = [m for m in models if m.direction > 0 and skill(m) < _FAR_AHEAD]
    best = max(rivals, key=skill, default=None)
    is_far_ahead = best is not None and 1 - skill(best) >= 5 * (1 - skill(model))
    if skill(model) < (_FAR_AHEAD if is_far_ahead else NEAR_PERFECT):
        return
    evidence = f"its {in_words(metric)} is {decimal(model.estimate(metric).value)}"
    if best and is_far_ahead:
        evidence += (
            f", against {best.estimate(metric).value:.3f} for {shown(best.name)}"
        )
    yield (
        f"separates the classes {'almost ' * (skill(model) < 1)}perfectly: {evidence}. "
        "Did the label leak? Some tasks are this easy, but check that it was not "
        "trained on these cases, and that no feature is a copy or a result of the "
        "label. See chapter 9."
    )


def _predictions(model: Evaluation) -> Iterator[str]:
    sample, predicted = model.sample, model.model.labels.answer
    if not model.beats_fixed_answer:
        accuracy, majority = model.estimate("accuracy").value, sample.proportions.max()
        verdict = "may be no better" if accuracy > majority + 1e-12 else "is no better"
        at = f" at the threshold {unrounded(sample.threshold)}" * sample.has_scores
        text = (
            f"{verdict} than the majority rule{at}: its accuracy is {accuracy:.3f}, "
            f"against {majority:.3f}."
        )
        if sample.has_scores and not np.ptp(predicted):
            text += f" It flags {'every' if predicted[0] else 'no'} case."
        if sample.has_scores and model.direction > 0:
            yield (
                f"{text} Its scores do tell the classes apart, so judge the threshold "
                "by what its mistakes cost. See chapter 2 and chapter 13."
            )
        else:
            yield f"{text} See chapter 2."
    if not sample.has_scores and len(never := np.setdiff1d(sample.actual, predicted)):
        yield (
            f"never predicts {listing(sample.classes[k] for k in never)}, so it misses "
            "every such case. See chapter 7."
        )


def _probabilities(evaluation: Evaluation, set_aside: list[int]) -> Iterator[str]:
    """Judge the probabilities, except in subgroups that have their own finding."""
    model, sample = evaluation.model, evaluation.sample
    if not (forecasts := model.forecasts):
        return
    rows = np.ones(len(forecasts), bool)
    if sample.subgroups:
        rows = ~np.isin(sample.subgroups.of_row, set_aside)
    if is_poor(sample, forecasts, rows):
        judged = forecasts.take(rows)
        forecast, outcome = (
            np.average(values, weights=judged.weight)
            for values in (judged.answer.astype(float), judged.positive)
        )
        means = (
            f"Its probabilities average {forecast:.3g}, and the prevalence is"
            if sample.has_scores
            else f"Its top probability averages {forecast:.3g}, and its accuracy is"
        )
        cure = "Recalibrate it before you rely on its probabilities. "
        yield (
            f"has poor calibration{' in the other subgroups too' * bool(set_aside)}: "
            f"its expected calibration error is {binned_error(judged):.2g}. {means} "
            f"{outcome:.3g}. {cure * (evaluation.direction > 0)}See chapter 12."
        )
    if model.given.kind == "table":
        ruled_out = model.given.of_true_class() == 0
    else:
        ruled_out = forecasts.answer == ~forecasts.positive
    if ruled_out.any():
        yield (
            f"gives the true class a probability of 0 in {ruled_out.sum():,} of the "
            f"cases, so its log loss is infinite. {_where(sample, ruled_out, 'They')}"
            "Rounding probabilities to 0 or 1 can cause this. See chapter 12."
        )
