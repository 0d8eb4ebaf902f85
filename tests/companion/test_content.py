"""The words, formulas and glossary of the companion are complete, and name only what exists."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from hahmo.companion.inventory import ERRATA, GLOSSARY, INVENTORY, LATEX, PROSE, SECTIONS


def test_every_section_is_introduced_in_the_order_of_the_notes():
    used = {number for item in [*INVENTORY.values(), *GLOSSARY] for number in item.sections}
    parents = {number.rpartition(".")[0] for number in SECTIONS} - {""}
    assert used | parents <= set(SECTIONS)
    places = [tuple(map(int, number.split("."))) for number in SECTIONS]
    assert places == sorted(places)
    assert all(place[-1] == 1 or (*place[:-1], place[-1] - 1) in places for place in places)
    assert all(title and text.endswith(".") for _, title, text in SECTIONS.values())


def test_every_formula_and_numbered_equation_has_latex():
    due = {id for id, entry in INVENTORY.items() if entry.kind == "formula" or id[0].isdigit()}
    assert due - PROSE <= set(LATEX) <= set(INVENTORY)


def test_a_statement_leaves_to_its_latex_what_that_says():
    for id, entry in INVENTORY.items():
        assert entry.text.count("$") in (0, 2 * (id in LATEX)), id
    assert [INVENTORY[id].remark for id in ("4.13", "4.14", "4.15", "thm-6")] == [
        "",
        "For P(ω_i) > 0.",
        "Case 1, Σ_i = σ²I.",  # noqa: RUF001
        INVENTORY["thm-6"].statement,
    ]


def test_all_latex_converts_with_no_command_left_over():
    convert = pytest.importorskip("latex2mathml.converter").convert
    for id, lines in LATEX.items():
        for line in lines:
            assert "\\" not in "".join(fromstring(convert(line)).itertext()), id
        text = " ".join(lines)
        assert all(text.count(a) == text.count(b) for a, b in ["()", "[]", "{}"]), id


def test_the_glossary_points_at_what_exists():
    assert len({term.finnish for term in GLOSSARY}) == len(GLOSSARY) == 147
    assert all(term.sections and set(term.ids) <= set(INVENTORY) for term in GLOSSARY)


def test_every_error_with_a_consequence_has_a_counterexample():
    without = [id for id, erratum in ERRATA.items() if id < "C" and not erratum.counterexample]
    assert without == ["A14", "B3"]  # slips of the pen; true but empty


def test_the_texts_cite_what_exists_and_keep_no_books():
    statements = " ".join(entry.statement for entry in INVENTORY.values())
    assert not re.search(r"transcript|stated|DHS|\*\*", statements)
    text = " ".join(
        [statements, *(" ".join(row) for row in [*SECTIONS.values(), *ERRATA.values()])]
    )
    assert set(re.findall(r"(?<!\w)\((\d\.\d+)\)", text)) <= set(INVENTORY)
    assert set(re.findall(r"[Ss]ections? (\d(?:\.\d)*)", text)) <= set(SECTIONS)
