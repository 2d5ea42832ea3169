"""Which blocks are offered for editing."""

import pytest

from checked_pages.page import scan
from rsquared_book.browser.runnable import runnable_ids, which_run

FIRST = """
import numpy as np
rng = np.random.RandomState(0)
x, y = rng.normal(size=(2, 9))
tail = y[3:]
seen = []
def total(): return x.sum()
def draw(): return rng.normal()
def note(value): seen.append(value)
def centre(values): values -= values.mean()
"""


def runs_after(skipped, last):
    verdicts = which_run((FIRST, f"import scipy.stats as st\n{skipped}", last))
    assert verdicts[:2] == [True, False]
    return verdicts[2]


@pytest.mark.parametrize(
    ("skipped", "last"),
    [
        ("fit = st.linregress(x, y)", "print(np.corrcoef(x, y), total(), draw())"),
        ("print(x.mean(), np.sort(y), y.reshape(3, 3))", "print(x, y)"),
        ("import numpy as np", "print(np.pi)"),
        ("x = st.zscore(x)", "x = y * 2\nprint(x, total())"),
        ("x = st.zscore(x)", "print([x for x in y], (lambda x: x)(1))"),
        ("i = 3", "for i in range(2): print(i)"),
        ("z = y.copy()\nz[0] = 0", "print(y)"),
        ("rng.normal()", "rng = np.random.RandomState(1)\nprint(rng.normal())"),
        ("mine = np.random.RandomState(1).normal()", "print(np.pi, draw())"),
        ("", "from math import sqrt\ndef f(): return k\nk = 2\nprint(sqrt(f()))"),
    ],
)
def test_a_block_that_owes_nothing_to_a_skipped_one_runs(skipped, last):
    assert runs_after(skipped, last)


@pytest.mark.parametrize(
    ("skipped", "last"),
    [
        ("", "print(st.norm)"),
        ("", "def f():\n    import pandas"),
        ("", "print(("),
        ("fit = st.linregress(x, y)", "print(f'{[fit.slope * v for v in x]}')"),
        ("fit = st.linregress(x, y)", "def f(): return fit\nf()\nfit = 1"),
        ("x = st.zscore(x)", "print(x)"),
        ("x = st.zscore(x)", "x = x + 1"),
        ("x = st.zscore(x)", "print(total())"),
        ("for x in range(2): pass", "print(x)"),
        ("from scipy.special import gamma as abs", "print(abs(3))"),
        ("y[0] = 0", "print(y)"),
        ("y += 1", "print(tail)"),
        ("tail.sort()", "print(y)"),
        ("z = y.reshape(3, 3).T\nz[0] = 0", "print(y)"),
        ("for v in (x, y): v *= 2", "print(y)"),
        ("np.add(y, 1, out=y)", "print(y)"),
        ("np.random.RandomState(1).shuffle(y)", "print(y)"),
        ("centre(y)", "print(y)"),
        ("note(1)", "print(seen)"),
        ("rng.normal()", "print(draw())"),
        ("draw()", "print(rng.normal())"),
        ("st.norm.rvs(random_state=rng)", "print(rng.normal())"),
        ("np.set_printoptions(precision=2)", "print(x)"),
        ("np.random.seed(1)", "import numpy as np\nprint(np.random.normal())"),
    ],
)
def test_a_block_that_depends_on_a_skipped_one_does_not(skipped, last):
    assert not runs_after(skipped, last)


def test_a_dependent_block_spoils_what_it_binds_in_turn():
    blocks = ("a = 1", "import scipy", "a = scipy.pi", "print(a)", "print(2)")
    assert which_run(blocks) == [True, False, False, False, True]


def test_only_visible_blocks_are_offered():
    options = ('id="shown"', 'id="figure" html="on"', 'id="hidden" source="off"')
    page = "".join(f'```python exec="on" {each}\nprint(1)\n```\n\n' for each in options)
    assert runnable_ids(scan(page)) == ["shown"]
