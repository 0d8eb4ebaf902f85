"""`hahmo explain` finds what a reader asks for, and what it prints is true and fits a terminal."""

import ast
import doctest
import json
import os
import re
import subprocess
import sys
from pkgutil import resolve_name

import pytest

import hahmo
from hahmo.cli import main
from hahmo.companion.inventory import ERRATA, GLOSSARY, INVENTORY, SECTIONS, formulas
from hahmo.companion.law_index import claims_of, portable_laws
from hahmo.companion.lookup import look_up
from hahmo.companion.terminal import folded, spelled, without_accents
from hahmo.crosscheck.naming.causes import CAUSES
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.laws import laws
from hahmo.laws.portable.duties import LAWS
from hahmo.text import to_json


@pytest.mark.parametrize(
    ("query", "id"),
    [
        ("(4.14)", "4.14"),
        (" Eq. 4.14 ", "4.14"),
        ("4,14", "4.14"),
        ("Lause 5", "thm-5"),
        ("figure 4.2", "fig-4.2"),
        ("5.5.2", "5.5.2"),
        ("luku 6", "6"),
        ("gaussian_discriminant()", "4.14"),
        ("hahmo.notes.decision.bayes_rule", "4.6"),
        ("GaussianClassifier", "4.14"),
        ("KnnClassifier.posteriors", "5.20"),
        ("pooled_covariance", "pooled_covariance"),
        ("Cover Hart", "cover-hart"),
        ("LÄHIMMÄN NAAPURIN SÄÄNTÖ", "5.21"),
        ("pa\u0308a\u0308to\u0308spinta", "decision-surface"),
        ("parzen-ikkuna", "5.14"),
        ("harjoitusvirhe", "training-error"),
        ("Bayes' rule", "thm-4"),
        ("hahmontunnistus", "1"),
        ("a11", "A11"),
        ("Bayes' theorem", "thm-4"),
        ("n-1", "n-minus-1"),
    ],
)
def test_a_query_finds_its_id(query, id):
    assert hahmo.explain(query).id == id


def test_an_id_comes_with_its_functions_laws_proofs_and_errata(hahmo_command):
    found = json.loads(hahmo_command("explain", "5.5", "--json").stdout)
    assert (found["id"], found["errata"], found["laws"]) == ("5.5", ["B9"], [])
    assert found["proofs"] == ["proofs.theorems.estimation.the_identity_behind_the_bias"]
    assert "hahmo.notes.estimation.ml_covariance" in found["functions"]
    assert hahmo.explain("covariance") == hahmo.explain("ml_covariance") == hahmo.explain("(5.5)")
    done = hahmo_command("explain", "cover-hard")
    assert (done.returncode, "Did you mean cover-hart" in done.stderr) == (2, True)
    assert (paths := hahmo.explain("thm-5").laws) and all(map(resolve_name, paths))
    assert paths[0] in str(hahmo.explain("thm-5"))
    assert all(str(hahmo.explain(id)).startswith(id) for id in INVENTORY)


def test_every_term_resolves_however_it_is_typed():
    for term in GLOSSARY:
        for name in [*term.finnish.split(", "), *term.english.partition(" (")[0].split(", ")]:
            for typed in (name, name.upper(), without_accents(name)):
                assert term in [hit.term for hit in look_up(typed)], typed


def test_a_term_comes_with_its_translation_and_all_its_ids(hahmo_command):
    text = hahmo_command("explain", "lahimman", "naapurin", "saanto").stdout
    assert text.startswith("5.21") and "\n  cover-hart\n" in text
    assert "lähimmän naapurin sääntö: nearest-neighbour rule (section 5.5.2)" in text


def test_an_equation_and_a_section_of_one_number_are_both_shown():
    for number in INVENTORY.keys() & SECTIONS.keys():
        found = hahmo.explain(number)
        assert [(other.kind, other.id) for other in found.also] == [("section", number)]
        assert found.statement == INVENTORY[number].statement
        assert f"Section {number}  {SECTIONS[number].title}" in str(found)
    assert "4.14" in hahmo.explain("section 4.6").ids and not hahmo.explain("equation 4.6").also


def test_a_name_in_two_chapters_shows_both():
    found = hahmo.explain("bayes_rule")
    assert [one.id for one in (found, *found.also)][:2] == ["thm-4", "4.6"]


def test_a_cause_has_its_fix_and_its_operations():
    found = hahmo.explain("n-minus-1")
    assert "ddof=0" in str(found) and "covariance" in found.operations
    assert all(hahmo.explain(cause).fix == CAUSES[cause].fix for cause in CAUSES)


