"""Simulated students of a project: sound ones in many styles, and ones with a leak."""

import random

from lessons_lib.project import measures, parts

_MODELS = {
    "linear": ("LogisticRegression(max_iter=300, {weight})", "Ridge()"),
    "tree": (
        "DecisionTreeClassifier(max_depth=4, {weight})",
        "DecisionTreeRegressor(max_depth=5)",
    ),
    "neighbours": ("KNeighborsClassifier(40)", "KNeighborsRegressor(10)"),
    "boosting": (
        "HistGradientBoostingClassifier(max_iter=30, max_depth=3, {weight})",
        "HistGradientBoostingRegressor(max_iter=30, max_depth=3)",
    ),
    "forest": (
        "RandomForestClassifier(40, {weight})",
        "RandomForestRegressor(40, max_features=0.3)",
    ),
}
_SCORES = {
    "AUC": "roc_auc_score",
    "MAE": "mean_absolute_error",
    "balanced accuracy": "balanced_accuracy_score",
}
_CODE = """\
from sklearn.compose import make_column_transformer
from sklearn.ensemble import *
from sklearn.impute import SimpleImputer
from sklearn.linear_model import *
from sklearn.metrics import {score} as score
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, KFold, TimeSeriesSplit
from sklearn.neighbors import *
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import *

LABEL, TIME, GROUPS = {design.label!r}, {design.time!r}, {design.groups!r}

def predict(train, rows, numbers={numbers!r}):
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", max_categories=12, sparse_output=False), {names!r}),
    )
    return make_pipeline(columns, {model}).fit(train, train[LABEL]).{predict}

def pairs(table):
    table = table.drop_duplicates()
    units = table[GROUPS] if GROUPS else np.arange(len(table))
    for train, test in {splits}:
        train, test = table.iloc[train], table.iloc[test]
        {apart}
        yield train, test

def tested(table):
    return [(test, predict(train, test{later})) for train, test in pairs(table)]

def evaluate(table):
    return np.mean([score(test[LABEL], predicted) for test, predicted in tested(table)])
"""
_IN_TIME = (
    "[np.split(np.arange(len(table)), [round({train} * len(table))])]",
    "TimeSeriesSplit(3).split(table)",
)
_IN_GROUPS = (
    "GroupShuffleSplit(1, train_size={train}, random_state={seed}).split(table, groups=units)",
    "GroupKFold(3, shuffle=True, random_state={seed}).split(table, groups=units)",
)
_APART = "test = test[~test[GROUPS].isin(train[GROUPS])] if GROUPS else test"
_CLAIM = """\
tests = tested(table)
figures = [score(test[LABEL], predicted) for test, predicted in tests]
truth, predicted = (np.concatenate(each) for each in zip(*((t[LABEL], p) for t, p in tests)))
draws = np.random.default_rng(0).integers(len(truth), size=(40, len(truth)))
reach = {reach}
figure = np.mean(figures)
claim = {{"figure": figure, "low": figure - reach, "high": figure + reach}}
"""
_BY_ROWS = "1.96 * np.std([score(truth[rows], predicted[rows]) for rows in draws])"
_BY_FOLDS = "1.96 * np.std(figures, ddof=1) / len(figures) ** 0.5"
LEAKS = ("training rows", "known later", "random split")


def answers(data, seed, leak=None, kind=None):
    """The code for each part. Intervals ignore groups, as most students' will."""
    rng, design = random.Random(seed), data.design
    features = [name for name in data.new_rows if name not in (design.groups, design.time)]
    features = rng.sample(features, rng.randint(round(0.6 * len(features)), len(features)))
    numbers = [name for name in features if data.labelled[name].dtype.kind in "if"]
    later = [name for name in design.known_later if data.labelled[name].dtype.kind in "if"]
    model = _MODELS[kind or ("forest" if leak else rng.choice(list(_MODELS)))]
    has_folds, is_auc = rng.random() < 0.4, design.measure is measures.AUC
    splits = (_IN_TIME if design.time else _IN_GROUPS)[has_folds]
    if leak == "random split":
        splits = "KFold(3, shuffle=True, random_state={seed}).split(table)"
    code = _CODE.format(
        design=design,
        score=_SCORES[design.metric],
        numbers=numbers,
        names=[name for name in features if name not in numbers],
        model=model[design.measure is measures.MAE].format(
            weight="" if is_auc else "class_weight='balanced'"
        ),
        predict="predict_proba(rows)[:, 1]" if is_auc else "predict(rows)",
        splits=splits.format(train=rng.choice([0.5, 0.6, 0.7, 0.75, 0.8, 0.85]), seed=seed),
        apart={"training rows": "test = train", "random split": ""}.get(leak, _APART),
        later=f", {numbers + later!r}" * (leak == "known later"),
    )
    reach = _BY_FOLDS if has_folds and rng.random() < 0.5 else _BY_ROWS
    return {
        parts.EVALUATION.slug: code,
        parts.PREDICTIONS.slug: "predictions = predict(table, new_rows)",
        parts.CLAIM.slug: _CLAIM.format(reach=reach),
        parts.RECOMMENDATION.slug: 'recommendation = f"Try it: I expect about {figure:.2f}."',
    }


def filled_in(notebook, code):
    """The notebook is parsed JSON."""
    for cell in notebook["cells"]:
        if (slug := cell.get("id")) in code:
            name = parts.PARTS[slug].reference.__name__
            cell["source"] = f'{code[slug]}\ncheck("{slug}", {name})'
    return notebook
