"""Runs an authored notebook's cells with IPython, under the same gate as a page's blocks."""

import sys
import traceback
from typing import Any, cast

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from checked_pages.pieces import Block, Result, Step
from checked_pages.run import MOST_TEXT_BYTES, Session
from checked_pages.svg import inline_svg
from checked_pages.visible import visible_text


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        cast(_Shell, self.shell).session.display(data)


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        cast(_Shell, self.shell).session.display(format_dict)


class _Shell(InteractiveShell):
    session: "NotebookSession"

    def enable_gui(self, gui: Any = None) -> None:
        pass  # `%matplotlib inline` asks for an event loop, and needs none.

    def showtraceback(self, *_: Any, **__: Any) -> None:
        # IPython would carry on after a figure or a table that cannot be drawn.
        self.session.error = self.session.error or sys.exception()

    showsyntaxerror = showtraceback


class NotebookSession(Session):
    """A shell in the page's own process: a kernel would import every library again."""

    def start(self) -> None:
        config = Config()
        config.HistoryManager.enabled = False
        config.InteractiveShell.system_raise_on_error = True
        config.InlineBackend.figure_formats = {"svg"}
        config.InlineBackend.rc = {"svg.fonttype": "none", "svg.hashsalt": "checked-pages"}
        self.shell = _Shell.instance(
            config=config, display_pub_class=_Publisher, displayhook_class=_LastValue
        )
        self.shell.session = self
        self.shell.enable_matplotlib("inline")  # type: ignore[no-untyped-call]
        self.outputs: list[dict[str, Any]] = []
        self.recorded = ""
        self.block = Block(0, "", "")
        self.error: BaseException | None = None

    def _keep_printed(self) -> None:
        if text := self.printed(MOST_TEXT_BYTES):
            self.outputs.append({"output_type": "stream", "name": "stdout", "text": text})
            self.recorded += text

    def display(self, data: dict[str, Any]) -> None:
        self._keep_printed()
        if svg := data.get("image/svg+xml"):
            alt = self.block.look.get("alt", "Figure drawn by the code above")
            data = {"text/html": f"<figure>{inline_svg(svg, alt)}</figure>"}
        if "text/html" in data:
            self.recorded += visible_text(data["text/html"])
        else:
            # The plain text of `Markdown(...)` only names its class.
            kinds = ("text/markdown", "text/latex", "text/plain")
            self.recorded += next((data[kind] for kind in kinds if kind in data), "") + "\n"
        self.outputs.append({"output_type": "display_data", "data": data, "metadata": {}})

    def run_block(self, block: Block, result: Result) -> None:
        self.block, self.outputs, self.recorded, self.error = block, [], "", None
        # IPython looks in its history for the `;` that hides a cell's value.
        ran = self.shell.run_cell(block.code, store_history=True)  # type: ignore[no-untyped-call]
        ran.raise_error()
        if self.error:
            raise self.error
        self._keep_printed()
        result.text = result.recorded = self.recorded
        result.outputs = self.outputs

    def locate(self, step: Step, error: BaseException) -> int | None:
        frames = traceback.extract_tb(error.__traceback__)
        numbers = [f.lineno for f in frames if f.filename.startswith("<ipython-") and f.lineno]
        return numbers[0] - 1 if numbers else None
