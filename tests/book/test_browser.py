"""The book, opened from its files in real Chromium. It needs the extras "book" and "browser"."""

import os
import re
import shutil
from importlib.util import find_spec

import pytest

from hahmo.companion.book.writing import LIBRARIES
from hahmo.companion.examples import EXAMPLES
from hahmo.companion.figures import FIGURES
from hahmo.companion.inventory import ERRATA, GLOSSARY, INVENTORY, LATEX, SECTIONS, carriers
from hahmo.companion.proofs import proofs_of
from hahmo.laws import laws

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
IS_READY = CHROMIUM and all(map(find_spec, ["playwright", *LIBRARIES]))
pytestmark = pytest.mark.skipif(
    not IS_READY and not os.environ.get("HAHMO_BROWSER"),
    reason='needs Chromium on PATH, and the extras "book" and "browser"',
)

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
CHAPTERS = [f"chapter-{number}.html" for number in SECTIONS if "." not in number]
OTHERS = [f"{stem}.html" for stem in ["figures", "errata", "glossary", "coverage", "search"]]
PAGES = ["index.html", *CHAPTERS, *OTHERS]
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def browser():
    assert IS_READY
    from playwright.sync_api import sync_playwright

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom the sandbox cannot start
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=FLAGS, chromium_sandbox=not is_root
        )


@pytest.fixture
def home(browser, book):
    return book["url"].removesuffix("index.html")


@pytest.fixture
def tab(browser, home):
    """Whatever a test does in it, it must report no error and ask for nothing outside the book."""
    faults, asked = [], []
    with browser.new_context(offline=True, base_url=home) as context:
        tab = context.new_page()
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("request", lambda request: asked.append(request.url))
        yield tab
    assert faults == []
    assert asked
    assert [url for url in asked if not url.startswith(home)] == []


def each(tab, selector, expression):
    return tab.eval_on_selector_all(selector, f"all => all.map(node => {expression})")


def test_the_report_names_what_was_written(browser, book):
    assert (book["pages"], book["figures"]) == (PAGES, list(FIGURES))
    assert sorted(path.name for path in book["folder"].glob("*.html")) == sorted(PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_is_typeset_and_fits_every_screen(tab, page):
    tab.goto(page)
    tab.evaluate(UNFOLD)
    assert tab.locator("h1").count() == 1
    assert all(each(tab, "img", "node.naturalWidth > 0 && node.alt.length > 20"))
    assert "\\" not in "".join(each(tab, "math, p, figcaption", "node.textContent"))
    assert not re.search(r"\S[_^][{(]", "".join(each(tab, "p", "node.textContent")))
    assert all(each(tab, "math, math *", "node instanceof MathMLElement"))
    assert all(each(tab, "math", "node.getBoundingClientRect().height > 10"))
    # A browser sets an element with the wrong number of parts as a plain row.
    assert set(each(tab, "mfrac, msub, msup, munder, mover", "node.children.length")) <= {2}
    assert set(each(tab, "msubsup, munderover", "node.children.length")) <= {3}
    for width in 320, 900, 1280:
        tab.set_viewport_size({"width": width, "height": 800})
        assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_no_link_is_dead(tab, home, book):
    places = {
        f"{home}{path.relative_to(book['folder']).as_posix()}"
        for path in book["folder"].rglob("*.*")
    }
    links = set()
    for page in PAGES:
        tab.goto(page)
        ids = each(tab, "[id]", "node.id")
        assert len(ids) == len(set(ids)), page
        places |= {f"{home}{page}#{id}" for id in ids}
        links |= set(each(tab, "a", "node.href")) | set(each(tab, "form", "node.action"))
    links |= {home + url for url in tab.evaluate("ROWS.map(row => row.url)")}
    assert len(links) > len(INVENTORY)
    assert links - places == set()


def test_the_chapters_hold_everything_in_the_order_of_the_notes(tab):
    headings, entries = [], {}
    for page in CHAPTERS:
        tab.goto(page)
        headings += each(tab, "h1, h2, h3", "node.id")
        entries |= each(
            tab,
            "article",
            """[node.id, ['math', '.source pre', '.steps', 'img', '.law', '.erratum']
                .map(part => node.querySelectorAll(part).length)]""",
        )
    assert headings == [f"section-{number}" for number in SECTIONS]
    assert [id for id in entries if id in INVENTORY] == list(INVENTORY)
    assert entries.keys() == INVENTORY.keys() | FIGURES.keys()
    for id, entry in INVENTORY.items():
        code = len(LATEX.get(id, [])), len(carriers(id)), id in EXAMPLES
        assert entries[id] == [
            *code,
            entry.kind == "figure",
            id in laws(),
            len(entry.errata),
        ], id


def test_a_proved_statement_shows_its_proofs(tab):
    found = {}
    for page in CHAPTERS:
        tab.goto(page)
        found |= each(tab, "article", "[node.id, node.querySelectorAll('.proof .name').length]")
    assert any(found.values())
    assert found == {id: len(proofs_of(id)) for id in found}


def test_a_formula_is_set_beside_its_highlighted_source(tab):
    tab.goto("chapter-5.html#5.4")
    entry = tab.locator(":target")
    above, below = (part.bounding_box() for part in entry.locator("mfrac > *").all()[:2])
    assert above["y"] + above["height"] <= below["y"]
    formula, source = (entry.locator(part).first.bounding_box() for part in ["math", "pre"])
    assert formula["x"] + formula["width"] < source["x"]
    colour = "node => getComputedStyle(node).color"
    assert entry.get_by_text("def", exact=True).evaluate(colour) != entry.evaluate(colour)


def test_the_errata_and_the_glossary_are_whole(tab):
    tab.goto("errata.html")
    assert each(tab, "article", "node.id") == list(ERRATA)
    assert "transcript" in tab.inner_text(".introduction")
    tab.goto("glossary.html")
    assert tab.locator("tbody tr").count() == len(GLOSSARY)


def test_the_coverage_table_counts_what_there_is(tab):
    tab.goto("coverage.html")
    rows = "node.closest('tr').cells"
    found = dict(each(tab, "th a", f"[node.hash, [1, 3].map(i => Number({rows}[i].textContent))]"))
    assert found == {f"#{id}": [len(carriers(id)), len(laws().get(id, []))] for id in INVENTORY}


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("4.14", ["chapter-4.html#4.14"]),
        ("(4.1)", ["chapter-4.html#4.1", "chapter-4.html#section-4.1"]),
        ("Theorem 5", ["chapter-4.html#thm-5"]),
        ("figure 4.2", ["chapter-4.html#fig-4.2"]),
        ("ml_covariance", ["chapter-5.html#5.5/ml_covariance"]),
        ("confusion matrix", ["chapter-7.html#confusion-matrix"]),
        ("SEKAANNUSMATRIISI", ["chapter-7.html#confusion-matrix"]),
        ("a2", ["errata.html#A2"]),
    ],
)
def test_the_search_puts_the_best_first(tab, home, query, first):
    tab.goto("search.html")
    tab.fill("#query", query)
    assert each(tab, "#results .tag a", "node.href")[: len(first)] == [home + url for url in first]


