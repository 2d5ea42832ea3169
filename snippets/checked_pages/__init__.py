"""A MkDocs plugin that runs each page's Python and fails the build when a result drifts."""
