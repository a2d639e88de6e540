"""One round of EM on the digits, beside the same round with scikit-learn."""

import numpy as np
from sklearn.naive_bayes import BernoulliNB

from benchmarks.timing import report, seconds
from tutor.core.semisupervised.bayes import em
from tutor.core.semisupervised.settings import EmSettings
from tutor.formats.datasets import digits


def problem(copies: int) -> tuple[np.ndarray, np.ndarray]:
    x, y = digits()
    return np.tile(x, (copies, 1)), np.tile(np.where(np.arange(len(y)) < 10, y, -1), copies)


def ours(copies: int) -> float:
    rounds = em(*problem(copies), 10, EmSettings())
    next(rounds)
    return seconds(lambda: next(rounds), 41)


def main() -> None:
    x, labels = problem(1)
    known, rest = x[labels >= 0], x[labels < 0]
    rows, classes = (
        np.vstack([known, *[rest] * 10]),
        np.concatenate([labels[labels >= 0], np.repeat(np.arange(10), len(rest))]),
    )
    model = BernoulliNB(binarize=None).fit(known, labels[labels >= 0])

    def theirs() -> None:
        """Each unlabeled row goes in once for each class, weighted by its soft label."""
        model.fit(
            rows, classes, sample_weight=np.concatenate([np.ones(len(known)), model.predict_proba(rest).T.ravel()])
        )

    report("An EM round with BernoulliNB / ours, on the digits", seconds(theirs, 21), ours(1), "at least 2")
    report("An EM round on ten times the rows / on the digits", ours(10), ours(1), "about 10")
    report("An EM round on a hundred times the rows / on ten times", ours(100), ours(10), "about 10")
