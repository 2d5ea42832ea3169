"""The chapters' own notebooks under Quarto and Jupyter Book 1, beside our build of the chapters.

Each peer gets an environment of its own under build/peers, with our versions of the libraries.
Quarto comes from conda-forge, which needs `micromamba` on PATH.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

from benchmarks.timing import MKDOCS_BUILD, edit_seconds, seconds, side_by_side, table
from benchmarks.variants import chapters_only
from benchmarks.whole_book import EDITED, our_edits
from support.book import CHAPTERS, ROOT
from support.serving import Server

PEERS = ROOT / "build" / "peers"
NAMES = [Path(chapter).stem for chapter in CHAPTERS]
LIBRARIES = ["numpy", "scipy", "pandas", "matplotlib", "statsmodels", "scikit-learn"]
QUARTO_CONFIG = """\
project: {type: website}
website: {title: Chapters, sidebar: {contents: auto}}
execute: {enabled: true}
"""


def install(name, *packages, conda=()):
    """The peer's environment variables, after installing it if that is still to do."""
    folder = PEERS / name
    if not (folder / "ready").exists():
        if conda:
            create = ["micromamba", "create", "-qy", "-p", folder / "conda", "-c", "conda-forge"]
            subprocess.run([*create, *conda], check=True)
        subprocess.run([sys.executable, "-m", "venv", folder / "python"], check=True)
        pins = [f"{library}=={version(library)}" for library in LIBRARIES]
        subprocess.run([folder / "python/bin/pip", "install", "-q", *pins, *packages], check=True)
        (folder / "ready").touch()
    environment = dict(os.environ)
    if conda:
        activated = ["micromamba", "run", "-p", folder / "conda", "env", "-0"]
        pairs = subprocess.check_output(activated, text=True).split("\0")
        environment = dict(pair.split("=", 1) for pair in pairs if "=" in pair)
    python = folder / "python/bin"
    path = f"{python}{os.pathsep}{environment['PATH']}"
    return environment | {"PATH": path, "QUARTO_PYTHON": str(python / "python")}


def write_notebooks(folder, site):
    folder.mkdir()
    for name in NAMES:
        notebook = json.loads((site / f"assets/pages/{name}/{name}.ipynb").read_bytes())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell["outputs"] = []
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook, indent=1))
    return folder


def full_build(command, folder, environment):
    for cache in ("_build", "_site", ".quarto"):
        shutil.rmtree(folder / cache, ignore_errors=True)
    return seconds(command, folder, env=environment)


def code_edit(folder, wait_for):
    return edit_seconds(folder / f"{EDITED}.ipynb", "print(", "print(SUM); print(", wait_for, 3)


def main():
    quarto = install("quarto", "ipykernel", "nbclient", "pyyaml", conda=["quarto"])
    jupyter_book = install("jupyter-book", "jupyter-book<2")
    with tempfile.TemporaryDirectory() as scratch:
        ours = chapters_only(Path(scratch, "ours"))
        seconds(MKDOCS_BUILD, ours)
        for_quarto = write_notebooks(Path(scratch, "quarto"), ours / "site")
        (for_quarto / "_quarto.yml").write_text(QUARTO_CONFIG)
        (for_quarto / "index.md").write_text("# Chapters\n")
        for_book = write_notebooks(Path(scratch, "jupyter-book"), ours / "site")
        (for_book / "_config.yml").write_text("execute: {execute_notebooks: auto, timeout: 120}\n")
        contents = {"format": "jb-book", "root": NAMES[0]}
        contents["chapters"] = [{"file": name} for name in NAMES[1:]]
        (for_book / "_toc.yml").write_text(json.dumps(contents))
        book_build = ["jupyter-book", "build", "-q", "."]

        builds = side_by_side(
            3,
            partial(seconds, MKDOCS_BUILD, ours),
            partial(full_build, ["quarto", "render"], for_quarto, quarto),
            partial(full_build, book_build, for_book, jupyter_book),
        )
        # A peer that skipped the code, or stopped part-way, would look fast.
        assert not list(for_book.glob("_build/html/reports/*"))
        assert list(for_quarto.glob(f"_site/{EDITED}_files/figure-html/*"))

        edits = our_edits(ours, "code")
        preview = ["quarto", "preview", "--no-browser", "--host", "127.0.0.1", "--port", "{port}"]
        with contextlib.closing(Server(for_quarto, preview, quarto, quiet=True)) as server:
            shown = partial(server.wait_for, page=f"{EDITED}.html")
            shown("</h1>")
            edits.append(code_edit(for_quarto, shown))

        def rebuilt(text):
            # Jupyter Book 1 has no server: an edit is an incremental build.
            seconds(book_build, for_book, env=jupyter_book)
            assert text in (for_book / f"_build/html/{EDITED}.html").read_text(encoding="utf-8")

        edits.append(code_edit(for_book, rebuilt))

    def row(work, ours, *peers):
        return [work, f"{ours:.2f} s", *(f"{peer:.2f} s ({peer / ours:.1f}x)" for peer in peers)]

    quarto_version = subprocess.check_output(["quarto", "--version"], env=quarto, text=True).strip()
    table(
        ["Work", "This book", f"Quarto {quarto_version}", "Jupyter Book 1"],
        row(f"Full build, {len(NAMES)} chapters", *builds),
        row("Code edit", *edits),
    )


if __name__ == "__main__":
    main()
