"""Each page's own variables against R. `accept` cannot touch these values."""

import json
import re

import numpy as np
import pytest

from support.book import CHAPTERS, DOCS, RECORDS, ROOT, variables

ORACLES = ROOT / "tests" / "oracles" / "pages"
CHECKED = sorted(next(DOCS.glob(f"{path.stem}.*")).name for path in ORACLES.glob("*.json"))


def expectations(page):
    return json.loads((ORACLES / page).with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", CHECKED)
def test_variables_agree_with_r(page):
    for case in expectations(page):
        ours = np.ravel(np.asarray(eval(case["python"], variables(page)), dtype=float))
        assert len(ours) == len(case["r"]), case["python"]
        np.testing.assert_allclose(
            ours, case["r"], case["rtol"], case["atol"], err_msg=case["python"]
        )


@pytest.mark.parametrize("page", CHECKED)
def test_key_values_are_printed_as_r_rounds_them(page):
    record = (RECORDS / f"{page}.txt").read_text(encoding="utf-8")
    printed = set(re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", re.sub(r"(?m)^>>>.*", "", record)))
    wanted = {text.removeprefix("+") for case in expectations(page) for text in case["shown"]}
    assert wanted <= printed


def test_every_chapter_has_an_oracle():
    assert len(CHAPTERS) == 16
    assert set(CHAPTERS) <= set(CHECKED)
