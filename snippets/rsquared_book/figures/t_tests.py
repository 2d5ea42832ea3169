"""Figures for the chapter on t tests."""

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from rsquared_book.figures.style import (
    ACCENT,
    EXPLAINED,
    INK,
    Array,
    canvas,
    dots,
    label,
    panels,
)


def two_tails(t: Array, names: list[str], df: int, critical: float) -> Figure:
    figure, axes = canvas(f"t on {df} degrees of freedom", "density", height=3)
    grid = np.linspace(-4, 4, 121)
    axes.plot(grid, stats.t.pdf(grid, df), color=INK)
    for side in (-1, 1):
        tail = side * np.linspace(critical, 4, 30)
        axes.fill_between(tail, stats.t.pdf(tail, df), color=ACCENT, alpha=0.6, linewidth=0)
        axes.vlines(tail[0], 0, 0.3, color=ACCENT, linewidth=1.2)
        words = f"reject\nbeyond\n{tail[0]:.2f}".replace("-", "−")
        label(axes, side * 2.8, 0.24, words, ACCENT, offset=(0, 0), ha="center")
    for name, value in zip(names, t, strict=True):
        axes.plot(value, 0, "o", color=EXPLAINED, markersize=7, clip_on=False, zorder=3)
        # The two in the lower tail are close, so their names lean apart.
        lean = -8 if value == t.min() else 0
        label(axes, value, 0, name, EXPLAINED, offset=(lean, 16), ha="center")
    axes.set(xlim=(-4.2, 4.2), ylim=(0, 0.42))
    return figure


def before_and_after(disp: Array, mpg: Array, disp_left: Array, mpg_left: Array) -> Figure:
    figure, (before, after) = panels(1, 2, height=3.1, left=0.6, gridspec_kw={"wspace": 0.42})
    for axes, x, y in [(before, disp, mpg), (after, disp_left, mpg_left)]:
        line = np.polyfit(x, y, 1)
        ends = np.array([x.min(), x.max()])
        dots(axes, x, y)
        axes.plot(ends, np.polyval(line, ends), color=EXPLAINED)
        axes.set_title(f"slope {line[0]:+.4f}".replace("-", "−"), color=EXPLAINED)
        axes.set(xlim=x.mean() + np.array([-260, 260]), ylim=y.mean() + np.array([-15, 15]))
    before.set(xlabel="disp", ylabel="mpg")
    after.set_xlabel("what is left of disp, u")
    after.set_ylabel("what is left of mpg", labelpad=0)
    return figure


def parallel_slopes(wt: Array, mpg: Array, both: Array, wt_alone: Array) -> Figure:
    figure, axes = canvas("weight (thousands of pounds)", "mpg", right=1.0)
    dots(axes, wt, mpg)
    ends = np.array([wt.min(), wt.max()])
    for hp in (60, 200):
        line = both[0] + both[1] * ends + both[2] * hp
        axes.plot(ends, line, color=EXPLAINED)
        label(axes, ends[1], line[1], f"hp = {hp}", EXPLAINED, offset=(7, 2))
    line = wt_alone[0] + wt_alone[1] * ends
    axes.plot(ends, line, color=ACCENT, linestyle="--")
    label(axes, ends[1], line[1], "wt alone", ACCENT, offset=(7, -2))
    return figure
