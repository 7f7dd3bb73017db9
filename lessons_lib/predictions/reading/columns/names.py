"""What the name of a column says about it."""

import re

from .layouts import LAYOUTS, fits

_OF = "(y|label|class|value|outcome|target)?s?"
TRUTH = re.compile(
    rf"{_OF}(true|truth|groundtruth|gt|actual|observed|obs|reference|gold){_OF}|y(test|val|valid)"
)
PERHAPS_TRUTH = re.compile(r"y|labels?|targets?|class|outcome")
PREDICTED = re.compile(rf"{_OF}(pred|predict|predicted|prediction|estimate|fitted|hat){_OF}")
SCORE = re.compile(
    r"(y|pred|predict|predicted|prediction|model|pos|positive)?"
    r"(score|prob|proba|probability|probabilitie|confidence|logit|decisionfunction)s?"
    r"(pos|positive)?(percent|pct)?|p|phat"
)
# Taken only when no name fits SCORE.
LONGER_SCORE = re.compile(
    r"(y|ytest|test)?(pred|preds|predict|predicted|prediction|hat)?(pos|positive)?(class)?"
    r"(score|prob|proba|probability|probabilitie)s?(y|pred|predicted|test)?"
)
_WORD_FOR_SCORES = re.compile(
    r"p|(score|prob|proba|probability|probabilitie|logit)s?|confidence|conf|risk|likelihood"
)
_WORD_FOR_MODELS = re.compile(
    r"y?(pred|predict|predicted|prediction|hat)s?|forecasts?|estimated?|fitted|guess|response|"
    r"output|model|baseline|naive|champion|challenger|xgb|xgboost|lgbm|rf|svm|knn|logreg"
)
CASE = re.compile(
    r"((row|case|sample|record|instance|inst|obs|image|item|file)(s|name|index|number|no|num)?|"
    r"index|idx|key|uuid|mrn|(patient|customer|user|subject|person|client|student|participant|"
    r"account|household|member|speaker)(name|number|no|num|code)?)(ids?)?|ids?"
)
_MOMENT = re.compile(r"date|ds|datetime|timestamp")
# What goes before and after a class in the name of its probability column.
_CLASS_COLUMN = re.compile(
    r"(?P<before>p ?\(.*?=|(?:confidence|p|prob|proba|probability) ?\(|"
    r"(?:\.|y_)?(?:pred(?:ict|icted|iction)?[ _.])?"
    r"(?:pred|probability|proba|probs?|scores?|logits?|p)(?:[ _.]?class)?(?:[ _.]|(?=\d)))"
    r"(?P<label>.+?)\)?|(?P<first>.+?)(?P<after>[ _.](?:probability|proba|prob|score|logit))",
    re.IGNORECASE,
)


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def words(name: str) -> list[str]:
    """In lower case.

    >>> words("PredictedPrice"), words("model2_prob (%)")
    (['predicted', 'price'], ['model', '2', 'prob'])
    """
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def is_known(name: str) -> bool:
    patterns = (TRUTH, PERHAPS_TRUTH, PREDICTED, SCORE, LONGER_SCORE)
    of_a_tool = any(fits(layout.predicted, name) for layout in LAYOUTS)
    is_of_a_pair = bool(subject(name, TRUTH) or subject(name, PREDICTED))
    return of_a_tool or is_of_a_pair or any(each.fullmatch(squeezed(name)) for each in patterns)


def is_an_id(name: str) -> bool:
    """By its name alone.

    >>> is_an_id("PassengerId"), is_an_id("File name"), is_an_id("paid"), is_an_id("obs")
    (True, True, False, False)
    """
    is_named_so = CASE.fullmatch(squeezed(name)) or words(name)[-1:] in (["id"], ["ids"])
    return bool(is_named_so) and not is_known(name)


def tells_rows_apart(name: str) -> bool:
    """An ID, or the date that a forecast is for."""
    return is_an_id(name) or bool(_MOMENT.fullmatch(squeezed(name)))


def hints_at_scores(name: str) -> bool:
    return any(map(_WORD_FOR_SCORES.fullmatch, words(name)))


def hints_at_a_model(name: str) -> bool:
    return hints_at_scores(name) or any(map(_WORD_FOR_MODELS.fullmatch, words(name)))


def subject(name: str, role: re.Pattern[str]) -> str | None:
    """What is left of a name that starts or ends with a word for the role.

    >>> subject("actual_rent", TRUTH), subject("Rent (true)", TRUTH), subject("rent", TRUTH)
    ('rent', 'rent', None)
    """
    parts = words(name)
    for word, rest in (parts[:1], parts[1:]), (parts[-1:], parts[:-1]):
        if rest and role.fullmatch(word[0]):
            return "".join(rest)
    return None


def class_named_in(name: str) -> tuple[str, str]:
    """The family of a probability column, and its class. A bare name is of the family "".

    >>> class_named_in(".pred_yes"), class_named_in("P (churn=1)"), class_named_in("pear")
    (('.pred_', 'yes'), ('p (churn=', '1'), ('', 'pear'))
    """
    if match := _CLASS_COLUMN.fullmatch(name):
        return (match["before"] or match["after"]).casefold(), match["label"] or match["first"]
    return "", name
