import json
from html.parser import HTMLParser

import pytest

from pipeline.report import blocks
from pipeline.report.blocks import Cell, Column, Row, Section, Table
from pipeline.report.document import Provenance, Report
from pipeline.report.html_page import render_html
from pipeline.report.results_json import render_json
from pipeline.report.terminal import render_terminal

MARKUP = '_"><blink>$\\x$ & 語'


def report_saying(text):
    line = blocks.Line(text, [(1, 2), (2, 3)])
    content = [
        blocks.Text(text),
        Table("t", text, [Column("c", text, text)], [Row("r", text, [text])], text, text, text),
        blocks.LinePlot("l", text, text, text, [line], log_x=True),
        blocks.BarPlot("b", text, text, [text, "b"], {text: [1, None]}),
        blocks.HeatMap("h", text, [text, "b"], [[2, 1], [0, 0]]),
        blocks.Tree("d", text, blocks.TreeNode(text, text, "", [blocks.TreeNode(text, "", text)])),
        blocks.ErrorList("e", text, [blocks.Mistake(*[text] * 6)]),
    ]
    facts = Provenance({text: text}, {text: text}, {text: text}, {text: 1}, {text: 1.5})
    return Report(text, [Section(text, text, content)], facts)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def html():
    return render_html(report_saying(MARKUP))


def test_text_stays_text(html):
    page, plain = Page(html), Page(render_html(report_saying("plain")))
    assert "blink" not in page.tags
    assert page.texts.count(MARKUP) == plain.texts.count("plain") > 20


def test_page_stands_alone(html):
    attributes = Page(html).attributes
    assert all(value[0] == "#" for key, value in attributes if key.endswith(("href", "src")))
    assert "http:" not in html and "https:" not in html
    ids = [value for key, value in attributes if key == "id"]
    assert len(ids) == len(set(ids))


def test_page_is_repeatable(html):
    assert render_html(report_saying(MARKUP)) == html


@pytest.mark.parametrize(("heights", "rows_of_cards"), [((1, 12), 2), ((11, 12), 1)])
def test_only_tables_of_about_one_height_stand_side_by_side(heights, rows_of_cards):
    tables = [
        Table(f"t{height}", "", [], [Row(str(n), "", []) for n in range(height)])
        for height in heights
    ]
    page = render_html(Report("", [Section("s", "", tables)]))
    assert page.count('<div class="run-table">') == rows_of_cards


def test_section_round_trip(tmp_path):
    (section,) = report_saying(MARKUP).sections
    section.save(tmp_path / "section.json")
    assert Section.load(tmp_path / "section.json") == section


def test_json_has_the_provenance_but_quotes_no_errors():
    document = json.loads(render_json(report_saying("x")))
    assert (document["format"], document["seeds"], document["config"]) == (1, {"x": 1}, {"x": "x"})
    assert document["sections"]["x"]["tables"]["e"] == {"title": "x", "counts": {"x": 1}}


def test_terminal_shows_the_main_tables():
    columns = [Column("top1", "Top 1"), Column("n", "Tokens")]
    rows = [Row("mt", "mt", [Cell(9.5, (9, 10), 61.81), 1200]), Row("x", "mine", [70.0, None])]
    content = [Table("a", "Data 1", columns, rows, "System", main=True), Table("b", "B", [], [])]
    assert render_terminal([Section("words", "Words", content)]).splitlines() == [
        "Words: Data 1",
        "System          Top 1  Tokens",
        "mt       9.50 (61.81)   1,200",
        "mine    70.00",
        "In brackets: published.",
    ]


@pytest.mark.parametrize(
    ("rows", "cause"), [([Row("r", "", [])], "0 cells"), ([Row("r", "", [1])] * 2, "repeats a key")]
)
def test_a_table_that_would_lose_figures_is_refused(rows, cause):
    with pytest.raises(ValueError, match=cause):
        Table("t", "", [Column("c", "")], rows)
