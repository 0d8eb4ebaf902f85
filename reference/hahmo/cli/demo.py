"""Recompute the notes' iris result, check Python's statistics, and catch a faulty function."""

from argparse import ArgumentParser, Namespace

from hahmo.cli import OK
from hahmo.cli.progress import ticking
from hahmo.text import to_json
from hahmo.tour import demo


def configure(parser: ArgumentParser) -> None:
    """It has no options of its own."""


def run(options: Namespace) -> int:
    with ticking():
        shown = demo()
    print(to_json(shown) if options.json else shown)
    return OK
