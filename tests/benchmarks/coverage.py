"""How often each 95% interval holds the truth: python -m tests.benchmarks.coverage"""

from lessons_lib import uncertainty

from .. import simulations as s

SIZES = (6, 10, 20, 30, 50, 150)

if __name__ == "__main__":
    uncertainty.FEWEST_CASES = 2  # to see what the cut-off guards against
    print(f"{'positives, or cases':<24}", *(f"{size:>5}" for size in SIZES))
    shares = (s.recall_by_wilson, s.recall_by_bootstrap, s.balanced_accuracy)
    classes = (s.f1, s.macro_f1, s.mcc, s.auc, s.average_precision, s.log_loss)
    for each in (*shares, *classes, s.mae, s.mse, s.r2_by_bootstrap, s.difference_in_accuracy):
        row = (f"{s.coverage(each, size, 1000):5.0%}" for size in SIZES)
        print(f"{each.__name__:<24}", *row, flush=True)
