"""Live pictures. Each works with no arguments, and returns an `Explorer` to display."""

from .always_no import always_no
from .bold_or_timid import bold_or_timid
from .cost_curve import cost_curve
from .draw_a_rule import draw_a_rule
from .four_cells import four_cells
from .guessers import guessers
from .hundred_people import hundred_people
from .judged_systems import judged_systems
from .kappa_and_prevalence import kappa_and_prevalence
from .leak_switches import leak_switches
from .learning_curves import learning_curves
from .monthly_alarm import monthly_alarm
from .names_game import names_game
from .one_late_bus import one_late_bus
from .one_number_poster import one_number_poster
from .one_threshold import one_threshold
from .owl_contest import owl_contest
from .pair_grid import pair_grid
from .price_of_confidence import price_of_confidence
from .reorder_results import reorder_results
from .repeated_intervals import repeated_intervals
from .roc_walk import roc_walk
from .rolling_origin import rolling_origin
from .same_patient import same_patient
from .task_list import with_tasks
from .thousand_cases import thousand_cases
from .three_means import three_means
from .tree_depth import tree_depth
from .two_districts import two_districts
from .two_repairs import two_repairs
from .unjudged_results import unjudged_results
from .validation_size import validation_size
from .warp_scores import warp_scores
from .wine_folds import wine_folds

__all__ = [
    "always_no",
    "bold_or_timid",
    "cost_curve",
    "draw_a_rule",
    "four_cells",
    "guessers",
    "hundred_people",
    "judged_systems",
    "kappa_and_prevalence",
    "leak_switches",
    "learning_curves",
    "monthly_alarm",
    "names_game",
    "one_late_bus",
    "one_number_poster",
    "one_threshold",
    "owl_contest",
    "pair_grid",
    "price_of_confidence",
    "reorder_results",
    "repeated_intervals",
    "roc_walk",
    "rolling_origin",
    "same_patient",
    "thousand_cases",
    "three_means",
    "tree_depth",
    "two_districts",
    "two_repairs",
    "unjudged_results",
    "validation_size",
    "warp_scores",
    "wine_folds",
]

globals().update({name: with_tasks(globals()[name]) for name in __all__})
