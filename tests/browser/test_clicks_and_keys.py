"""What a learner's mouse and keyboard do to a lesson, on a laptop's screen."""

import nbformat
import pytest
from playwright.sync_api import expect

from lessons_lib import explorers
from lessons_lib.tools import sources

from . import dragging, lab
from .learner import LAPTOP, at_a_laptop

# The smallest labels are 8.5 points, which at this scale is 9 pixels.
SMALLEST_SCALE = 0.76
SCALE = """image => Math.min(
    image.clientWidth / image.getAttribute('width'),
    image.clientHeight / image.getAttribute('height')
)"""

# Counts the moves that go to the kernel, and keeps them from it until `letGo`.
HOLD_MOVES = """() => {
    const send = WebSocket.prototype.send, goes = new Promise(go => { window.letGo = go; });
    window.moves = [];
    WebSocket.prototype.send = function (data) {
        const text = typeof data === 'string' ? data : new TextDecoder().decode(data);
        if (!text.includes('"position":')) return send.call(this, data);
        moves.push(text);
        goes.then(() => send.call(this, data));
    };
}"""


@pytest.fixture(scope="module")
def me(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    (scratch / "my-lessons").mkdir()
    for width in (LAPTOP[0], 700):
        write_every_explorer(scratch / "my-lessons" / f"0_at_{width}.ipynb")
    with lab.server(scratch) as address, at_a_laptop(address) as me:
        yield me


def write_every_explorer(path):
    cells = [nbformat.v4.new_code_cell("from lessons_lib import explorers")]
    for name in explorers.__all__:
        cells.append(nbformat.v4.new_code_cell(f"explorers.{name}()"))
        cells.append(nbformat.v4.new_markdown_cell("A paragraph.\n\n" * 20))
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": sources.KERNEL})
    nbformat.write(notebook, path)


def kinds_of_cell(me):
    return me.cells.evaluate_all("cells => cells.map(c => c.className.match(/jp-\\w+Cell/)[0])")


def test_a_question_keeps_its_answer_and_the_blur_shows_the_way_out(me):
    me.begin()
    question = me.step_past('ask("first-surprise")')
    expect(me.active).to_have_css("filter", "blur(5px)")
    me.expect_in_view(question.locator(".lesson-question"))
    me.page.mouse.wheel(0, 1500)
    expect(question).not_to_be_in_viewport()
    me.bar_button("Go to the question").click()
    me.expect_in_view(question.locator(".lesson-question"))

    question.get_by_role("button", name="All 6").click()
    expect(me.blurred).to_have_count(0)
    me.step()
    expect(me.active).to_contain_text("Move a slider")
    expect(question).to_contain_text("Not this one.")

    question.locator(".cm-content").click()
    me.step()
    expect(question.locator(".lesson-chosen")).to_have_text("a) All 6")
    expect(me.blurred).to_have_count(0)


def test_an_explorer_works_without_a_mouse_and_keeps_its_settings(me):
    explorer = me.step_past("explorers.always_no()")
    slider = explorer.get_by_role("slider", name="Ill people in 1,000")
    expect(slider).to_be_visible()
    me.keys.press("ArrowUp")
    for _ in range(15):
        me.keys.press("Tab")
        if slider.evaluate("node => node === document.activeElement"):
            break
    me.keys.press("ArrowUp")
    expect(explorer).to_contain_text("990/1,000 = 99%")
    me.keys.press("Escape")
    expect(explorer).to_be_focused()
    count = explorer.locator(".jp-InputPrompt").text_content()
    me.step()
    expect(explorer.locator(".jp-InputPrompt")).not_to_have_text(count)
    expect(explorer).to_contain_text("990/1,000 = 99%")


def test_a_number_typed_beside_a_slider_replaces_the_last(me):
    explorer = me.cell("explorers.always_no()")
    box = explorer.get_by_role("textbox", name="Ill people in 1,000, typed")
    for is_clicked, typed, right in [(True, "50", 950), (True, "20", 980), (False, "100", 900)]:
        if is_clicked:
            box.click()
        me.keys.type(f"{typed}\n")
        expect(explorer).to_contain_text(f"{right}/1,000")
        expect(box).to_have_value(typed)
    me.step()


def test_a_wrong_answers_card_has_buttons_and_keeps_its_keys(me):
    cell, before = me.answer("first-share", "answer = 30 / 2000"), kinds_of_cell(me)
    for button, text in [
        ("Show a hint", "Hint 1 of 2."),
        ("Show the next hint", "Hint 2 of 2."),
        ("Show the solution", "answer = (2000 - 30) / 2000"),
    ]:
        expect(cell.get_by_text(text)).to_be_hidden()
        cell.get_by_role("button", name=button).click()
        me.expect_in_view(cell.get_by_text(text))
    me.keys.type("xrab")
    assert kinds_of_cell(me) == before


def test_a_cell_that_is_added_with_a_button_takes_what_is_typed(me):
    before = kinds_of_cell(me)
    for button in [
        me.toolbar.locator("[data-command='notebook:insert-cell-below']"),
        me.active.locator("[data-command='notebook:insert-cell-above']"),
    ]:
        button.click()
        expect(me.active.locator(".cm-content")).to_be_focused()
        me.keys.type('solution("first-share")')
        me.keys.press("ControlOrMeta+Enter")
        expect(me.active).to_contain_text("answer = (2000 - 30) / 2000")
    me.keys.type("bb")  # JupyterLab's own key adds a cell each time
    expect(me.cells).to_have_count(len(before) + 4)
    me.keys.type("zzzz")
    expect(me.cells).to_have_count(len(before))


def test_an_endless_loop_gets_a_card(me):
    cell = me.cell('check("first-share"')
    me.write(cell, "n = [1]", "while n:", "    n.append(1)", 'check("first-share", n)')
    me.step()
    expect(cell).to_contain_text("line 2:  while n:")
    me.expect_in_view(cell.locator(".lesson-card"))


def test_run_all_goes_past_a_syntax_error_and_shows_it(me):
    cell = me.cell('check("first-share"')
    me.write(cell, "answer = 98.5%", 'check("first-share", answer)')
    me.menu("Run", "Run All Cells")
    expect(me.cell("progress()")).to_contain_text("1 of 2 steps done")
    expect(me.active).to_contain_text("SyntaxError")
    me.expect_in_view(cell.locator(".jp-OutputArea"))


def test_typing_after_hide_and_type_goes_into_the_box(me):
    me.open("05_cancer_screening")
    me.step_past('ask("which-test-is-more-accurate")')
    me.bar_button("Read on anyway").click()
    expect(me.blurred).to_have_count(0)
    game, before = me.step_past("explorers.names_game()"), kinds_of_cell(me)
    game.get_by_role("button", name="Hide and type").click()
    me.keys.type("Ingrid, Amara, Felix")
    game.get_by_role("button", name="Mark it").click()
    expect(game).to_contain_text("2/3 = 66.7%")
    me.step()
    expect(me.active).to_contain_text('ask("search-results")')
    assert kinds_of_cell(me) == before


def test_the_upload_takes_a_large_file_and_its_menus_keep_their_keys(me, tmp_path):
    (tmp_path / "large.csv").write_text("y_true,y_pred\n" + "1,1\n1,0\n0,0\n0,0\n" * 750_000)
    (tmp_path / "notes.pdf").write_text("%PDF-1.7")
    me.open("14_your_own_model")
    cell, before = me.step_past("predictions.upload()"), kinds_of_cell(me)
    button = cell.get_by_role("button", name="Upload predictions")
    me.pick_file(button, tmp_path / "large.csv")
    expect(cell).to_contain_text("Rows used: 3,000,000 of 3,000,000", timeout=120_000)

    me.pick_file(button, tmp_path / "notes.pdf")
    expect(cell).to_contain_text("This is a PDF.")
    expect(cell).not_to_contain_text("y_true")
    for _ in range(5):
        me.keys.press("Tab")
    me.keys.press("ArrowDown")
    expect(cell.get_by_role("combobox", name="task")).to_have_value("binary")
    me.keys.type("r")
    expect(cell.get_by_role("combobox", name="task")).to_have_value("regression")
    assert kinds_of_cell(me) == before


@pytest.mark.parametrize("width", [LAPTOP[0], 700])
def test_every_explorer_is_whole_and_readable_after_shift_enter(me, width):
    me.open(f"0_at_{width}")
    me.page.set_viewport_size({"width": width, "height": LAPTOP[1]})
    for name in explorers.__all__:
        cell = me.step_past(f"explorers.{name}()")
        expect(cell.locator(".lesson-numbers")).to_be_visible()
        me.expect_in_view(cell.locator(".lesson-explorer"))
        assert cell.locator(".lesson-live img").evaluate(SCALE) >= SMALLEST_SCALE, name


@pytest.mark.parametrize("drag", [dragging.with_mouse, dragging.with_finger])
def test_a_drag_in_the_picture_moves_the_slider_and_its_knock_ons(me, drag):
    model, cell = explorers.reorder_results(), me.cell("explorers.reorder_results()")
    picture = cell.locator(".lesson-live img")
    picture.scroll_into_view_if_needed()
    first, second = (each.control for each in model.drags[:2])
    boxes = [
        cell.get_by_role("textbox", name=f"{model.inputs[name].description}, typed")
        for name in (first, second)
    ]
    before = [box.input_value() for box in boxes]
    start, end = (dragging.middle_of(dragging.grip_of(cell, name)) for name in (first, second))
    on_the_axis = dragging.point_at(picture, model.drags[0].ax, 0, int(before[0][0]))
    assert start[1] == pytest.approx(on_the_axis[1], abs=1.5)
    drag(me.page, start, end)
    expect(boxes[0]).to_have_value(before[1])
    expect(boxes[1]).not_to_have_value(before[1])


def test_a_drag_sends_a_busy_kernel_only_its_first_and_last_moves(me):
    cell = me.cell("explorers.four_cells()")
    picture, crate = cell.locator(".lesson-live img"), explorers.four_cells().drags[0].ax
    picture.scroll_into_view_if_needed()
    me.page.evaluate(HOLD_MOVES)
    start = dragging.middle_of(dragging.grip_of(cell, "colour"))
    dragging.with_mouse(me.page, start, dragging.point_at(picture, crate, 89.5, 0), steps=20)
    me.page.evaluate("letGo()")
    expect(cell.locator(".lesson-readout input")).to_have_value("90")
    expect(cell).to_contain_text(explorers.four_cells().set(colour=90).numbers["Outcomes"])
    assert me.page.evaluate("moves.length") == 2


def test_a_typed_value_is_taken_or_refused_in_words(me):
    crowd = me.cell("explorers.thousand_cases()")
    box = crowd.get_by_role("textbox", name="Specificity, typed")
    box.click()
    me.keys.type("99%\n")
    expect(crowd).to_contain_text("9/19 = 47.4%")
    expect(box).to_have_value("99%")
    me.keys.press("ControlOrMeta+a")
    me.keys.type("97%\n")
    expect(crowd).to_contain_text("no step at 97%. The nearest are 95% and 98%. It stays at 99%.")
    expect(box).to_have_value("99%")
