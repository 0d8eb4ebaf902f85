"""Give a statement of the notes, the functions that compute it, and its errata."""

from argparse import ArgumentParser, Namespace

from hahmo.cli import OK
from hahmo.companion.explain import contents, explain, ids_by_chapter
from hahmo.text import to_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query",
        metavar="ID",
        nargs="?",
        help="as in 4.14 or cover-hart; without it, all are listed",
    )


def run(options: Namespace) -> int:
    if options.query is None:
        print(to_json({"chapters": ids_by_chapter()}) if options.json else contents())
    else:
        explanation = explain(options.query)
        print(to_json(explanation) if options.json else explanation)
    return OK
