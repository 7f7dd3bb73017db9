"""`lessons report --json` against pandas and scikit-learn: python -m tests.benchmarks.report

The cost of each option is in report_options.py.
"""

import contextlib
import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn.metrics as sk

from lessons_lib.tools import cli

from .timing import report, side_by_side

PEAK = """
import sys
from lessons_lib.tools import cli
cli.main(sys.argv[1:])
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""


def binary(rng, rows):
    p = rng.beta(1, 4, rows)
    return {"y_true": (rng.uniform(size=rows) < p) * 1, "y_pred": (p >= 0.5) * 1, "y_score": p}


def multiclass(rng, rows):
    p, names = rng.dirichlet([1] * 3, rows), np.array(["apple", "orange", "pear"])
    truth = (rng.uniform(size=(rows, 1)) > p.cumsum(axis=1)[:, :2]).sum(axis=1)
    labels = {"y_true": names[truth], "y_pred": names[p.argmax(axis=1)]}
    return labels | dict(zip(names, p.T, strict=True))


def regression(rng, rows):
    y = rng.normal(size=rows)
    return {"y_true": y, "y_pred": y + rng.normal(size=rows)}


def theirs(path, task):
    table = pd.read_csv(path)
    y, predicted = table.y_true, table.y_pred
    if task is regression:
        sizes = (sk.mean_absolute_error, sk.mean_squared_error, sk.root_mean_squared_error)
        return [metric(y, predicted) for metric in (*sizes, sk.r2_score)]
    of_labels = [sk.accuracy_score, sk.balanced_accuracy_score, sk.matthews_corrcoef]
    if task is multiclass:
        y, predicted = (pd.factorize(labels, sort=True)[0] for labels in (y, predicted))  # faster
        of_labels.append(partial(sk.f1_score, average="macro"))
        return [*(m(y, predicted) for m in of_labels), sk.log_loss(y, table.iloc[:, 2:])]
    of_labels += [sk.precision_recall_fscore_support, partial(sk.fbeta_score, beta=2)]
    of_scores = (sk.roc_auc_score, sk.average_precision_score, sk.log_loss, sk.brier_score_loss)
    return [*(m(y, predicted) for m in of_labels), *(m(y, table.y_score) for m in of_scores)]


def ours(path, *options):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert cli.main(["report", str(path), "--json", *options]) == 0


def peak_in_mb(path, *options):
    command = [sys.executable, "-c", PEAK, "report", str(path), "--json", *options]
    return int(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1]) / 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        large, small = Path(scratch, "large.csv"), Path(scratch, "small.csv")
        for task, target in ((binary, 1), (multiclass, 1), (regression, 0.5)):
            table = pd.DataFrame(task(np.random.RandomState(0), 1_000_000))
            table.to_csv(large, index=False)
            table.head(100_000).to_csv(small, index=False)
            seconds = side_by_side(partial(ours, large), partial(theirs, large, task), rounds=5)
            report(f"{task.__name__}, 1,000,000 rows", *seconds, target)
            many, few = side_by_side(partial(ours, large), partial(ours, small), rounds=3)
            print(f"  {many / few:.1f}× the time of 100,000 rows; peak {peak_in_mb(large):.0f} MB")
