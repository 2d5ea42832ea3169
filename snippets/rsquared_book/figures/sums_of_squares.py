"""Figures for the chapter on sums of squares."""

import numpy as np
from matplotlib.figure import Figure

from rsquared_book.figures.style import (
    EXPLAINED,
    INK,
    MUTED,
    RESIDUAL,
    TOTAL,
    Array,
    Frame,
    canvas,
    dots,
    label,
    panels,
)


def one_deviation(x: Array, y: Array, fitted: Array, row: int) -> Figure:
    figure, axes = canvas("x", "y", height=3.6, right=0.35)
    axes.plot(x[[0, -1]], [y.mean()] * 2, color=MUTED, linewidth=1.2, linestyle="--")
    axes.plot(x, fitted, color=EXPLAINED, linewidth=1.5)
    dots(axes, x, y, INK, size=8)
    label(axes, x[-1], y.mean(), "mean", MUTED)
    label(axes, x[0], fitted[0], "fitted line", EXPLAINED, (22, 0))
    for name, start, end, shift, colour, at, side in [
        ("total", y.mean(), y[row], -0.1, TOTAL, 0.7, -1),
        ("explained", y.mean(), fitted[row], 0, EXPLAINED, 0.4, 1),
        ("residual", fitted[row], y[row], 0, RESIDUAL, 0.85, 1),
    ]:
        across = x[row] + shift
        arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", (across, end), (across, start), arrowprops=arrow)
        text = f"{name} {end - start:.1f}"
        align = "left" if side > 0 else "right"
        label(axes, across, start + at * (end - start), text, colour, (7 * side, 0), ha=align)
    axes.set(xticks=x, xlim=(x[0] - 0.3, x[-1] + 0.3))
    return figure


def slope_frame(slope: float, x: Array, y: Array) -> Frame:
    dx, dy = x - x.mean(), y - y.mean()
    residuals = dy - slope * dx
    sst, ssr, sse = np.sum(dy**2), np.sum((slope * dx) ** 2), np.sum(residuals**2)

    figure, (points, sums) = panels(1, 2, height=3.0, left=0.55, right=0.45)
    for across, top, side in zip(x, y, residuals, strict=True):
        points.fill_between([across, across - side], top - side, top, color=RESIDUAL, alpha=0.3)
    points.axline((x.mean(), y.mean()), slope=slope, color=EXPLAINED)
    dots(points, x, y, INK, size=6)
    points.set(xlim=(0.3, 6.8), ylim=(9.5, 16.6), aspect="equal", xticks=x, yticks=[11, 13, 15])
    points.set(xlabel="x", ylabel="y", title="Squared residuals")

    slopes = np.linspace(-0.4, 1.4, 37)
    curve = [np.sum((b * dx) ** 2 + (dy - b * dx) ** 2) for b in slopes]
    sums.plot(slopes, curve, color=MUTED, linewidth=1.2)
    sums.axhline(sst, color=TOTAL, linewidth=1.5)
    sums.bar(slope, [sse, ssr], 0.13, bottom=[0, sse], color=[RESIDUAL, EXPLAINED])
    label(sums, 1.45, sst, "SST", TOTAL, (3, 0))
    label(sums, 0.4, 24, "SSR, on top", EXPLAINED, (0, 0), ha="center")
    label(sums, 0.4, 21, "SSE, below", RESIDUAL, (0, 0), ha="center")
    sums.set(xlim=(-0.45, 1.45), ylim=(0, 27), xticks=[0, dx @ dy / (dx @ dx)])
    sums.set(xlabel="slope", title="SSR + SSE")
    return figure, {
        "Slope": f"{slope:z.1f}".replace("-", "\N{MINUS SIGN}"),
        "SSR": f"{ssr:.1f}",
        "SSE": f"{sse:.1f}",
        "SSR + SSE": f"{ssr + sse:.1f}",
        "SST": f"{sst:.1f}",
    }
