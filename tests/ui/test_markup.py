"""Text stays text, and markup is escaped only once."""

import ast
from pathlib import Path

import bgcore.ui
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.markup import text

HOSTILE = """<img src=x onerror="go('{0}')">&amp;"""
SHOWN = "&lt;img src=x onerror=&quot;go(&#x27;{0}&#x27;)&quot;&gt;&amp;amp;"


def test_text_is_escaped_wherever_it_meets_markup():
    assert html('<p title="{0}">{0}</p>', HOSTILE) == f'<p title="{SHOWN}">{SHOWN}</p>'
    assert text("p", HOSTILE, HOSTILE) == f'<p class="{SHOWN}">{SHOWN}</p>'
    assert html("{}", ValueError(HOSTILE)) == SHOWN
    assert escaped(HOSTILE) == EMPTY + HOSTILE == joined([HOSTILE]) == SHOWN


def test_markup_is_escaped_only_once():
    bold = text("b", HOSTILE)
    for twice in (bold + bold, joined([bold, bold]), html("{}{}", bold, escaped(bold))):
        assert text("p", twice) == f"<p><b>{SHOWN}</b><b>{SHOWN}</b></p>"


def test_what_begins_as_text_is_not_markup():
    assert not isinstance(HOSTILE + text("b", ""), Markup)


def test_numbers_keep_their_formats():
    assert html("{:.0f} {:.1%} {:+d}", 2.6, 0.5, 3) == "3 50.0% +3"


def test_every_template_is_a_literal():
    """mypy takes any `str` for a `LiteralString`, even an f-string."""
    templates = []
    for path in Path(bgcore.ui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("html"), [template, *_]) | ast.Assign(
                    [ast.Name("template")], template
                ):
                    templates.append((path.name, template))
    assert templates
    for name, template in templates:
        assert isinstance(template, ast.Constant) or ast.unparse(template) == "template", name
