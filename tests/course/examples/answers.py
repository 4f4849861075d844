"""Other answers to the twelve-week course's assignments, by notebook and question.

A pair is a change to the model solution: the text to find, and what replaces it. A
string is a whole answer.
"""

WRONG = {
    "long-jobs": {
        "rates": [
            ('job_class == "L"', 'np.isin(job_class, ["L", "M"])'),
            ("flagged[~long].mean()", "(flagged & ~long).mean()"),
            ("flagged[~long].mean()", "(~long)[flagged].mean()"),
        ],
        "gain": [
            ("max(actual.mean(), 1 - actual.mean())", "1 - actual.mean()"),
            ("max(actual.mean(), 1 - actual.mean())", "0.5"),
            (
                "(actual == flagged).mean() - baseline",
                "abs((actual == flagged).mean() - baseline)",
            ),
        ],
        "threshold": [
            (">= target", "> target"),
            """def highest_threshold(a, s, target):
                return max([0, *(t for t in s if (s[a] > t).mean() >= target)])""",
            ("max(", "min("),
            "def highest_threshold(a, s, target): return np.quantile(s[a], 1 - target)",
        ],
        "expected": [
            ("validation[", "test["),
            ("test[", "validation["),
            ("chosen)", "0.9)"),
        ],
        "within": [
            ("(positive == negatives).sum() / 2", "0"),
            ("(positive == negatives).sum() / 2", "(positive == negatives).sum()"),
            "def auc_within(a, s, g): return mm.roc_auc(a, s)",
            """def auc_within(a, s, g):
                mixed = set(g[a]) & set(g[~a])
                return np.mean([mm.roc_auc(a[g == k], s[g == k]) for k in mixed])""",
        ],
        "prevalence": [("fpr / tpr", "tpr / fpr"), ("odds / (1 + odds)", "odds")],
    },
    "two-facts": {
        "rates": [
            ("alike = training & ", "alike = "),
            ("else actual[training]", "else actual"),
            """def out_of_fold_rates(d, a, fold):
                others = ~np.eye(len(a), dtype=bool)
                both = zip(others & (d == d[:, None]), others)
                return [a[x if x.any() else o].mean() for x, o in both]""",
        ],
        "gap": [
            ("gap.low, gap.high", "-gap.high, -gap.low"),
            ('people["decile_score"]', 'people["decile_score"], level=0.8'),
            # The two AUCs' own margins, combined as if they were independent.
            ("gap.low, gap.high", "gap.difference - 0.017, gap.difference + 0.017"),
        ],
        "verdict": [
            ("low > margin", "low > 0"),
            ("-margin < low and high < margin", "low < 0 < high"),
            ("-margin < low and high < margin", "abs(low + high) / 2 < margin"),
        ],
        "misread": [
            ("0.05 / len(values)", "0.05"),
            ("0.05 / len(values)", "0.05 / 10"),
            (
                "interval.low <= value / 10 <= interval.high",
                "abs(outcomes.mean() - value / 10)"  # Wald's interval
                " <= 2.5 * outcomes.std() / len(outcomes) ** 0.5",
            ),
        ],
        "offer": [
            ("cost / (effect * harm)", "cost / (cost + harm)"),
            ("cost / (effect * harm)", "cost / (cost + effect * harm)"),
            ("cost / (effect * harm)", "cost / harm"),
        ],
        "saving": [
            ("max(0, gain_from_offer.mean())", "0"),
            ("max(0, gain_from_offer.mean())", "gain_from_offer.mean()"),
            (
                "actual * effect * harm - cost",
                "actual * effect * harm - cost * ~actual",
            ),
            ("offered).mean()", "offered).sum() / max(1, offered.sum())"),
        ],
    },
    "complaints": {
        "opinion": [
            "def second_opinion(v, n): return (v * v).sum() / (v * n).sum()",
            "def second_opinion(v, n): return ((v - 1) / (n - 1))[v > 0].mean()",
            "def second_opinion(v, n): return 1 - np.mean(2 * v * (n - v) / (n*n - n))",
        ],
        "strata": [
            ("sizes[name] / (stratum == name).sum()", "1"),
            ("sizes[name] / (stratum == name).sum()", "sizes[name]"),
            (
                "sizes[name] / (stratum == name).sum()",
                "(stratum == name).sum() / sizes[name]",
            ),
        ],
        "interval": [('groups=products["review"],', ""), ("products[", "test[")],
        "shift": [
            ("C=1e9", "C=1"),
            ("1 / fit.coef_", "fit.coef_"),
            ("C=1e9", "C=1e9, fit_intercept=False"),
            ("fit.intercept_[0]", "fit.intercept_[0] / fit.coef_[0, 0]"),
        ],
        "action": [
            ("* false_alarm", "* miss"),
            ("probability * miss", "probability * false_alarm"),
            """def cheapest_action(p, false_alarm, miss, referral):
                if min(p * miss, (1 - p) * false_alarm) > referral:
                    return "ask"
                return "answer" if p >= 0.5 else 'ignore'""",
        ],
        "cutoff": [
            ("logit[actual]", "logit"),
            ("(len(nonconformity) + 1)", "len(nonconformity)"),
            ("np.ceil", "np.floor"),
            ("-np.inf", "-nonconformity[-1]"),
            "def conformal_cutoff(z, a, alpha): return np.quantile(z[a], alpha)",
        ],
    },
}

RIGHT = {
    "long-jobs": {
        "rates": [
            """def long_job_rates(job_class, flagged):
                counts = mm.confusion(job_class == "L", flagged)
                return [counts.recall, counts.fpr, counts.precision]"""
        ],
        "threshold": [
            """def highest_threshold(actual, score, target):
                return mm.threshold_for_recall(actual, score, target).threshold"""
        ],
        "expected": [
            (
                "counts.recall, counts.precision",
                "np.round([counts.recall, counts.precision], 2)",
            )
        ],
        "within": [
            """def auc_within(a, s, g):
                mixed = [g == k for k in set(g[a]) & set(g[~a])]
                aucs = [mm.roc_auc(a[rows], s[rows]) for rows in mixed]
                pairs = [a[rows].sum() * (~a[rows]).sum() for rows in mixed]
                return np.average(aucs, weights=pairs)"""
        ],
        "prevalence": [
            """def lowest_prevalence(tpr, fpr, precision):
                p = np.linspace(0, 1, 10001)
                return p[tpr * p / (tpr * p + fpr * (1 - p)) >= precision][0]"""
        ],
    },
    "two-facts": {
        "gap": [
            ('people["decile_score"]', 'people["decile_score"], method="delong"'),
            """gap = mm.compare(
                "roc_auc", people["arrested"], people["simple"], people["decile_score"],
                method="percentile", n_resamples=1000, random_state=7,
            ); gap_low, gap_high = gap.low, gap.high""",
        ],
        "misread": [("return misread", "return np.array(misread[::-1])")],
    },
    "complaints": {
        "interval": [
            ("progress=False", "progress=False, random_state=7"),
            ("progress=False", 'progress=False, method="percentile"'),
        ],
        "shift": [
            """def temperature_and_shift(z, actual):
                from scipy.optimize import minimize
                def loss(x): return mm.log_loss(actual, expit(z / x[0] + x[1]))
                return minimize(loss, [1, 0], method="Nelder-Mead").x"""
        ],
        "cutoff": [
            """def conformal_cutoff(z, actual, alpha):
                return [-np.inf, *sorted(z[actual])][int(alpha * (actual.sum() + 1))]"""
        ],
    },
}
