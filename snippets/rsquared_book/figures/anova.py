"""Figures for the chapter on ANOVA and the F test."""

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from rsquared_book.figures.style import (
    ACCENT,
    EXPLAINED,
    INK,
    MUTED,
    RESIDUAL,
    Array,
    canvas,
    dots,
    label,
    panels,
)


def two_shares(ssr: float, sse: float, n: int, k: int) -> Figure:
    figure, (axes,) = panels(1, 1, height=2.1, left=1.0, right=0.25)
    for row, (regression, residual) in enumerate([(ssr, sse), (k, n - k - 1)]):
        share = regression / (regression + residual)
        axes.barh(row, share, height=0.6, color=EXPLAINED, alpha=0.25)
        axes.barh(row, 1 - share, left=share, height=0.6, color=RESIDUAL, alpha=0.25)
        axes.text(share / 2, row, f"{regression:.0f}", ha="center", va="center")
        axes.text((1 + share) / 2, row, f"{residual:.0f}", ha="center", va="center")
    axes.set_title("regression", color=EXPLAINED, loc="left")
    axes.set_title("residual", color=RESIDUAL, loc="right")
    axes.set_yticks([0, 1], ["sum of\nsquares", "degrees of\nfreedom"])
    axes.tick_params("y", length=0)
    axes.set(xlim=(0, 1), xlabel="share of the total")
    return figure


def upper_tail(null_f: Array, k: int, df: int, critical: float, observed: float) -> Figure:
    figure, axes = canvas("F", "density")
    edges = np.linspace(0, 6, 31)
    heights = np.histogram(null_f, edges)[0] / (len(null_f) * np.diff(edges))
    axes.stairs(heights, edges, fill=True, color=MUTED, alpha=0.25)
    grid, tail = np.linspace(0, 6, 150), np.linspace(critical, 6, 40)
    axes.plot(grid, stats.f.pdf(grid, k, df), color=INK)
    axes.fill_between(tail, stats.f.pdf(tail, k, df), color=ACCENT, alpha=0.7, linewidth=0)
    axes.vlines(critical, 0, 0.3, color=ACCENT, linewidth=1.2)
    label(axes, 1, stats.f.pdf(1, k, df), f"F({k}, {df})", offset=(8, 6))
    label(axes, critical, 0.26, f"reject beyond {critical:.2f}", ACCENT)
    area = stats.f.sf(critical, k, df)
    label(axes, critical + 0.4, 0.09, f"area {area:.2f}", ACCENT)
    label(axes, 6, 0.55, f"the cars: {observed:.2f} →", EXPLAINED, offset=(0, 0), ha="right")
    axes.set_xlim(0, 6)
    return figure


def r2_needed(n: int, k: int, needed: float) -> Figure:
    figure, axes = canvas("rows, n", "smallest significant R²", right=0.7)
    for predictors, colour in [(1, MUTED), (k, EXPLAINED), (10, ACCENT)]:
        rows = np.arange(predictors + 2, 101)
        df = rows - predictors - 1
        critical = stats.f.isf(0.05, predictors, df)
        r2 = predictors * critical / (predictors * critical + df)
        axes.plot(rows, r2, color=colour)
        label(axes, float(rows[-1]), r2[-1], f"k = {predictors}", colour)
    dots(axes, n, needed, INK, size=8)
    label(axes, n, needed, f"{needed:.3f}", offset=(5, 8))
    axes.set(xlim=(0, 100), ylim=(0, 1.02))
    return figure
