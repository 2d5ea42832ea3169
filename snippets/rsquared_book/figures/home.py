"""The figure on the home page."""

import numpy as np
from matplotlib.figure import Figure

from rsquared_book.figures.style import EXPLAINED, INK, RESIDUAL, TOTAL, Array, dots, panels


def two_guesses(x: Array, y: Array, fitted: Array) -> Figure:
    figure, pair = panels(1, 2, height=2.9, left=0.45, top=0.55, sharey=True)
    guesses = [
        ("Guess the mean", "SST", np.full(len(y), y.mean()), INK, TOTAL),
        ("Guess from the line", "SSE", fitted, EXPLAINED, RESIDUAL),
    ]
    for axes, (title, name, guess, line_colour, colour) in zip(pair, guesses, strict=True):
        miss = y - guess
        axes.bar(x, miss, abs(miss), guess, align="edge", color=colour, alpha=0.25)
        axes.vlines(x, guess, y, color=colour)
        axes.plot(x, guess, color=line_colour)
        dots(axes, x, y, INK, size=6)
        axes.set_title(f"{title}\n{name} = {np.sum(miss**2):.1f}", color=colour)
        axes.set(xlabel="x", xlim=(0.5, 6.3), ylim=(10.5, 15.5), xticks=x, aspect="equal")
    return figure
