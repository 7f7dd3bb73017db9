"""Read an export by the rules of Moodle's and Canvas's importers, and mark as those platforms do.

These are models, written from reading the platforms' sources. They are no substitute for a server.
"""

import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from xml.etree import ElementTree


@dataclass
class Answer:
    right: bool
    feedback: str
    low: float = 0
    high: float = 0
    text: str = ""


@dataclass
class Imported:
    """`boxes` has the answers of each box. A choice question has one box."""

    kind: str
    name: str
    text: str
    boxes: list = field(default_factory=list)
    general: str = ""
    if_wrong: str = ""
    hints: list = field(default_factory=list)


def seen(markup):
    """The words that a browser would show."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<br>", " "))).split())


def matching(answers, typed):
    return next((answer for answer in answers if answer.low <= typed <= answer.high), None)


# Moodle: question/format/xml, question/type/multianswer and question/type/numerical.

_BOX = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
_NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
_ALTERNATIVE = re.compile(rf"(=|%-?\d+%)?({_NUMBER}):({_NUMBER})(?:#(.*))?", re.DOTALL)


def from_moodle(content):
    """The questions in each category, by the names along its path."""
    categories = {}
    for node in ElementTree.fromstring(content).findall("question"):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            questions = categories.setdefault(tuple(n.replace("//", "/") for n in names), [])
        else:
            questions.append(_moodle_question(node))
    return categories


def _moodle_question(node):
    name = re.sub(r"<\S[^>]*>?", "", node.findtext("name/text"))
    question = Imported(node.get("type"), name, node.findtext("questiontext/text"))
    question.general = node.findtext("generalfeedback/text")
    question.hints = [hint.text for hint in node.findall("hint/text")]
    if question.kind == "cloze":
        assert not re.search(r"\{#\d+\}", question.text), "Moodle keeps that for its own boxes"
        question.boxes = [_cloze_box(*box) for box in _BOX.findall(question.text)]
        question.text = _BOX.sub("[box]", question.text)
        return question
    question.boxes = [[]]
    for answer in node.findall("answer"):
        right = {"100": True, "0": False}[answer.get("fraction")]
        text, feedback = answer.findtext("text"), answer.findtext("feedback/text")
        numerical = question.kind == "numerical"
        ends = _moodle_ends(text, answer.findtext("tolerance")) if numerical else (0, 0)
        question.boxes[0].append(Answer(right, feedback, *ends, text))
    return question


def _cloze_box(weight, kind, alternatives):
    assert (weight, kind) == ("1", "NUMERICAL")
    answers = []
    for alternative in re.split(r"(?<!\\)~", alternatives):
        share, value, margin, feedback = _ALTERNATIVE.fullmatch(alternative).groups("")
        feedback = html.unescape(feedback).replace("\\}", "}").replace("\\#", "#")
        right = {"=": True, "%0%": False}[share]
        answers.append(Answer(right, feedback, *_moodle_ends(value, margin), value))
    return answers


def _moodle_ends(value, margin):
    value, margin = float(value), float(margin)
    margin += 1e-14 * max(margin, abs(value), 1e-14)
    return value - margin, value + margin


# Canvas: QTIMigrationTool, gems/plugins/qti_exporter, and the quiz's NumericalQuestion.


def typed_in_canvas(number):
    return float(f"{number:.4f}")


def from_canvas(content):
    """Each question group's title, points and questions."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        (file,) = manifest.findall("{*}resources/{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        root = ElementTree.fromstring(archive.read(file.get("href")))
    for node in root.iter():
        node.tag = node.tag.partition("}")[2]
    idents = [node.get("ident") for node in root.iter() if node.tag in ("section", "item")]
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"[a-z]\w*", ident) for ident in idents)
    groups = []
    for section in root.findall("assessment/section/section"):
        selection = section.find("selection_ordering/selection")
        assert selection.findtext("selection_number") == "1"
        points = float(selection.findtext("selection_extension/points_per_item"))
        groups.append((section.get("title"), points, list(map(_canvas_item, section.iter("item")))))
    return groups


def _canvas_item(node):
    fields = {f[0].text: f[1].text for f in node.iter("qtimetadatafield")}
    text = node.findtext("presentation/material/mattext[@texttype='text/html']")
    question = Imported(fields["question_type"], node.get("title"), text)
    feedback = {each.get("ident"): _comment(each) for each in node.iter("itemfeedback")}
    for ident, comment in feedback.items():
        if re.search("wrong|incorrect", ident):
            question.if_wrong = comment
        elif re.search("general|all", ident):
            question.general = comment
    if question.kind == "numerical_question":
        # Every range counts as right, whatever score its condition sets.
        ranges = [each for each in node.iter("conditionvar") if each.find("vargte") is not None]
        ends = [[Decimal(each.findtext(end)) for end in ("vargte", "varlte")] for each in ranges]
        assert all(end == round(end, 4) for pair in ends for end in pair)
        question.boxes = [[Answer(True, "", *map(float, pair)) for pair in ends]]
        return question
    choices = {
        label.get("ident"): Answer(False, "", text=label.findtext(".//*[@texttype='text/plain']"))
        for label in node.iter("response_label")
    }
    for condition in node.iter("respcondition"):
        if choice := choices.get(condition.findtext("conditionvar/varequal")):
            choice.right = float(condition.findtext("setvar", "0")) > 0
            for link in condition.iter("displayfeedback"):
                choice.feedback = feedback[link.get("linkrefid")]
    question.boxes = [list(choices.values())]
    return question


def _comment(node):
    """What is left once bare wrappers are taken off is stored as text, unless it has a tag."""
    text = node.findtext(".//mattext[@texttype='text/html']")
    while bare := re.fullmatch(r"<(p|div|span)>(.*)</\1>", text, re.DOTALL):
        text = bare[2]
    return text if "<" in text else html.escape(text)
