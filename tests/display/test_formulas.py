from xml.etree.ElementTree import fromstring

import pytest

from lessons_lib.display.formulas import formula


def parts(tex):
    return [part for part in fromstring(formula(tex, "inline")).iter() if not len(part)]


@pytest.mark.parametrize(
    ("tex", "read"),
    [
        (r"y \ln p + (1 - y) \ln(1 - p)", "y ln p+(1−y) ln(1−p)"),
        (r"-\ln 1", "−ln 1"),
        (r"y_k \ln p_k", "yk ln pk"),
        ("2TP", "2TP"),
    ],
)
def test_a_functions_name_stands_apart(tex, read):
    assert "".join(part.text or " " for part in parts(tex)) == read


def test_a_sign_between_words_is_between_upright_names():
    found = [
        (part.tag.partition("}")[2], part.get("mathvariant"))
        for part in parts(r"\text{a} - \text{b c}")
    ]
    assert found == [("mi", "normal"), ("mo", None), ("mi", "normal")]
