"""An explorer's tasks in a notebook."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from ..exercises import catalogue
from .runner import Explorer


def with_tasks(make: Callable[..., Explorer]) -> Callable[..., Explorer]:
    """Another seed gives other data, of which the lesson's tasks would be untrue."""
    signature = inspect.signature(make)

    @wraps(make)
    def made(*args: Any, **kwargs: Any) -> Explorer:
        explorer, given = make(*args, **kwargs), signature.bind(*args, **kwargs).arguments
        if all(value == signature.parameters[name].default for name, value in given.items()):
            explorer.tasks = catalogue.tasks_for(make.__name__)
        return explorer

    return made
