"""The drills as a reader gets them: the text on the page, and the key that the script consults."""

import io
import json
import re
from contextlib import redirect_stdout
from functools import cache

from bs4 import BeautifulSoup

from checked_pages import output
from rsquared_book.drills import drill


def text_of(element):
    return " ".join(element.get_text(" ").replace("−", "-").split())


class Published:
    def __init__(self, data):
        self.data = data
        self.page = BeautifulSoup(data["body"], "html.parser")
        questions = self.page.select(".drill-question")
        labels = [text_of(question.select_one("legend, label")) for question in questions]
        self.keys = dict(zip(labels, data["keys"], strict=True))
        self.options = {
            label: [text_of(option) for option in question.select("label")]
            for label, question in zip(labels, questions, strict=True)
            if question.name == "fieldset"
        }
        self.text = " ".join(text_of(p) for p in self.page.find_all("p", recursive=False))
        self.table = {
            text_of(row.th): [text_of(cell) for cell in row("td")]
            for row in self.page.select("tbody tr")
        }

    def given(self, pattern):
        """The number that stands at the `#` of `pattern` in the problem, if it is there."""
        found = re.search(pattern.replace("#", r"([-+]? ?\d+(?:\.\d+)?)"), self.text)
        return found and json.loads(re.sub(r"[ +]", "", found[1]))

    def rows(self, label, answer):
        """The verdict and feedback of each row of the key that holds `answer`."""
        if isinstance(answer, str):
            (answer,) = (i for i, text in enumerate(self.options[label]) if re.search(answer, text))
        return [row[2:] for row in self.keys[label] if row[0] <= answer <= row[1]]

    def accepts(self, label, answer):
        return [verdict for verdict, _ in self.rows(label, answer)[:1]] == ["right"]


@cache
def run(kind):
    """What the block prints, and what it hands to the build."""
    extras = output.begin("")
    with redirect_stdout(io.StringIO()) as printed:
        drill(kind)
    return printed.getvalue(), extras


@cache
def published(kind):
    (script,) = run(kind)[1].attachments.values()
    return [Published(data) for data in json.loads(script.partition("=")[2].rstrip(";\n"))]
