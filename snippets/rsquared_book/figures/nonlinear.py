"""Figures for the chapter on nonlinear models."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from rsquared_book.figures.style import (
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


def two_valleys(
    x: Array, y: Array, decay: Callable[[Array, float, float], Array], a: float, b: float
) -> Figure:
    def sse(scale: float, rate: float) -> float:
        return float(np.sum((y - decay(x, scale, rate)) ** 2))

    figure, (left, right) = panels(1, 2, height=2.8, sharey=True)
    scales, rates = np.linspace(0, 2 * a, 60), np.linspace(0.42, 4, 120)
    left.plot(scales, [sse(scale, b) for scale in scales], color=RESIDUAL)
    right.plot(rates, [sse(a, rate) for rate in rates], color=RESIDUAL)
    for axes, name, best in [(left, "a", a), (right, "b", b)]:
        dots(axes, best, sse(a, b), INK, size=7)
        label(axes, best, sse(a, b), f"{name} = {best:.2f}", offset=(0, -12), ha="center")
        axes.set_xlabel(name)
    left.set(title="b held fixed", ylabel="SSE", ylim=(-55, 420), yticks=[0, 200, 400])
    right.set(title="a held fixed", xlim=(0, 4))
    return figure


def curve_and_mean(x: Array, y: Array, fitted: Array, name: str) -> Figure:
    figure, axes = canvas("x", "y")
    axes.vlines(x, fitted, y, color=RESIDUAL, linewidth=1)
    axes.axhline(y.mean(), color=MUTED, linestyle="--", linewidth=1.5)
    axes.plot(x, fitted, color=EXPLAINED)
    dots(axes, x, y, INK, size=4)
    label(axes, x[-1], y.mean(), "mean of y", MUTED, offset=(0, 10), ha="right")
    if fitted[0] > y.mean():
        label(axes, x[5], fitted[5], name, EXPLAINED, offset=(16, 6))
    else:
        label(axes, x[0], fitted[0], name, EXPLAINED, offset=(0, -16))
    return figure
