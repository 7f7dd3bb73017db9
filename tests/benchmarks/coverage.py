"""How often each 95% interval holds the truth: python -m tests.benchmarks.coverage [groups]"""

import sys

from lessons_lib import uncertainty
from tests.uncertainty import simulations as s

SIZES = (6, 10, 20, 30, 50, 150)


def table(heading, simulations):
    print(f"{heading:<24}", *(f"{size:>5}" for size in SIZES))
    for each in simulations:
        row = (f"{s.coverage(each, size, 1000):5.0%}" for size in SIZES)
        print(f"{each.__name__:<24}", *row, flush=True)


if __name__ == "__main__":
    uncertainty.FEWEST_CASES = 2  # to see what the cut-off guards against
    if sys.argv[1:] != ["groups"]:
        shares = (s.recall_by_wilson, s.recall_by_bootstrap, s.balanced_accuracy)
        classes = (s.f1, s.macro_f1, s.mcc, s.auc, s.average_precision, s.log_loss)
        others = (s.mae, s.mse, s.r2_by_bootstrap, s.difference_in_accuracy)
        table("positives, or cases", (*shares, *classes, *others))
    by_group = (s.accuracy_by_group, s.auc_by_group, s.mae_by_group, s.difference_by_group)
    table("groups", (s.accuracy_ignoring_groups, *by_group))