def test_the_search_needs_no_finnish_keyboard_and_keeps_markup_as_text(tab):
    tab.goto("search.html?q=paatos")
    assert "päätös" in tab.locator("#results li").first.inner_text()
    tab.fill("#query", "<img src=qqq>")
    assert "Nothing matches “<img src=qqq>”" in tab.inner_text("#status")
    assert tab.locator("#results li, img").count() == 0


def test_a_search_from_a_chapter_leads_to_a_folded_function_and_back(tab):
    tab.goto("chapter-2.html")
    tab.get_by_role("searchbox").fill("anything")
    tab.keyboard.press("Enter")
    tab.fill("#query", "log_normal_density")
    tab.locator("#results a").first.click()
    tab.locator("details:target pre").wait_for()
    assert "def log_normal_density" in tab.inner_text(":target")
    tab.go_back()
    assert tab.input_value("#query") == "log_normal_density"


@pytest.mark.parametrize("id", [id for id, figure in FIGURES.items() if figure.slider])
def test_the_keyboard_takes_a_slider_through_every_frame(tab, book, id):
    tab.goto(f"chapter-{FIGURES[id].section[0]}.html#{id}")
    slider, image = tab.locator(":target input"), tab.locator(":target img")
    slider.press("Home")
    seen = []
    for _ in range(int(slider.get_attribute("max")) + 1):
        image.evaluate("image => image.decode()")
        label = tab.inner_text(":target output")
        assert slider.get_attribute("aria-valuetext") == label
        seen.append((label, (book["folder"] / image.get_attribute("src")).read_bytes()))
        slider.press("ArrowRight")
    labels, drawings = map(set, zip(*seen, strict=True))
    assert len(labels) == len(drawings) == len(seen) > 1


def test_without_scripts_the_start_frame_shows(browser, home):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(f"{home}chapter-4.html#fig-4.2")
        image = tab.locator(":target img")
        assert image.get_attribute("src") == f"figures/fig-4.2-{FIGURES['fig-4.2'].start}.svg"
        assert image.evaluate("image => image.naturalWidth") > 0
        assert tab.inner_text(":target output")
        assert not tab.locator(":target input").is_visible()
