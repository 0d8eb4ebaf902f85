"""Write the companion to the notes: a site that opens offline, from DIR/index.html."""

from argparse import ArgumentParser, Namespace

from hahmo.cli import OK
from hahmo.cli.progress import progress
from hahmo.companion.book.writing import write_book
from hahmo.text import printable, to_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="new, empty, or written by this command")


def run(options: Namespace) -> int:
    book = write_book(options.folder, progress)
    if options.json:
        print(to_json(book))
    else:
        print(f"Wrote {len(book.pages)} pages and {len(book.figures)} figures. In a browser, open")
        print(printable(book.url))
    return OK
