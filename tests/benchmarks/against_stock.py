"""checked-pages against stock markdown-exec, on generated books with the same code."""

import contextlib
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import (
    ACCEPT,
    MKDOCS_BUILD,
    edit_seconds,
    peak_megabytes,
    seconds,
    side_by_side,
    table,
)
from support.serving import Server

CONFIG = """\
site_name: Generated
theme: {{name: material, font: false}}
markdown_extensions: [pymdownx.superfences, tables, admonition]
plugins: [search, {plugin}]
"""
PROSE = "Least squares picks the line with the smallest sum of squared residuals. " * 6
SECTION = """
## Model {model}

{prose}

```python exec="on" id="fit-{page}-{model}" source="above" result="text"{session}
import numpy as np
import statsmodels.api as sm

rng = np.random.RandomState({page}{model})
x = rng.normal(size=(100, {model}))
y = x.sum(axis=1) + rng.normal(size=100)
fit = sm.OLS(y, sm.add_constant(x)).fit()
print(f"R2 {{fit.rsquared:.4f}}, F {{fit.fvalue:.2f}}")
```

```python exec="on" id="figure-{page}-{model}" html="on"{session}
import io
import matplotlib.pyplot as plt

figure, axes = plt.subplots(figsize=(5, 3))
axes.scatter(fit.fittedvalues, y)
axes.plot(fit.fittedvalues, fit.fittedvalues)
axes.set(xlabel="fitted", ylabel="observed")
svg = io.StringIO()
figure.savefig(svg, format="svg")
plt.close(figure)
print(svg.getvalue()[svg.getvalue().index("<svg"):])
```
"""


def generate(scratch, pages):
    """The folders of two books: the stock one, and ours with its records."""
    folders = []
    for plugin in ("markdown-exec", "checked-pages"):
        folder = Path(scratch, f"{plugin}-{pages}")
        (folder / "docs").mkdir(parents=True)
        (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=plugin))
        for page in range(1, pages + 1):
            session = f' session="page{page}"' if plugin == "markdown-exec" else ""
            fill = partial(SECTION.format, page=page, prose=PROSE, session=session)
            text = f"# Page {page}\n" + "".join(fill(model=model) for model in (1, 2, 3))
            (folder / "docs" / f"page{page}.md").write_text(text)
        folders.append(folder)
    seconds(ACCEPT, folders[1])
    return folders


def edits(folder):
    with contextlib.closing(Server(folder, quiet=True)) as server:
        shown = partial(server.wait_for, page="page7/")
        shown("Model 3")
        page = folder / "docs" / "page7.md"
        return [
            edit_seconds(page, "Least squares", "SHOWN least squares", shown, runs=5),
            edit_seconds(page, "print(f", "print(SUM, f", shown, runs=5),
        ]


def row(work, stock, ours):
    return [work, f"{stock:.2f} s", f"{ours:.2f} s", f"{stock / ours:.2f}x faster"]


def main():
    rows = [["Work", "Stock markdown-exec", "checked-pages", "Ratio"]]
    with tempfile.TemporaryDirectory() as scratch:
        books = {pages: generate(scratch, pages) for pages in (10, 30, 100)}
        for pages, folders in books.items():
            builds = [partial(seconds, MKDOCS_BUILD, folder) for folder in folders]
            rows.append(row(f"Full build, {pages} pages", *side_by_side(3, *builds)))
        times = zip(*map(edits, books[30]), strict=True)
        for kind, pair in zip(("Prose", "Code"), times, strict=True):
            rows.append(row(f"{kind} edit, saved to served, 30 pages", *pair))
        for pages in (10, 100):
            stock, ours = (peak_megabytes(MKDOCS_BUILD, folder) for folder in books[pages])
            sizes = [f"{stock:.0f} MB", f"{ours:.0f} MB", f"{ours / stock:.2f}x the size"]
            rows.append([f"Peak memory (PSS), {pages} pages", *sizes])
    table(*rows)


if __name__ == "__main__":
    main()
