"""The code of a worked project, written for one table. The keys show it, and `trials` runs it."""

import textwrap
from dataclasses import dataclass

from ....project import measures, parts
from ....project.data import Design

# For each kind of model: the estimator for classes, and the one for amounts.
MODELS = {
    "linear": (
        ("linear_model", "LogisticRegression", "max_iter=1000"),
        ("linear_model", "Ridge", ""),
    ),
    "forest": (
        ("ensemble", "RandomForestClassifier", "50, min_samples_leaf=5, random_state=0"),
        (
            "ensemble",
            "RandomForestRegressor",
            "50, min_samples_leaf=5, max_features=0.3, random_state=0",
        ),
    ),
}
_SCORES = {
    measures.AUC.name: "lessons_lib.metrics import roc_auc_score",
    measures.MAE.name: "lessons_lib.metrics import mean_absolute_error",
    measures.BALANCED_ACCURACY.name: "sklearn.metrics import balanced_accuracy_score",
}
_EVALUATION = '''\
from sklearn.compose import ColumnTransformer
from sklearn.{module} import {estimator}
from sklearn.impute import SimpleImputer
{folds}from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from {score_import}

LABEL = {label!r}
# Only what is known when the model is used.
NUMBERS = {numbers}
CATEGORIES = {categories}


def predict(train, rows):
    """Gaps are filled and categories learnt from the training rows alone."""
    numbers = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False)
    columns = [("numbers", numbers, NUMBERS), ("categories", categories, CATEGORIES)]
    estimator = {estimator}({settings})
    model = make_pipeline(ColumnTransformer(columns), estimator).fit(train, train[LABEL])
    return model.{predict}


{tested}


def evaluate(table):
    test, predicted = tested({rows})
    return {score}(test[LABEL], predicted)'''
_IN_TIME = '''\
def tested(table, share=0.3):
    """The model will be used on later rows, so it is tested on later rows."""
    times = sorted(table[{time!r}])
    cut = max(times[round((1 - share) * len(times))], sorted(set(times))[1])
    train, test = table[table[{time!r}] < cut], table[table[{time!r}] >= cut]{new_groups}
    return test, predict(train, test)'''
_NEW_GROUPS = "\n    test = test[~test[{0!r}].isin(train[{0!r}])]"
_IN_FOLDS = '''\
def tested(table):
    """Each row is predicted by a model that has not seen {unseen}."""
    folds = {splitter}(4, shuffle=True, random_state=0).split(table{groups})
    pairs = [(table.iloc[train], table.iloc[test]) for train, test in folds]
    predicted = np.concatenate([predict(train, test) for train, test in pairs])
    return pd.concat([test for _, test in pairs]), predicted'''
_CLAIM = """\
from lessons_lib.uncertainty import bootstrap

test, predicted = tested({rows})
interval = bootstrap({score}, test[LABEL], predicted, {groups}resamples=300)
claim = {{"figure": interval.estimate, "low": interval.low, "high": interval.high}}
print(interval)"""
_RECOMMENDATION = '''\
baseline = {baseline}
is_clear = interval.{is_clear} baseline
decision = "Try the model beside what is done now." if is_clear else "Do not use the model yet."
recommendation = f"""
{{decision}}

On rows that it had not seen, its {metric} was {{interval.estimate:{form}}}, with a 95% interval of
{{interval.low:{form}}} to {{interval.high:{form}}}. The baseline, {baseline_in_words},
gets {{baseline:{form}}}. So the gain {{"is" if is_clear else "may be no"}} more than luck. \\
Whether it is worth having
depends on what each kind of mistake costs, which this table does not say.

The interval covers the luck of the test rows, and not a change in the world. Nor does one figure
show whether the model fails some kinds of case more than others. So record every prediction and its
outcome, work out the figure again as outcomes arrive, for each kind of case too, and stop if it
comes near the baseline.
"""
print(recommendation)'''


@dataclass(frozen=True)
class Model:
    """`kind` is one of `MODELS`. The lists name its features."""

    kind: str
    numbers: list[str]
    categories: list[str]
    drops_copies: bool = True

    @property
    def rows(self) -> str:
        """The code for the rows that it is tested on."""
        return "table.drop_duplicates()" if self.drops_copies else "table"


def code_for(design: Design, model: Model) -> dict[str, str]:
    """For each part's slug."""
    is_amount, score = design.measure is measures.MAE, _SCORES[design.metric].split()[-1]
    median = f"{score}(test[LABEL], np.full(len(test), table[LABEL].median()))"
    recommendation = _RECOMMENDATION.format(
        baseline=median if is_amount else "1 / table[LABEL].nunique()",
        is_clear="high <" if is_amount else "low >",
        metric=design.metric,
        form=",.6g" if is_amount else ".2f",
        baseline_in_words=design.measure.baseline,
    )
    groups = f"groups=test[{design.groups!r}], " if design.groups else ""
    return {
        parts.EVALUATION.slug: _evaluation(design, model, score),
        parts.PREDICTIONS.slug: "predictions = pd.Series(predict(table, new_rows), new_rows.index)",
        parts.CLAIM.slug: _CLAIM.format(score=score, groups=groups, rows=model.rows),
        parts.RECOMMENDATION.slug: recommendation,
    }


def _evaluation(design: Design, model: Model, score: str) -> str:
    module, estimator, settings = MODELS[model.kind][design.measure is measures.MAE]
    settings += ', class_weight="balanced"' * (design.measure is measures.BALANCED_ACCURACY)
    splitter = "GroupKFold" if design.groups else "KFold"
    if design.time:
        has_others = design.groups not in (None, design.time)
        new_groups = _NEW_GROUPS.format(design.groups) * has_others
        tested = _IN_TIME.format(time=design.time, new_groups=new_groups)
    else:
        tested = _IN_FOLDS.format(
            unseen="its group" if design.groups else "it",
            splitter=splitter,
            groups=f", groups=table[{design.groups!r}]" if design.groups else "",
        )
    return _EVALUATION.format(
        module=module,
        estimator=estimator,
        folds="" if design.time else f"from sklearn.model_selection import {splitter}\n",
        score_import=_SCORES[design.metric],
        label=design.label,
        numbers=_as_list(model.numbers),
        categories=_as_list(model.categories),
        settings=settings,
        predict="predict_proba(rows)[:, 1]" if design.measure is measures.AUC else "predict(rows)",
        tested=tested,
        rows=model.rows,
        score=score,
    )


def _as_list(names: list[str]) -> str:
    if len(repr(names)) < 80:
        return repr(names)
    return "[\n" + textwrap.indent("".join(f"{name!r},\n" for name in names), "    ") + "]"
