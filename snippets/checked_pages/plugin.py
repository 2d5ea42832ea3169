"""MkDocs events, and the reading of MkDocs' own objects. The work is done elsewhere."""

import contextlib
import posixpath
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from mkdocs.config import base
from mkdocs.config import config_options as options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import clean_directory, get_relative_url, write_file

from checked_pages import attachments, checks, inputs, lab_page, output
from checked_pages.gate import Gate
from checked_pages.pieces import Problem
from checked_pages.project import Project, ScannedPage
from checked_pages.render import Rendering, Tokens
from checked_pages.report import Located, annotate, report
from checked_pages.watch import Watcher

# What `Page.render` leaves on a page.
RENDERED = ("content", "toc", "_title_from_render", "present_anchor_ids", "title")
# A block's source is written as a fence, and as a tab if it asks for that.
NEEDED = {"pymdownx.superfences": {}, "pymdownx.tabbed": {"alternate_style": True}}


class Options(base.Config):
    records = options.Type(str, default="tests/recorded")
    timeout = options.Type((int, float), default=60)
    preload = options.ListOfItems(options.Type(str), default=[])


def project_of(config: MkDocsConfig) -> Project:
    plugin = next((p for p in config.plugins.values() if isinstance(p, CheckedPages)), None)
    if plugin is None:
        raise PluginError("`checked-pages` is not among the plugins of this MkDocs project")
    config_file = Path(config.config_file_path).resolve()
    root = config_file.parent
    folders = config.mdx_configs.get("pymdownx.snippets", {}).get("base_path", [".", "snippets"])
    folders = folders if isinstance(folders, list) else [folders]
    return Project(
        config_file,
        docs=Path(config.docs_dir).resolve(),
        records=root / plugin.config.records,
        timeout=plugin.config.timeout,
        preload=tuple(plugin.config.preload),
        include_folders=tuple(root / folder for folder in folders),
        includes_everywhere="pymdownx.snippets" in config.markdown_extensions,
    )


def page_names(files: Files, config: MkDocsConfig, drafts: bool = False) -> list[str]:
    return [
        file.src_uri
        for file in files
        if file.src_dir == config.docs_dir
        and (file.is_documentation_page() or file.src_uri.endswith(".ipynb"))
        and (file.inclusion.is_in_serve() if drafts else file.inclusion.is_included())
    ]


def _offers_notebook(checked: ScannedPage, page: Page) -> bool:
    return checked.is_notebook or bool(page.meta.get("notebook"))


@contextlib.contextmanager
def _read_from_a_copy(file: File, text: str) -> Iterator[None]:
    """mkdocs-jupyter reads a notebook from disk, so for a moment the file must be one of `text`."""
    path = file.abs_src_path
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, posixpath.basename(file.src_uri))
        copy.write_text(text, encoding="utf-8")
        file.abs_src_path = str(copy)
        yield
        file.abs_src_path = path


