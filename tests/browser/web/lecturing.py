"""Open a deck, and measure its slides as the room would see them."""

from lessons_lib.tools.site.slides.solving import frames_in

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
LEAST_TEXT = 22  # pixels

# Goes through every slide with everything revealed, and gives what is wrong with each. An explorer
# is given the longest numbers that it has at any setting.
_FAULTS = """async ([least, longest]) => {
    const faults = [];
    const showNumbers = async (live, numbers) => {
        do await new Promise(requestAnimationFrame);
        while (!live.querySelector('.lesson-frame') || live.matches('.lesson-waiting'));
        const list = live.querySelector('.lesson-numbers'), row = list.firstElementChild;
        list.replaceChildren(...numbers.map(pair => {
            const copy = row.cloneNode(true);
            pair.forEach((words, i) => copy.children[i].replaceChildren(words));
            return copy;
        }));
    };
    for (const [place, slide] of Reveal.getSlides().entries()) {
        Reveal.slide(place, 0, 9);
        const live = slide.querySelector('.lesson-explorer');
        if (live) await showNumbers(live, longest[live.id]);
        const say = fault => faults.push(`${place + 1}: ${fault}`);
        const box = element => element.getBoundingClientRect();
        const body = slide.querySelector('.body') ?? slide;
        if (body.scrollHeight > body.clientHeight + 1) say('too tall');
        const sheet = slide.querySelector('.sheet');
        const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            const text = walker.currentNode, parent = text.parentElement, range = new Range();
            if (!text.data.trim() || !parent.checkVisibility({visibilityProperty: true})) continue;
            range.selectNode(text);
            const {left, top, right, bottom} = box(range), words = text.data.trim().slice(0, 30);
            if (left < 16 || top < 8 || right > 1264 || bottom > 704) say(`outside: ${words}`);
            const size = parseFloat(getComputedStyle(parent.closest('math') ?? parent).fontSize);
            if (size < least) say(`${size} px: ${words}`);
        }
        for (const picture of slide.querySelectorAll('.picture img, .lesson-stage')) {
            await picture.decode?.();
            if (box(picture).width < 600) say(`a picture is ${box(picture).width} px wide`);
        }
        const heightOf = part => box(live.querySelector(`.lesson-${part}`)).height;
        if (live && heightOf('numbers') > heightOf('window') + 1) say('the numbers overflow');
    }
    return faults;
}"""


def open_deck(visitor, lesson):
    page = visitor.open(f"slides/{lesson}")
    page.wait_for_selector(".reveal.ready")
    return page


def go_to(page, selector):
    """The first slide that matches."""
    place = page.evaluate("s => Reveal.getSlides().findIndex(each => each.matches(s))", selector)
    assert place >= 0
    page.evaluate("place => Reveal.slide(place)", place)
    return page.locator("section.present")


def faults_in(page, site):
    folders = page.locator(".lesson-explorer").evaluate_all(
        "panels => panels.map(panel => [panel.id, panel.dataset.folder])"
    )
    longest = {
        name: max(
            (frame["numbers"] for _, frame in frames_in(site / "slides" / folder)),
            key=lambda numbers: len(str(numbers)),
        )
        for name, folder in folders
    }
    return page.evaluate(_FAULTS, [LEAST_TEXT, longest])
