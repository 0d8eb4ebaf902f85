"""Give a statement of the notes, the functions that compute it, and its errata."""

from argparse import ArgumentParser, Namespace

from hahmo.cli import OK
from hahmo.companion.explain import contents, explain, ids_by_chapter
from hahmo.crosscheck.subjects import LANGUAGES
from hahmo.text import to_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query",
        metavar="ID",
        nargs="?",
        help="as in 4.14, cover-hart or covariance; without it, all are listed",
    )
    parser.add_argument("--language", choices=LANGUAGES, help="of an operation's stub")


def run(options: Namespace) -> int:
    if options.query is None:
        print(to_json({"chapters": ids_by_chapter()}) if options.json else contents())
    else:
        explanation = explain(options.query, options.language)
        print(to_json(explanation) if options.json else explanation)
    return OK
