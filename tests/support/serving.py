"""A real `mkdocs serve`, on a free loopback port."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request

PATIENCE = 120
MKDOCS_SERVE = (sys.executable, "-m", "mkdocs", "serve", "-q", "-a", "127.0.0.1:{port}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`command` is a server's command line, with {port} where its port goes."""

    def __init__(self, folder, command=MKDOCS_SERVE, env=None, quiet=False):
        port = free_port()
        self.address = f"127.0.0.1:{port}"
        self.process = subprocess.Popen(
            [str(word).replace("{port}", str(port)) for word in command],
            cwd=folder,
            env=env,
            stderr=subprocess.DEVNULL if quiet else None,
            start_new_session=True,
            # A test run in the background ignores Ctrl-C, and the server would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )

    def wait_for(self, text, page="", present=True):
        """The page, once it holds `text` (or no longer does)."""
        deadline, html = time.monotonic() + PATIENCE, ""
        while time.monotonic() < deadline and self.process.poll() is None:
            with (
                contextlib.suppress(OSError),
                urllib.request.urlopen(f"http://{self.address}/{page}", timeout=PATIENCE) as reply,
            ):
                html = reply.read().decode()
                if (text in html) == present:
                    return html
            time.sleep(0.01)
        raise AssertionError(f"waited for {text!r}, and the last page served was:\n{html[:3000]}")

    def close(self):
        """Ctrl-C, which a terminal sends to the whole foreground group."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGINT)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
