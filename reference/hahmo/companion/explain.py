"""What hahmo knows of an id, a section, a function, an operation, a cause or a term."""

from doctest import DocTestParser
from functools import partial
from io import StringIO
from typing import Any

from hahmo.companion.examples import EXAMPLES
from hahmo.companion.examples.steps import value_of
from hahmo.companion.explanation import Explanation, Source, Worked
from hahmo.companion.inventory import ERRATA, INVENTORY, SECTIONS, carriers
from hahmo.companion.law_index import claims_of
from hahmo.companion.listing import listing, listings
from hahmo.companion.lookup import Hit, as_typed, look_up
from hahmo.companion.proofs import proofs_of
from hahmo.companion.signatures import usage
from hahmo.companion.terminal import paragraph
from hahmo.crosscheck.naming.causes import CAUSES, CONVENTIONS, MISTAKES
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.numeric.boundary import rounding_to

_ERRATA_PARTS = {
    "A": "An error of the notes.",
    "B": "A statement that is right under a condition which the notes leave unsaid.",
    "C": "Something that is lost or unclear in our copy, and cannot be laid on the author.",
}


def explain(query: str, language: str | None = None) -> Explanation:
    """Look up an id such as "4.14", a section, a function, an operation, a cause or a term.

    >>> explain("(5.4)").functions
    ['hahmo.notes.estimation.ml_mean']
    >>> explain("näytekeskiarvo").id
    '5.4'
    """
    hits = look_up(query)
    operation = usage(as_typed(query), language)
    alike: dict[tuple[str, str], list[Hit]] = {}
    for hit in hits:
        alike.setdefault((hit.kind, hit.id), []).append(hit)
    with rounding_to(None):
        first = next(explained := map(_explained, alike.values()))
        # An operation's stub has to come last, so nothing follows it.
        first.operation, first.also = operation, [] if operation else list(explained)
    return first


def ids_by_chapter() -> dict[str, list[str]]:
    chapters: dict[str, list[str]] = {}
    for entry in INVENTORY.values():
        chapters.setdefault(entry.section.partition(".")[0], []).append(entry.id)
    return chapters


def contents(encoding: str = "utf-8") -> str:
    ids = ids_by_chapter()
    chapters = [
        f"Chapter {number}  {title}\n{paragraph(', '.join(ids.get(number, [])), encoding)}".strip()
        for number, title, _ in SECTIONS.values()
        if "." not in number
    ]
    hint = (
        "Give one of these ids, a chapter or a section, a function, an operation, a cause, "
        "or a term in Finnish or English."
    )
    return "\n\n".join([*chapters, paragraph(hint, encoding, "")])


def _explained(hits: list[Hit]) -> Explanation:
    """Explain the one thing that all these hits name."""
    _, kind, id, _, _ = hits[0]
    found = _BY_KIND[kind](id)
    terms = [hit.term for hit in hits if hit.term]
    found.terms = list({term.finnish: term._asdict() for term in terms}.values())
    found.ids += dict.fromkeys(other for term in terms for other in term.ids if other != id)
    found.errata_texts = [ERRATA[erratum]._asdict() for erratum in found.errata]
    if id in EXAMPLES:
        found.worked = [Worked(*step) for step in EXAMPLES[id]()]
    if path := next((hit.function for hit in hits if hit.function), None) or _foremost(found):
        found.source = _source(path)
        found.worked = found.worked or _session(listing(path).session)
    return found


def _entry(id: str) -> Explanation:
    _, section, kind, statement, errata = INVENTORY[id]
    claims = claims_of(id)
    facts = id, section, kind, statement, carriers(id), errata.split()
    return Explanation(
        *facts, laws=list(claims), claims=list(claims.values()), proofs=proofs_of(id)
    )


def _function(path: str) -> Explanation:
    function = listing(path)
    return Explanation(function.name, "", "function", function.summary, [path])


def _section(number: str) -> Explanation:
    _, title, introduction = SECTIONS[number]
    kind = "section" if "." in number else "chapter"
    found = Explanation(number, number, kind, introduction, title=title)
    found.sections = [other for other in SECTIONS if other.startswith(f"{number}.")]
    found.ids = [entry.id for entry in INVENTORY.values() if number in entry.sections]
    return found


def _cause(id: str) -> Explanation:
    summary, fix = CAUSES[id]
    kind = "convention" if id in CONVENTIONS else "mistake" if id in MISTAKES else "numerical"
    knowing = [name for name, operation in OPERATIONS.items() if id in operation.causes]
    statement = f"A cause that hahmo check can name ({kind}): {summary}."
    return Explanation(id, "", "cause", statement, fix=fix, operations=knowing)


def _erratum(id: str) -> Explanation:
    ids = [entry.id for entry in INVENTORY.values() if id in entry.errata.split()]
    return Explanation(id, "", "erratum", _ERRATA_PARTS[id[0]], errata=[id], ids=ids)


def _law(id: str) -> Explanation:
    from hahmo.laws.portable.duties import LAWS  # it loads Hypothesis

    body, _, needs, _ = LAWS[id]
    statement = f"A law for your own code: hahmo laws {id} --on SUBJECT. It needs {needs}."
    path = f"{body.__module__}.{body.__name__}"
    return Explanation(id, "", "law", statement, laws=[path], claims=[body.__doc__ or ""])


_BY_KIND = {
    "entry": _entry,
    "function": _function,
    "section": _section,
    "cause": _cause,
    "erratum": _erratum,
    "law": _law,
}


def _foremost(found: Explanation) -> str | None:
    """The function that the book shows first."""
    if not found.functions:
        return None
    leader = listings(found.id)[0]
    return next(path for path in found.functions if listing(path) == leader)


def _source(path: str) -> Source:
    function = listing(path)
    *package, name = path.split(".")[:4]
    import_line = f"from {'.'.join(package)} import {name}"
    return Source(path, import_line, [function.summary, *function.remarks], function.code)


def _session(session: str) -> list[Worked]:
    """Run the examples of a docstring afresh; the values written there are not read."""
    steps = []
    names: dict[str, Any] = {}
    for example in DocTestParser().get_examples(session):
        names["print"] = partial(print, file=(printed := StringIO()))
        value = value_of(example.source, names)
        text = printed.getvalue().rstrip() if value is None else repr(value)
        steps.append(Worked("", example.source.rstrip(), text))
    return steps
