"""An explorer's tasks in a notebook."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

import anywidget
import traitlets

from ..display import tasks as shown_tasks
from ..display.panel import asset
from ..exercises import catalogue
from ..exercises.tasks import slugs_done_at
from .runner import Explorer


class TaskList(anywidget.AnyWidget):
    """Only the browser can tell when the learner has come to rest, so it says when to tick.

    `passing_move` is the number of the latest move if that does a task, and otherwise 0. The
    browser sends it back once no other move has followed.
    """

    _esm, _css = asset("tasks.js"), asset("tasks.css")
    html: Any = traitlets.Unicode().tag(sync=True)
    done: Any = traitlets.List().tag(sync=True)
    passing_move: Any = traitlets.Int().tag(sync=True)

    def __init__(self, explorer: Explorer) -> None:
        # Here, because `practice` watches a notebook's cells, and a report imports this file too.
        from ..practice import record

        self._explorer, self._record, self._moves = explorer, record.current(), 0
        self._passed: list[str] = []
        super().__init__(html=str(shown_tasks.as_html(explorer.tasks)), done=self._recorded())
        self.add_class("lesson-task-list")
        explorer.after_drawing.append(self._follow)
        self.on_msg(lambda _, move, buffers: self.rest_on(move))

    def rest_on(self, move: int) -> None:
        if move != self.passing_move:  # another was on its way
            return
        for slug in self._passed:
            self._record.add(slug, "", "right")
        self.send(self._passed)
        self.done = self._recorded()

    def _follow(self) -> None:
        explorer = self._explorer
        self._moves += 1
        self._passed = slugs_done_at(explorer.tasks, explorer.values, explorer.numbers)
        self.passing_move = self._moves if self._passed else 0

    def _recorded(self) -> list[str]:
        return [task.slug for task in self._explorer.tasks if self._record.entries(task.slug)]


def add_tasks(explorer: Explorer, name: str) -> None:
    """`name` is that of the function that a lesson calls to get the explorer."""
    explorer.tasks = catalogue.tasks_for(name)
    if explorer.tasks:
        explorer.widget.children += (TaskList(explorer),)


def with_tasks(make: Callable[..., Explorer]) -> Callable[..., Explorer]:
    """Another seed gives other data, of which the lesson's tasks would be untrue."""
    signature = inspect.signature(make)

    @wraps(make)
    def made(*args: Any, **kwargs: Any) -> Explorer:
        explorer, given = make(*args, **kwargs), signature.bind(*args, **kwargs).arguments
        if all(value == signature.parameters[name].default for name, value in given.items()):
            add_tasks(explorer, make.__name__)
        return explorer

    return made
