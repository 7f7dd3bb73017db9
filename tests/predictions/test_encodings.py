"""Unicode and Windows-1252 are recognised, and any other encoding can be named."""

import contextlib
import io
import json

import pandas as pd
import pytest

from lessons_lib.predictions import Refusal, read_predictions
from lessons_lib.tables.decoding import decode
from lessons_lib.tools import cli

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
NUMBERS = "y,score\n" + "1,0.123456789\n" * 30_000  # more than chardet reads unless it is told to
POLISH = "y,pred\nłagodny,łagodny\nzły,łagodny\n"
WESTERN = {
    "empty": "",
    "tiny": "y,p\n1,1",
    "one accent": "student\nZoë\nAda\n",
    "an accent at the very end": "student\nRené",
    "numbers alone": NUMBERS,
    "a late accent": NUMBERS + "é,0.5\n",
    "mentions an encoding": 'y,page\né,<meta charset="utf-16">\n',
    "symbols": "y;p\n€1\xa0234;£2\n",
}


@pytest.mark.parametrize("text", WESTERN.values(), ids=WESTERN)
def test_western_text_is_recognised(text):
    files = [text.encode("cp1252"), text.encode()]
    files += [("\ufeff" + text).encode(name) for name in ["utf-8", *WIDE]]
    assert [decode(file).utf8 == text.encode() for file in files] == [True] * 7


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("BMI,y\n20,bénin\n", "utf-8"),
        ("y,p\n\x1b[2J,é\n", "cp1252"),
        (NUMBERS + "René", "cp1252"),
        (NUMBERS, "utf-16-le"),
        (NUMBERS * 5 + "é,0.5\n", "cp1252"),
    ],
    ids=[
        "starts like a bitmap",
        "control characters",
        "ends in its only accent",
        "no mark",
        "a far accent",
    ],
)
def test_text_that_misleads_chardet_is_never_misread_and_can_be_named(text, encoding):
    with contextlib.suppress(Refusal):
        assert decode(text.encode(encoding)).utf8 == text.encode()
    assert decode(text.encode(encoding), encoding).utf8 == text.encode()


@pytest.mark.parametrize("name", ["王小明李华张伟", "Александр Пушкин", "Łukasz 😀"])
@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_in_any_script_is_recognised_without_a_warning(name, encoding, mark):
    text = "student,name\n" + f"1,{name}\n" * 200
    decoded = decode((mark + text).encode(encoding))
    assert (decoded.utf8, decoded.warning) == (text.encode(), None)


def test_the_command_shows_the_accents_and_takes_an_encoding(tmp_path, capsys):
    (path := tmp_path / "p.csv").write_bytes(POLISH.encode("cp1250"))

    def report(*options):
        assert cli.main(["report", str(path), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    guessed = report("--positive", "z³y")["warnings"][0]["text"]
    assert "read as Windows-1252. Names with accents came out as '³agodny', 'z³y'." in guessed
    assert "--encoding" in guessed
    named = report("--positive", "zły", "--encoding", "windows-1250")
    assert named["classes"] == ["łagodny", "zły"]
    assert named["reading"][0] == "Windows-1250 text, with commas."
    assert "'łagodny', 'zły'" in named["warnings"][0]["text"]


def test_a_label_that_is_not_found_points_to_the_encoding():
    with pytest.raises(Refusal, match=r"No label is 'zły'.*--encoding"):
        read_predictions(POLISH.encode("cp1250"), positive="zły")


def test_utf8_may_have_its_first_accent_anywhere():
    data = (NUMBERS * 5 + "é,0.5\n").encode()
    assert decode(data).utf8 == data


def test_text_without_accents_needs_no_warning():
    assert decode(b"y,p\n1,1\n", "cp1250").warning is None


@pytest.mark.parametrize(
    ("source", "encoding", "message"),
    [
        (b"y,pred\n1,1\n", "klingon", "no encoding called 'klingon'"),
        (b"y,pred\n1,1\n", "hex", "no encoding called 'hex'"),
        (b"y,pred\n1,1\n", "", "no encoding called ''"),
        (POLISH.encode("cp1250"), "utf-8", "not utf-8 text.*--encoding"),
        (b"y,pred\n1,10\n", "utf-16", "not utf-16 text"),
        (POLISH.encode("utf-16-le"), "utf-16-be", "not utf-16-be text"),
        (POLISH.encode("utf-16"), "cp1250", "not cp1250 text"),
        ("y,pred\nŤ,Ť\n".encode("cp1250"), None, "Unicode or Windows-1252.*--encoding"),
        ("y,pred\né,\0é\n1,10\n".encode(), None, "not recognised as text"),
        (bytes(range(256)), None, "not recognised as text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "^This is a picture. Save the table as [^-]*$"),
        (b"PK\x03\x04", "cp1250", "is a workbook"),
        (io.StringIO(POLISH), "cp1250", "text already"),
        (pd.DataFrame({"y": [1], "pred": [1]}), "cp1250", "text already"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unknown_or_wrong_encoding_is_refused(source, encoding, message):
    with pytest.raises(Refusal, match=message):
        read_predictions(source, encoding=encoding)
