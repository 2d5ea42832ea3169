"""The `rsquared-book` command, where it needs no build."""

import subprocess
import sys
from pathlib import Path


def command(*arguments, cwd):
    program = Path(sys.executable).with_name("rsquared-book")
    return subprocess.run([program, *arguments], cwd=cwd, capture_output=True, text=True)


def test_build_will_not_empty_somebody_elses_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/thesis.tex").write_text("years of work")
    done = command("build", cwd=tmp_path)
    assert done.returncode == 1 and "something other than this book" in done.stderr
    assert (tmp_path / "site/thesis.tex").exists()


def test_worksheet_names_the_two_files_that_it_wrote(tmp_path):
    done = command("worksheet", "--seed", "7", "--out", "week 1", cwd=tmp_path)
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in done.stdout.splitlines())
    assert "<math" in key and sheet != key
