"""Lesson 10: what one forecast costs on a wet day, on a dry day, and over ten days."""

import numpy as np

from .. import metrics, style
from ..metrics.inputs import Floats
from ..metrics.probabilities import log_loss_of_each
from ..plots.canvas import is_narrow, new_figure
from ..plots.dots import Dots, legend
from ..plots.segments import set_segments
from .controls import slider
from .dragging import Drag
from .runner import Explorer, Numbers

_DAYS = 10


def price_of_confidence() -> Explorer:
    """The loss of one forecast on each kind of day, and its mean over ten days."""
    wet_mark, dry_mark = style.POSITIVE, style.NEGATIVE
    figure, (prices, days) = new_figure(2, height=3.2, narrow_heights=[2.3, 2.1])
    losses = (-0.15, 6.4 if is_narrow() else 5.6)  # the top is left free for a key or a handle
    p = np.linspace(0.01, 0.99, 197)
    prices.plot(p, _losses(p, rained=True), color=wet_mark.colour)
    prices.plot(p, _losses(p, rained=False), color=dry_mark.colour, linestyle="--")
    prices.set(xlim=(-0.03, 1.03), ylim=losses, xlabel="forecast chance of rain", ylabel="loss")
    prices.set_title("One day", loc="left", fontsize=10.5, color=style.INK)
    marks = [(wet_mark, "wet day"), (dry_mark, "dry day")]
    legend(prices, marks, ncols=2, loc="lower right", bbox_to_anchor=(1.02, 0.98), borderpad=0)
    forecast_line = prices.axvline(0, color=style.MUTED, linewidth=1)
    wet_price, dry_price = Dots(prices, wet_mark, 8), Dots(prices, dry_mark, 8)

    day = np.arange(1, _DAYS + 1)
    days.set(xlim=(0.4, _DAYS + 0.6), ylim=losses, xticks=day, xlabel="day", ylabel="loss")
    days.set_title("Ten days with that forecast", loc="left", fontsize=10.5, color=style.INK)
    (stems,) = days.plot([], [], color=style.FAINT, linewidth=5, solid_capstyle="butt")
    mean_line = days.axhline(0, color=style.PURPLE, label="their mean: the log loss")
    days.legend(frameon=False, loc="upper center", fontsize=9.5)
    wet_days, dry_days = Dots(days, wet_mark, 8), Dots(days, dry_mark, 8)

    def update(forecast: float, wet: int) -> Numbers:
        if_wet, if_dry = log_loss_of_each(np.array([True, False]), np.full(2, forecast))
        forecast_line.set_xdata([forecast] * 2)
        wet_price.move_to(forecast, if_wet)
        dry_price.move_to(forecast, if_dry)
        rained = day <= wet
        set_segments(stems, day, day, 0, np.where(rained, if_wet, if_dry))
        wet_days.move_to(day[rained], if_wet)
        dry_days.move_to(day[~rained], if_dry)
        loss = metrics.log_loss(rained, np.full(_DAYS, forecast))
        mean_line.set_ydata([loss, loss])
        return {
            "Loss on a wet day": f"−ln({forecast:.2f}) = {if_wet:.3f}",
            "Loss on a dry day": f"−ln({1 - forecast:.2f}) = {if_dry:.3f}",
            f"Log loss of {wet} wet and {_DAYS - wet} dry": style.decimal(loss, 4),
        }

    return Explorer(
        "The loss on a wet day and on a dry day against the forecast, and the losses of ten "
        "days that all had that forecast.",
        {
            "forecast": slider("Forecast chance of rain", 0.99, 0.01, 0.99, 0.01),
            "wet": slider("Wet days in ten", 7, 0, _DAYS),
        },
        figure,
        [forecast_line, wet_price, dry_price, stems, mean_line, wet_days, dry_days],
        update,
        drags=[Drag("forecast", prices)],
    )


def _losses(forecasts: Floats, *, rained: bool) -> Floats:
    return log_loss_of_each(np.full(len(forecasts), rained), forecasts)
