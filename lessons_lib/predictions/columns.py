"""Which column holds the truth, which the predictions and which the scores, by their names."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..tables import Refusal, Table, listed, option

_OF = "(y|label|class|value|outcome|target)?s?"
_TRUTH = re.compile(
    rf"{_OF}(true|truth|groundtruth|gt|actual|observed|obs|reference|gold){_OF}|y(test|val|valid)"
)
_PERHAPS_TRUTH = re.compile(r"y|labels?|targets?|class|outcome")
_PREDICTED = re.compile(rf"{_OF}(pred|predict|predicted|prediction|estimate|fitted|hat){_OF}")
_SCORE = re.compile(
    r"(y|pred|predict|predicted|prediction|model|pos|positive)?"
    r"(score|prob|proba|probability|probabilitie|confidence|logit|decisionfunction)s?"
    r"(pos|positive)?(percent|pct)?|p|phat"
)
_KNIME_PREDICTION = re.compile(r"prediction ?\((.+)\)", re.IGNORECASE)
# What goes before and after a class in the name of its probability column.
_CLASS_COLUMN = re.compile(
    r"(?P<before>p ?\(.*?=|(?:confidence|p|prob) ?\(|"
    r"(?:\.|y_)?(?:pred|probability|proba|prob|score|p)(?:[ _.]?class)?(?:[ _.]|(?=\d)))"
    r"(?P<label>.+?)\)?|(?P<first>.+?)(?P<after>[ _.](?:probability|proba|prob|score))",
    re.IGNORECASE,
)


@dataclass
class Columns:
    truth: int
    predicted: int | None
    score: int | None
    is_weka: bool


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def is_known(name: str) -> bool:
    patterns = (_TRUTH, _PERHAPS_TRUTH, _PREDICTED, _SCORE)
    return any(p.fullmatch(squeezed(name)) for p in patterns) or bool(_KNIME_PREDICTION.match(name))


def class_named_in(name: str) -> tuple[str, str]:
    """The family of a probability column, and its class. A bare name is of the family "".

    >>> class_named_in(".pred_yes"), class_named_in("P (churn=1)"), class_named_in("pear")
    (('.pred_', 'yes'), ('p (churn=', '1'), ('', 'pear'))
    """
    if match := _CLASS_COLUMN.fullmatch(name):
        return (match["before"] or match["after"]).casefold(), match["label"] or match["first"]
    return "", name


def choose(table: Table, truth: str | None, predicted: str | None, score: str | None) -> Columns:
    """Columns that the user named come first. The others are recognised, or left out."""
    named = {"truth": truth, "predicted": predicted, "score": score}
    roles = {role: _find(table, name) for role, name in named.items() if name is not None}
    if len(set(roles.values())) < len(roles):
        raise Refusal("One column was named for two jobs. Name a different one for each.")

    def recognise(role: str, fits: Callable[[str], object]) -> None:
        free = [i for i, name in enumerate(table.names) if i not in roles.values() and fits(name)]
        if role not in roles and len(free) > 1:
            names = listed([table.names[i] for i in free])
            raise Refusal(f"The {role} column could be any of {names}. Choose with {option(role)}.")
        if free:
            roles.setdefault(role, free[0])

    is_weka = [squeezed(name) for name in table.names[:3]] == ["inst", "actual", "predicted"]
    if is_weka:
        recognise("score", lambda name: name == "prediction")
    recognise(
        "predicted", lambda n: _PREDICTED.fullmatch(squeezed(n)) or _KNIME_PREDICTION.match(n)
    )
    if "predicted" in roles and (knime := _KNIME_PREDICTION.match(table.names[roles["predicted"]])):
        recognise("truth", lambda name: name == knime[1])
    recognise("truth", lambda name: _TRUTH.fullmatch(squeezed(name)))
    recognise("truth", lambda name: _PERHAPS_TRUTH.fullmatch(squeezed(name)))
    if not roles.keys() & {"truth", "predicted"}:
        actual, guessed = (_subjects(table.names, word) for word in (_TRUTH, _PREDICTED))
        recognise("truth", lambda name: name in actual and actual[name] in guessed.values())
        recognise("predicted", lambda name: name in guessed and guessed[name] in actual.values())
    if "truth" not in roles:
        raise Refusal(
            f"No column looks like the true labels or values. The columns are "
            f"{listed(table.names)}. Name one with {option('truth')}. If those are data, add a "
            "line of names above them, such as actual,predicted."
        )
    recognise("score", lambda name: _SCORE.fullmatch(squeezed(name)))
    spare = [n for i, n in enumerate(table.names) if i not in roles.values()]
    if "predicted" not in roles and score is None and "label" in map(squeezed, spare):
        raise Refusal(
            f"The column 'label' may hold the predictions. If so, say so with {option('predicted')}"
            f". If not, name the scores with {option('score')}."
        )
    return Columns(roles["truth"], roles.get("predicted"), roles.get("score"), is_weka)


def _subjects(names: list[str], role: re.Pattern[str]) -> dict[str, str]:
    """What is left of each name that starts or ends with a word for the role.

    >>> _subjects(["actual_rent", "Rent (true)", "rent"], _TRUTH)
    {'actual_rent': 'rent', 'Rent (true)': 'rent'}
    """
    subjects = {}
    for name in names:
        words = re.findall(r"[^\W_]+", name.casefold())
        for word, rest in (words[:1], words[1:]), (words[-1:], words[:-1]):
            if rest and role.fullmatch(word[0]):
                subjects[name] = " ".join(rest)
    return subjects


def _find(table: Table, name: str) -> int:
    for form in (str.strip, lambda text: text.strip().casefold()):
        matches = [i for i, each in enumerate(table.names) if form(each) == form(str(name))]
        if len(matches) > 1:
            raise Refusal(f"{len(matches)} columns are called {name!r}. Rename all but one.")
        if matches:
            return matches[0]
    raise Refusal(f"There is no column {name!r}. The columns are {listed(table.names)}.")
