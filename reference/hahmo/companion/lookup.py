"""Every name that a reader may ask for, and what it names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from hahmo.companion.inventory import ERRATA, GLOSSARY, INVENTORY, SECTIONS, Term, formulas, ids_of
from hahmo.companion.law_index import portable_laws
from hahmo.companion.terminal import without_accents
from hahmo.crosscheck.answers import ANSWERS
from hahmo.crosscheck.naming.causes import CAUSES
from hahmo.numeric import InvalidInput, require

_MOST_SUGGESTED = 6
_LONGEST_QUERY = 200
_BETWEEN_DIGITS = re.compile(r"(?<=\d)\W+(?=\d)")
_OTHER_MARK = re.compile(r"(?!(?<=\d)\.\d)[\W_]")

# What may stand before a number, in English and in Finnish.
_WORDS_FOR = {
    "": ["equation", "eq", "formula", "kaava", "yhtälö"],
    "thm-": ["theorem", "lause"],
    "fig-": ["figure", "kuva"],
}
_WORDS_FOR_SECTION = ["section", "chapter", "kappale", "luku"]
_ALIASES = {
    ("entry", "thm-4"): ["Bayes' theorem", "Bayes's theorem", "Bayes's rule", "Bayesin lause"],
    ("cause", "n-minus-1"): ["n-1", "Bessel's correction"],
}


class Hit(NamedTuple):
    name: str  # as a reader would write it
    kind: str  # entry, function (if it carries no id), section, cause, erratum or law
    id: str
    function: str | None = None  # the import path of the one that the name picks
    term: Term | None = None


def look_up(query: str) -> list[Hit]:
    """All that a query names. What is spelled just so comes first.

    >>> [(hit.kind, hit.id) for hit in look_up("4.6") + look_up("PAATOSPINTA")]
    [('entry', '4.6'), ('section', '4.6'), ('entry', 'decision-surface')]
    """
    require(isinstance(query, str), f"the query must be a text, such as '4.14', but is {query!r}")
    require(len(query) <= _LONGEST_QUERY, f"the query is longer than {_LONGEST_QUERY} characters")
    if hits := _index().get(key_of(query)):
        return sorted(hits, key=lambda hit: hit.name.lower() != as_typed(query))
    close = ", ".join(_suggestions(key_of(query)))
    hint = f"Did you mean {close}?" if close else "hahmo explain lists them."
    raise InvalidInput(f"unknown id or term {query!r}. {hint}")


def as_typed(query: str) -> str:
    return query.strip().strip("()").lower()


def key_of(name: str) -> str:
    """Case, accents, spaces and punctuation do not count, but for a mark between digits."""
    return _OTHER_MARK.sub("", _BETWEEN_DIGITS.sub(".", without_accents(name.casefold())))


def _suggestions(key: str) -> list[str]:
    """Names that are nearly the same, then those that hold it or that it begins with."""
    if key[:1].isdigit():  # the last equation of its chapter, and numbers that look alike
        last = [id for id in INVENTORY if id.startswith(f"{key[0]}.")][-1:]
        return last + get_close_matches(key, sorted({*INVENTORY, *SECTIONS} - {*last}), 3, 0.7)
    keys = [k for k, hits in _index().items() if not hits[0].name.startswith("hahmo.")]
    holding = [k for k in keys if (len(key) > 2 and key in k) or (len(k) > 4 and k in key)]
    holding.sort(key=lambda k: (not k.startswith(key), abs(len(k) - len(key))))
    close = get_close_matches(key, keys, 3, 0.8) + holding
    names = [_index()[k][0].name for k in close or get_close_matches(key, keys)]
    return list(dict.fromkeys(names))[:_MOST_SUGGESTED]


@cache
def _index() -> dict[str, list[Hit]]:
    index = defaultdict(list)
    for hit in (*_entries(), *_functions(), *_terms(), *_others()):
        index[key_of(hit.name)].append(hit)
    return dict(index)


def _entries() -> Iterator[Hit]:
    paths = {function: path for path, function in formulas().items()}
    for id in INVENTORY:
        is_operation = id in ANSWERS and id in ids_of(ANSWERS[id].formula)
        yield Hit(id, "entry", id, paths[ANSWERS[id].formula] if is_operation else None)
        if numbered := re.fullmatch(r"(\D*)(\d[.\d]*)", id):
            for word in _WORDS_FOR.get(numbered[1], []):
                yield Hit(f"{word} {numbered[2]}", "entry", id)
    for name, answer in ANSWERS.items():
        yield _of_function(name, paths[answer.formula])


def _functions() -> Iterator[Hit]:
    """By its own name and by its path. A class stands for its first method."""
    classes = set()
    for path in reversed(formulas()):
        yield from (_of_function(name, path) for name in (path.split(".", 3)[3], path))
    for path in formulas():
        owner = path.rpartition(".")[0]
        if path.count(".") == 4 and owner not in classes:
            classes.add(owner)
            yield from (_of_function(name, path) for name in (owner.rpartition(".")[2], owner))


def _of_function(name: str, path: str) -> Hit:
    ids = ids_of(formulas()[path])
    return Hit(name, "entry", ids[0], path) if ids else Hit(name, "function", path, path)


def _terms() -> Iterator[Hit]:
    for term in GLOSSARY:
        kind, id = ("entry", term.ids[0]) if term.ids else ("section", term.sections[0])
        for name in re.sub(r" \(.*\)", "", f"{term.finnish}, {term.english}").split(", "):
            yield Hit(name, kind, id, term=term)


def _others() -> Iterator[Hit]:
    for number, title, _ in SECTIONS.values():
        for name in (number, title, *(f"{word} {number}" for word in _WORDS_FOR_SECTION)):
            yield Hit(name, "section", number)
    yield from (Hit(cause, "cause", cause) for cause in CAUSES)
    yield from (Hit(name, "erratum", id) for id in ERRATA for name in (id, f"erratum {id}"))
    yield from (Hit(id, "law", id) for id in portable_laws() if id not in INVENTORY)
    yield from (Hit(name, *named) for named, names in _ALIASES.items() for name in names)