@pytest.mark.parametrize(
    ("query", "suggested"),
    [
        ("4.23", "4.22"),
        ("erotinfunktion", "erotinfunktio"),
        ("päätösaleu", "päätösalue"),
        ("nearest neighbor rule", "nearest-neighbour rule"),
        ("curse", "curse-of-dimensionality"),
        ("ml_covarance", "ml_covariance"),
        ("canselation", "cancellation"),
    ],
)
def test_a_near_miss_gets_suggestions(query, suggested):
    with pytest.raises(hahmo.InvalidInput, match=f"Did you mean {suggested}[,?]"):
        hahmo.explain(query)


@pytest.mark.parametrize(
    "query", ["", "()", "9.1", "²", "\x1b[2J", "\udcff", "x" * 10**5, 4.1, None]
)
def test_any_other_query_is_refused(query):
    with pytest.raises(hahmo.InvalidInput):
        hahmo.explain(query)


def test_every_function_is_shown_with_an_import_and_a_session_that_run():
    for path, function in formulas().items():
        found = hahmo.explain(path)
        exec(found.source.import_line, names := {})
        assert eval(path.split(".", 3)[3], names) is function
        assert ast.dump(ast.parse(folded(found.source.code, 77))) == ast.dump(
            ast.parse(found.source.code)
        )
        if found.worked and found.kind != "example":
            session = str(found).partition("Worked example\n")[2].partition("\n\n")[0]
            test = doctest.DocTestParser().get_doctest(session, {}, path, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
            assert runner.run(test).failed == 0 and any(example.want for example in test.examples)


def test_the_worked_value_is_computed_and_not_copied(monkeypatch):
    monkeypatch.setattr("hahmo.notes.estimation.ml_mean", lambda X: "replaced")
    assert hahmo.explain("5.4").worked[-1].value == "'replaced'"


def test_the_laws_read_from_source_are_those_that_run():
    for id in INVENTORY:
        bodies = {part.body for part in laws().get(id, [])}
        assert set(map(resolve_name, claims_of(id))) == bodies, id
    read = {id: (resolve_name(path), needs) for id, (path, needs) in portable_laws().items()}
    assert read == {id: (law.body, law.needs) for id, law in LAWS.items()}


def test_everything_fits_80_columns_in_ascii():
    """But for what has to be copied whole: a path, a command, a string or a stub."""
    whole = re.compile(r"""\s*(hahmo\.\S+|\$ hahmo .*|hahmo check .*|.*"[^"]{50,}".*)""")
    for query in [*INVENTORY, *SECTIONS, *CAUSES, *ERRATA, *OPERATIONS, *LAWS]:
        found = hahmo.explain(query)
        assert json.loads(to_json(found))["id"] == found.id
        assert found.text("ascii").isascii(), query
        for text in (found.text("ascii"), str(found)):
            lines = text.partition("\nStub (")[0].splitlines()
            assert [x for x in lines if len(x) > 80 and not whole.fullmatch(x)] == [], query


def test_symbols_are_spelled_out_only_where_the_encoding_lacks_them():
    text = "päätös: Σ̂ ≤ ∑_i x²"
    assert spelled(text, "utf-8") == text
    assert spelled(text, "cp1252") == "päätös: Sigma_hat <= sum_i x²"
    assert spelled(text, "ascii") == "paatos: Sigma_hat <= sum_i x^2"


def test_the_command_writes_ascii_and_loads_no_large_library():
    code = "from hahmo.cli import main; [main(['explain', q]) for q in ('4.14', 'unit-invariance')]"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", code],
        capture_output=True,
        encoding="ascii",
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert "-(1/2)(x - mu_i)'Sigma_i^-1(x - mu_i)" in done.stdout and "\\u" not in done.stdout
    assert "fractions" in done.stderr
    assert not re.search(r"\b(hypothesis|matplotlib|jinja2|pygments|numpy|subjects)\b", done.stderr)


def test_no_query_lists_the_chapters_and_their_ids(capsys):
    assert main(["explain"]) == 0
    text = capsys.readouterr().out
    assert re.findall(r"(?m)^Chapter (\d)  \w", text) == list("12345678")
    assert set(INVENTORY) <= set(re.split(r"[\s,]+", text))
    assert main(["explain", "--json"]) == 0
    assert "4.14" in json.loads(capsys.readouterr().out)["chapters"]["4"]


def test_every_law_for_other_code_is_explained():
    assert [hahmo.explain(id).id for id in LAWS] == list(LAWS)
    assert "Adding one vector to every point" in str(hahmo.explain("shift-invariance"))


def test_the_json_of_an_erratum_has_its_text():
    [text] = json.loads(to_json(hahmo.explain("A1")))["errata_texts"]
    assert (text["title"], text["remark"]) == (ERRATA["A1"].title, ERRATA["A1"].remark)
