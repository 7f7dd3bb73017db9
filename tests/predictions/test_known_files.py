"""The sample files, and published results, through the command."""

import json
from pathlib import Path

import pytest

from lessons_lib.tools import cli

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_bytes())
REFERENCE = Path(__file__).parents[3] / "shared" / "reference"


def report(capsys, *arguments):
    assert cli.main(["report", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "metrics" in EXPECTED[name]])
def test_sample_file(name, capsys):
    entry = EXPECTED[name]
    result = report(capsys, FILES / name, *entry["args"])
    assert (result["task"], result["n"]) == (entry["task"], entry["n"])
    found = {key: result["metrics"][key] for key in entry["metrics"]}
    assert found == pytest.approx(entry["metrics"], abs=1e-6)


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("no_truth.csv", ["true labels", "'#1'", "'0'", "'1'", "--truth"]),
        ("missing_score.csv", ["Line 5, column 'score'", "--drop-missing"]),
        ("positive_not_named.csv", ["'cancer', 'healthy'", "--positive"]),
        ("absent.csv", ["Cannot read", "absent.csv"]),
    ],
)
def test_refusal_goes_to_stderr(name, phrases, capsys):
    assert cli.main(["report", str(FILES / name), "--json"]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert [phrase for phrase in phrases if phrase not in printed.err] == []


def test_undefined_is_null(capsys):
    assert report(capsys, FILES / "clean.csv", "--threshold", 2)["metrics"]["precision"] is None


def test_html_is_self_contained_and_never_replaces_the_source(tmp_path, capsys):
    source = tmp_path / "p.csv"
    source.write_bytes(original := (FILES / "clean.csv").read_bytes())
    assert cli.main(["report", str(source), "--html", str(source)]) == 1
    assert source.read_bytes() == original
    report(capsys, source, "--html", tmp_path / "p.html")
    page = (tmp_path / "p.html").read_text(encoding="utf-8")
    assert page.count("src=") == page.count('src="data:image/png') == 3


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="yardstick's example data is not here")
@pytest.mark.parametrize(
    ("arguments", "published"),
    [
        (
            "two_class_example.csv --positive Class1",
            "roc_auc 0.939313857390 brier 0.10561859 accuracy 0.838 precision 0.819 recall 0.880 "
            "specificity 0.793 f1 0.849 f2 0.867 mcc 0.677 balanced_accuracy 0.837 "
            "log_loss 0.328 average_precision 0.947",
        ),
        ("two_class_example.csv --score Class1", "roc_auc 0.939313857390 recall 0.880"),
        ("solubility_test.csv --truth solubility", "rmse 0.722 mae 0.545 r2 0.879"),
        (
            "pathology.csv --truth pathology --predicted scan --positive abnorm",
            f"recall {231 / 258:.9f} specificity {54 / 86:.9f} precision {231 / 263:.9f} npv 0.667",
        ),
    ],
)
def test_published_values(arguments, published, capsys):
    name, *options = arguments.split()
    values, words = report(capsys, REFERENCE / name, *options)["metrics"], published.split()
    for key, digits in zip(words[::2], words[1::2], strict=True):
        assert f"{values[key]:.{len(digits) - 2}f}" == digits, key
