"""Figures for the worked problems."""

from matplotlib.figure import Figure

from rsquared_book.figures.style import (
    EXPLAINED,
    INK,
    MUTED,
    RESIDUAL,
    TOTAL,
    Array,
    canvas,
    dots,
    label,
    panels,
)


def observed_against_fitted(mpg: Array, fitted: Array) -> Figure:
    figure, axes = canvas("fitted mpg", "observed mpg")
    axes.vlines(fitted, fitted, mpg, color=RESIDUAL, linewidth=1.2)
    ends = [fitted.min() - 1, fitted.max() + 3]
    axes.plot(ends, ends, color=EXPLAINED)
    dots(axes, fitted, mpg, INK)
    label(axes, 18, 18, "observed = fitted", EXPLAINED, offset=(8, -36))
    axes.text(0.03, 0.92, "each stick is a residual", color=RESIDUAL, transform=axes.transAxes)
    return figure


def two_tables(ssr: float, wrong_ssr: float, sse: float, sst: float) -> Figure:
    figure, (axes,) = panels(1, 1, height=2.2, left=0.95, right=0.2)
    rows = ["faulty\ntable", "this\nbook"]
    axes.barh(rows, [wrong_ssr, ssr], height=0.55, color=EXPLAINED, alpha=0.25)
    axes.barh(rows, sse, left=[wrong_ssr, ssr], height=0.55, color=RESIDUAL, alpha=0.25)
    for row, regression in enumerate([wrong_ssr, ssr]):
        axes.text(regression / 2, row, f"SSR {regression:.2f}", ha="center", va="center")
        axes.text(regression + sse / 2, row, "SSE", ha="center", va="center")
    axes.axvline(sst, color=TOTAL)
    axes.set_title(f"SST from mpg alone: {sst:.2f}", color=TOTAL, loc="right")
    axes.set_xlabel("sum of squares")
    axes.tick_params("y", length=0, labelcolor=MUTED)
    return figure
