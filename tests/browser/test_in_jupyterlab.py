"""The server and the panels in real JupyterLab, which these tests drive by its commands."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from . import lab


def serious_faults(session):
    return lab.serious_faults(session.page, ".jp-OutputArea-output", must_pass="image-alt")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with lab.server(tmp_path_factory.mktemp("lab")) as address:
        yield address


@pytest.fixture(scope="module")
def session(address):
    with lab.browser(address) as session:
        assert session.path() == "00_start_here.ipynb"
        assert session.run_all()
        yield session


def test_the_server_wants_its_token(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(address.split("/lab")[0] + "/api/contents")


def test_a_key_press_changes_the_numbers_and_the_picture(session):
    cell = session.cell("explorers.always_no")
    expect(cell).to_contain_text("994/1,000 = 99.4%")
    before = cell.locator(".lesson-live img").screenshot()
    layer = cell.locator(".lesson-live img").get_attribute("src")
    cell.get_by_role("slider", name="Ill people in 1,000").press("ArrowRight")
    expect(cell).to_contain_text("990/1,000 = 99%")
    assert cell.locator(".lesson-live img").get_attribute("src") != layer
    assert cell.locator(".lesson-live img").screenshot() != before


def test_an_exercise_fails_and_then_passes(session):
    stub = 'check("first-share"'
    expect(session.cell(stub)).to_contain_text("Not attempted yet.")
    cell = session.rewrite_and_run(stub, "...", "30 / 2000")
    expect(cell).to_contain_text("That is the share of answers that are wrong.")
    cell = session.rewrite_and_run(stub, "30 / 2000", "1970 / 2000")
    expect(cell).to_contain_text("Right.")


def test_after_a_restart_an_explorer_says_so(session):
    panel = session.cell("explorers.always_no").locator(".lesson-explorer")
    notice = "node => getComputedStyle(node, '::before').content"
    assert "restarted" not in panel.evaluate(notice)
    session.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(panel).to_contain_class("jupyter-widgets-disconnected")
    assert "restarted" in panel.evaluate(notice)
    expect(session.page.locator(".lesson-bar:visible")).to_contain_text("Carry on")


def test_a_reopened_lesson_shows_no_error_and_run_all_brings_it_back(session):
    session.command("docmanager:save")
    session.open("00_start_here")
    output = session.cell("explorers.always_no").locator(".jp-OutputArea-output:visible")
    expect(output).to_have_text("Error displaying widget: model not found")
    expect(output).to_have_css("font-size", "0px")
    assert "run again" in output.evaluate("n => getComputedStyle(n, '::before').content")
    assert session.run_all()
    expect(session.cell("explorers.always_no")).to_contain_text("994/1,000 = 99.4%")
    expect(session.cell('check("first-share"')).to_contain_text("Right.")
    expect(session.page.locator(".lesson-bar:visible")).to_have_count(0)


def test_every_kind_of_control_has_a_name_and_works_from_the_keyboard(session):
    session.open("05_cancer_screening")
    assert session.run_all()
    people = session.cell("explorers.hundred_people")
    people.get_by_role("button", name="Flag nobody").press("Enter")
    expect(people).to_contain_text("undefined (0/0)")
    people.get_by_role("slider", name="Flagged, of 5 with cancer").press("ArrowRight")
    expect(people).to_contain_text("1/1 = 100%")

    game = session.cell("explorers.names_game")
    game.get_by_role("textbox", name="The women were").press_sequentially("ingrid, omar")
    game.get_by_role("button", name="Mark it").press("Enter")
    expect(game).to_contain_text("1/2 = 50%")
    card = session.rewrite_and_run('check("specificity-by-hand"', "...", "0.5")
    card.get_by_role("button", name="Show a hint").press("Enter")
    expect(card.get_by_text("Hint 1 of")).to_be_visible()
    assert serious_faults(session) == []


def test_an_uploaded_file_is_refused_then_settled_then_reported(session, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("ill;score\n$x$;0,9\n<b>no</b>;0,6\n$x$;0,4\n<b>no</b>;0,1\n")
    session.open("14_your_own_model")
    assert session.run_all()
    cell = session.cell("predictions.upload()")
    with session.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload predictions").click()
    chooser.value.set_files(path)
    expect(cell).to_contain_text("No column is named like the true labels")
    cell.get_by_role("combobox", name="truth").select_option("ill")
    expect(cell).to_contain_text("The labels are '$x$', '<b>no</b>'")
    cell.get_by_role("textbox", name="positive").press_sequentially("$x$\n")
    expect(cell).to_contain_text("Positive class: '$x$'")
    expect(cell.locator("mjx-container")).to_have_count(0)
    cell.get_by_role("slider", name="Threshold").press("ArrowLeft")
    expect(cell.get_by_role("textbox", name="Threshold, typed")).to_have_value("0.49")
    cell.get_by_role("textbox", name="threshold", exact=True).press_sequentially("0.3\n")
    expect(cell).to_contain_text("A score of 0.3 or more is flagged")

    path.with_name("sites.csv").write_text("site\nnorth\nnorth\nsouth\nsouth\n")
    with session.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Add a second file").click()
    chooser.value.set_files(path.with_name("sites.csv"))
    expect(cell.get_by_role("combobox", name="by", exact=True)).to_contain_text("site")
    assert serious_faults(session) == []
