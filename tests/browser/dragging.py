"""Drag in an explorer's picture with a real mouse or finger, in JupyterLab or on the web."""

import numpy as np


def point_at(picture, ax, x, y):
    """Where on the screen matplotlib draws these data. `picture` is the element that shows it."""
    box, (width, height) = picture.bounding_box(), ax.figure.bbox.size
    scale = min(box["width"] / width, box["height"] / height)
    across, up = ax.transData.transform((x, y))
    return np.array([box["x"] + scale * across, box["y"] + scale * (height - up)])


def grip_of(panel, control):
    return panel.locator(f".lesson-handle[data-control='{control}'] .lesson-grip").first


def middle_of(part):
    box = part.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def with_mouse(page, start, end, steps=8):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()


def with_finger(page, start, end, steps=8):
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", start)
    for point in [*np.linspace(start, end, steps + 1)[1:], end, end]:  # at rest, or it would fling
        touch("touchMove", point)
    touch("touchEnd")
