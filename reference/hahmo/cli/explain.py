"""Give a statement of the notes, its source, a worked value, its laws, proofs and errata."""

import sys
from argparse import ArgumentParser, Namespace

from hahmo.cli import OK, refuse
from hahmo.companion.explain import contents, explain, ids_by_chapter
from hahmo.companion.inventory import SECTIONS
from hahmo.companion.terminal import spelled
from hahmo.numeric import InvalidInput, require
from hahmo.text import to_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query",
        metavar="QUERY",
        nargs="*",
        help="an id (4.14, cover-hart), a section, a function, an operation, a cause, an erratum, "
        "or a term in Finnish or English; without it, the chapters and their ids are listed",
    )
    parser.add_argument("--language", help="of a stub: python, octave, r or javascript")


def run(options: Namespace) -> int:
    encoding = sys.stdout.encoding or "utf-8"
    if not options.query:
        require(options.language is None, "only an operation has a stub, and none is named")
        titles = {number: title for number, title, _ in SECTIONS.values()}
        listed = {"chapters": ids_by_chapter(), "titles": titles}
        print(to_json(listed) if options.json else contents(encoding))
        return OK
    try:
        explanation = explain(" ".join(options.query), options.language)
    except InvalidInput as error:
        return refuse(spelled(str(error), encoding))
    print(to_json(explanation) if options.json else explanation.text(encoding))
    return OK