class CheckedPages(BasePlugin[Options]):
    """Having `on_startup` makes MkDocs keep this one instance through a whole `mkdocs serve`."""

    def __init__(self) -> None:
        self.serving = False
        self.gate: Gate | None = None
        self.watcher: Watcher | None = None
        self.site_dir = ""
        self.rendered: dict[str, tuple[object, dict[str, Any]]] = {}

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.gate = self.gate or Gate()
        self.project = project_of(config)
        for extension, settings in NEEDED.items():
            if extension not in config.markdown_extensions:
                config.markdown_extensions.append(extension)
                config.mdx_configs[extension] = dict(settings)
        config.markdown_extensions.append(Tokens())

    @event_priority(100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        assert self.gate
        self.site_dir, self.files = config.site_dir, files
        self.pages = self.gate.start(self.project, page_names(files, config, self.serving))
        self.problems: dict[str, list[Problem]] = {}
        self.renderings: dict[str, Rendering] = {}
        # Besides its own text, these decide how a page is rendered.
        appended = config.mdx_configs.get("pymdownx.snippets", {}).get("auto_append", [])
        shared = [folder / name for folder in self.project.include_folders for name in appended]
        stamps = [inputs.stamp(path) for path in (self.project.config_file, *shared)]
        self.layout = stamps, sorted(files.src_uris)

    def on_nav(self, nav: object, /, *, config: MkDocsConfig, files: Files) -> None:
        self.files = files  # Other plugins may have replaced the collection since `on_files`.
        for file in files:
            # `--dirty` skips a page whose own file is unchanged, though its results may not be.
            if file.src_uri in self.pages:
                file.is_modified = lambda: True  # type: ignore[method-assign]

    def _problems_of(self, name: str) -> list[Problem]:
        if name not in self.problems:
            page = self.pages[name]
            if self.gate and self.serving:
                self.gate.wait_unless_edited(page)
            self.problems[name] = checks.problems(self.project, page)
        return self.problems[name]

    # Last, so that mkdocs-jupyter has put its own `render` on a notebook's page.
    @event_priority(-100)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        name = page.file.src_uri
        if name not in self.pages:
            return
        checked, problems = self.pages[name], self._problems_of(name)
        rendering = self.renderings[name] = Rendering()
        if checked.is_notebook:
            source = lab_page.executed_copy(checked.text, checked.results, problems, rendering)
        else:
            source = rendering.markdown(checked.pieces, checked.results, problems)
        path = page.file.abs_src_path
        page.file.content_string = "" if checked.is_notebook else source
        page.file.abs_src_path = path  # Setting the content cleared it, and other plugins need it.
        render = page.render

        def render_once(config: MkDocsConfig, files: Files) -> None:
            key = source, page.markdown, self.layout
            if name in self.rendered and self.rendered[name][0] == key:
                vars(page).update(self.rendered[name][1])
                return
            if checked.is_notebook:
                with _read_from_a_copy(page.file, source):
                    render(config, files)
                page.content = lab_page.tidy(page.content or "")
            else:
                render(config, files)
            if self.serving:
                self.rendered[name] = key, {k: v for k, v in vars(page).items() if k in RENDERED}

        page.render = render_once  # type: ignore[method-assign]

    def on_page_content(
        self, content: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        checked = self.pages.get(page.file.src_uri)
        if not checked or not _offers_notebook(checked, page):
            return content
        if checked.is_notebook:
            page.meta.update(lab_page.front_matter(checked.text))
        return attachments.add_download_link(content, checked, self.renderings[checked.name])

    # Every page has been read by now, and nothing has been written.
    @event_priority(100)
    def on_env(self, env: object, /, *, config: MkDocsConfig, files: Files) -> None:
        found: list[Located] = [
            (page.path, problem)
            for name, page in self.pages.items()
            for problem in self._problems_of(name)
        ]
        for path in self.project.leftover_records(files.src_uris):
            found.append((path, Problem(1, "this record's page no longer exists", drift=True)))
        if found and self.serving:
            # Not logged: under `strict`, MkDocs would count that and stop serving.
            print(report(found, self.project.config_file), file=sys.stderr)
        elif found:
            annotate(found)
            raise PluginError(report(found, self.project.config_file))

    @event_priority(100)
    def on_post_page(self, markup: str, /, *, page: Page, config: MkDocsConfig) -> str:
        name = page.file.src_uri
        if name not in self.renderings:
            return markup
        checked = self.pages[name]
        folder, attached = attachments.folder_of(checked), attachments.from_blocks(checked)
        if _offers_notebook(checked, page):
            attached |= attachments.notebook(
                checked, lambda link: self._public_address(link, page.file, config)
            )
        for file_name, text in attached.items():
            write_file(text.encode(), str(Path(config.site_dir, folder, file_name)))

        def resolve(address: re.Match[str]) -> str:
            if address[1] == output.ATTACHMENT:
                return get_relative_url(quote(folder) + address[2], page.url)
            file = self.files.get_file_from_path(address[2])
            return get_relative_url(file.url, page.url) if file else address[0]

        return self.renderings[name].finish(
            markup, lambda held: attachments.ADDRESS.sub(resolve, held)
        )

    def _public_address(self, link: str, source: File, config: MkDocsConfig) -> str:
        """Where a link in `source` leads on the published site, or "" if that is not known."""
        path, hash_sign, anchor = link.partition("#")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(source.src_uri), path))
        file = self.files.get_file_from_path(name) if path else source
        if not file or not config.site_url:
            return ""
        return urljoin(config.site_url, file.url) + hash_sign + anchor

    def on_build_error(self, *, error: Exception) -> None:
        # A late failure, such as a broken link under --strict, must leave nothing to publish.
        if self.site_dir and not self.serving:
            clean_directory(self.site_dir)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any
    ) -> LiveReloadServer:
        def rebuild() -> None:
            with server._rebuild_cond:
                server._want_rebuild = True
                server._rebuild_cond.notify_all()

        assert self.gate
        server.unwatch(config.docs_dir)
        server.build_delay = 0.02
        self.watcher = Watcher(self.gate, rebuild)
        return server

    def on_shutdown(self) -> None:
        if self.watcher:
            self.watcher.close()
        if self.gate:
            self.gate.close()
            self.gate = None
