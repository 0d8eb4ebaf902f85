"""The pieces that the pages are made of."""

import doctest
from xml.etree.ElementTree import fromstring

import pytest

from hahmo.companion.book.markup import highlighted, prose
from hahmo.companion.book.mathml import mathml
from hahmo.companion.inventory import formulas
from hahmo.companion.listing import LEADS, listing, listings


def test_every_example_runs_as_shown_in_a_fresh_python():
    runner = doctest.DocTestRunner()
    for path in formulas():
        runner.run(doctest.DocTestParser().get_doctest(listing(path).session, {}, path, None, 0))
    assert (runner.failures, runner.tries > 2 * len(formulas())) == (0, True)


def test_the_function_chosen_to_lead_comes_first():
    assert {id: listings(id)[0].name for id in LEADS} == LEADS


def test_the_code_shown_is_the_code_that_runs():
    for path, function in formulas().items():
        module = compile(listing(path).code, path, "exec")
        [shown] = [c for c in module.co_consts if getattr(c, "co_name", "") == function.__name__]
        running = function.__wrapped__.__code__
        assert (shown.co_names, shown.co_varnames) == (running.co_names, running.co_varnames), path


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b>x</b> & y", "&lt;b&gt;x&lt;/b&gt; &amp; y"),
        ("q_ij^(x_j) (1 - q)^d", "q<sub>ij</sub><sup>x<sub>j</sub></sup> (1 - q)<sup>d</sup>"),
        ("`ml_mean(<x>)`", "<code>ml_mean(&lt;x&gt;)</code>"),
        ("by (4.14)", 'by <a href="chapter-4.html#4.14">(4.14)</a>'),
        ("exp(4.14), (9.99)", "exp(4.14), (9.99)"),
        ("(erratum A2)", '(<a href="errata.html#A2">erratum A2</a>)'),
        ("Section 4.1.", '<a href="chapter-4.html#section-4.1">Section 4.1</a>.'),
    ],
)
def test_prose(text, html):
    assert prose(text) == html


def test_markup_in_code_and_formulas_stays_text():
    pytest.importorskip("latex2mathml")
    pytest.importorskip("pygments")
    for html in f"<pre>{highlighted('x = 1 # <b>&')}</pre>", mathml(r"\text{<b>&}"):
        assert "".join(fromstring(html).itertext()).rstrip().endswith("<b>&")


def test_a_minus_is_spaced_only_between_two_terms():
    pytest.importorskip("latex2mathml")
    for continued, spaced in (False, [False, False, True]), (True, [True, False, True]):
        operators = fromstring(mathml("-a = -(b) - c", continued)).iterfind(".//{*}mo")
        assert [o.get("rspace") != "0" for o in operators if o.text == "\N{MINUS SIGN}"] == spaced
