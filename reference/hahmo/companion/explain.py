"""What hahmo knows of an id, a section, a function, an operation, a cause or a term.

The checker is imported only for an operation or a cause, and the laws never.
"""

from doctest import DocTestParser
from functools import partial
from io import StringIO
from typing import Any

from hahmo.companion.examples import EXAMPLES, Step
from hahmo.companion.examples.steps import value_of
from hahmo.companion.explanation import Explanation, Source
from hahmo.companion.inventory import CHAPTERS, ERRATA, INVENTORY, SECTIONS, carriers
from hahmo.companion.law_index import claim_at, claims_of, portable_laws
from hahmo.companion.listing import listing, listings
from hahmo.companion.lookup import Hit, as_typed, look_up
from hahmo.companion.proofs import proofs_of
from hahmo.companion.terminal import paragraph
from hahmo.crosscheck.answers import ANSWERS
from hahmo.crosscheck.naming.causes import CAUSES, CONVENTIONS, MISTAKES
from hahmo.numeric import require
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
    hits, name, operation = look_up(query), as_typed(query), None
    if name in ANSWERS:
        from hahmo.companion.usage import usage

        operation = usage(name, language or "python")
    require(operation or language is None, f"only an operation has a stub, and {name} is not one")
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
        for number, title, _ in CHAPTERS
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
        found.worked = EXAMPLES[id]()
    if path := next((hit.function for hit in hits if hit.function), None) or _foremost(found):
        found.source = _source(path)
        found.worked = found.worked or _session(listing(path).session)
    return found


def _entry(id: str) -> Explanation:
    entry, claims = INVENTORY[id], claims_of(id)
    facts = id, entry.section, entry.kind, entry.statement, carriers(id), [*entry.errata]
    return Explanation(
        *facts, laws=list(claims), claims=list(claims.values()), proofs=proofs_of(id)
    )


def _function(path: str) -> Explanation:
    function = listing(path)
    return Explanation(function.name, "", "function", function.summary, [path])


def _section(number: str) -> Explanation:
    section = SECTIONS[number]
    found = Explanation(number, number, section.kind, section.introduction, title=section.title)
    found.sections, found.ids = [part.number for part in section.parts], section.ids
    return found


def _cause(id: str) -> Explanation:
    from hahmo.crosscheck.operations import OPERATIONS

    summary, fix = CAUSES[id]
    kind = "convention" if id in CONVENTIONS else "mistake" if id in MISTAKES else "numerical"
    knowing = [name for name, operation in OPERATIONS.items() if id in operation.causes]
    statement = f"A cause that hahmo check can name ({kind}): {summary}."
    return Explanation(id, "", "cause", statement, fix=fix, operations=knowing)


def _erratum(id: str) -> Explanation:
    return Explanation(id, "", "erratum", _ERRATA_PARTS[id[0]], errata=[id], ids=ERRATA[id].ids)


def _law(id: str) -> Explanation:
    path, needs = portable_laws()[id]
    statement = f"A law for your own code: hahmo laws {id} --on SUBJECT. It needs {needs}."
    return Explanation(id, "", "law", statement, laws=[path], claims=[claim_at(path)])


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


def _session(session: str) -> list[Step]:
    """Run the examples of a docstring afresh; the values written there are not read."""
    steps = []
    names: dict[str, Any] = {}
    for example in DocTestParser().get_examples(session):
        names["print"] = partial(print, file=(printed := StringIO()))
        value = value_of(example.source, names)
        text = printed.getvalue().rstrip() if value is None else repr(value)
        steps.append(Step("", example.source.rstrip(), text))
    return steps
