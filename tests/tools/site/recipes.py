"""Every explorer that a lesson shows, by name."""

from lessons_lib.tools import sources
from lessons_lib.tools.site import cells

RECIPES = {
    recipe.name: (lesson, recipe)
    for lesson in sources.lessons()
    for recipe in cells.recipes_in(sources.read(lesson))
}
