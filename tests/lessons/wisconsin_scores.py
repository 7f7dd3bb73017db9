"""The logistic regressions of lessons 08 and 09, on any split."""

from functools import cache

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons_lib import datasets

SEEDS = range(20)
_MODELS = {"full": (range(30), 1), "small": ([1, 4], 1), "timid": (range(30), 1e-6)}


@cache
def held_out(seed):
    """The validation labels, and each model's scores."""
    X, y = datasets.breast_cancer()
    X_train, X_valid, y_train, y_valid = train_test_split(
        X, y, test_size=0.4, stratify=y, random_state=seed
    )
    scores = {}
    for name, (columns, worth) in _MODELS.items():
        # Not C, which scikit-learn 1.10 renames, and older versions have no other name for.
        regression = LogisticRegression(class_weight={0: worth, 1: worth})
        model = make_pipeline(StandardScaler(), regression)
        model.fit(X_train[:, columns], y_train)
        scores[name] = model.predict_proba(X_valid[:, columns])[:, 1]
    return y_valid, scores


def on_most_splits(claim):
    return sum(bool(claim(y, **scores)) for y, scores in map(held_out, SEEDS)) >= 0.9 * len(SEEDS)
