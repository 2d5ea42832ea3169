"""Figures for the chapter on adding predictors."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from rsquared_book.figures.style import (
    ACCENT,
    EXPLAINED,
    INK,
    MUTED,
    RESIDUAL,
    Array,
    Frame,
    canvas,
    label,
    panels,
)


def noise_climb(r2: Array, expected: Array) -> Figure:
    figure, axes = canvas("noise columns added", "R²", left=0.75, right=0.85, height=3.1)
    last = len(r2) - 1
    axes.plot(expected, "--", color=MUTED, linewidth=1.5)
    axes.plot(r2, "o-", color=EXPLAINED, markersize=4)
    label(axes, last, r2[-1], "observed", EXPLAINED, offset=(7, 0))
    label(axes, last, expected[-1], "expected", MUTED, offset=(7, 0))
    axes.set_xticks(range(0, last + 1, 5))
    return figure


def kept_and_redrawn(nested: Sequence[float], redrawn: Sequence[float]) -> Figure:
    figure, (left, right) = panels(1, 2, height=3, left=0.75, sharex=True, sharey=True)
    for axes, r2, title in [(left, nested, "columns kept"), (right, redrawn, "columns redrawn")]:
        axes.axhline(1, color=MUTED, linestyle=":", linewidth=1)
        axes.plot(r2, color=EXPLAINED, linewidth=1.5)
        fallen = np.flatnonzero(np.diff(r2) < 0) + 1
        axes.plot(fallen, np.take(r2, fallen), "v", color=RESIDUAL)
        axes.set(title=title, xlabel="noise columns")
    left.set_ylabel("R²")
    right.text(1, 0.05, "▼ a fall", color=RESIDUAL, ha="right", transform=right.transAxes)
    return figure


def noise_frame(added: int, r2: Array, adjusted: Array, predicted: Array) -> Frame:
    figure, axes = canvas("noise columns added", "", left=0.55, right=1.15)
    last = len(r2) - 1
    axes.axvline(added, color=MUTED, linestyle=":", linewidth=1)
    readouts = {"Noise columns": f"{added}"}
    for name, values, colour in [
        ("R²", r2, EXPLAINED),
        ("Adjusted R²", adjusted, ACCENT),
        ("Predicted R²", predicted, INK),
    ]:
        axes.plot(values, color=colour, alpha=0.2)
        axes.plot(values[: added + 1], "o-", color=colour, markevery=[added])
        label(axes, last, values[-1], name, colour, offset=(8, 0))
        readouts[name] = f"{values[added]:.4f}"
    axes.set(xlim=(-0.5, last + 0.5), ylim=(0.69, 0.85), xticks=range(0, last + 1, 5))
    axes.set_yticks([0.7, 0.75, 0.8, 0.85])
    return figure, readouts
