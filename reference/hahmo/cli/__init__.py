"""The command line. Each command is a module with `configure(parser)` and `run(options)`."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from io import TextIOWrapper

COMMANDS = {
    "demo": "see it work, with nothing else installed",
    "check": "say whether an implementation is right, and if not, why",
    "compute": "give the true answer for given inputs",
    "evaluate": "give a classifier's error rate and confusion matrix on a table",
    "laws": "run the claims of the notes, on hahmo or on someone's classifier",
    "vectors": "write test vectors, for a test suite in any language",
    "explain": "give a statement of the notes, and the functions that compute it",
    "book": "write the companion to the notes, as a site that opens offline",
}

OK, FINDING, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more on the way out, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED if isinstance(error, BrokenPipeError) else refuse(str(error))
    return status


def refuse(message: str) -> int:
    from hahmo.text import printable

    print(f"hahmo: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _run(argv: list[str]) -> int:
    parser = ArgumentParser(
        prog="hahmo",
        description="A correctly rounded reference for statistical pattern recognition.\n\n"
        + "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items()),
        epilog="Exit status: 0 nothing found, 1 a finding, 2 wrong usage or bad input.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="one of the above")
    parser.add_argument("rest", nargs=REMAINDER, metavar="...", help="see hahmo COMMAND --help")
    name = parser.parse_args(argv[:1] or ["--help"]).command

    from hahmo.numeric import InvalidInput

    command = import_module(f"hahmo.cli.{name}")
    parser = ArgumentParser(prog=f"hahmo {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
    try:
        return int(command.run(parser.parse_intermixed_args(argv[1:])))
    except InvalidInput as error:
        return refuse(str(error))
