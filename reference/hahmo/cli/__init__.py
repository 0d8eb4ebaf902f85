"""The command line. Each command is a module with `configure(parser)` and `run(options)`."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

COMMANDS = {
    "demo": "see it work, with nothing else installed",
    "check": "say whether an implementation is right, and if not, why",
    "audit": "check whole libraries, such as SciPy or R",
    "compute": "give the true answer for given inputs",
    "evaluate": "give a classifier's error rate and confusion matrix on a table",
    "laws": "run the claims of the notes, on hahmo or on someone's classifier",
    "vectors": "write test vectors, for a test suite in any language",
    "explain": "give a statement of the notes, and the functions that compute it",
    "book": "write the companion to the notes, as a site that opens offline",
}

OK, FINDING, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141


def main(argv: list[str] | None = None) -> int:
    _open_streams()
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        return refuse(str(error))
    except MemoryError:
        return refuse("there is not enough memory for this input")
    finally:
        _drop_unwritten()


def refuse(message: str) -> int:
    from hahmo.text import printable

    with suppress(OSError):  # the status still tells
        print(f"hahmo: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _open_streams() -> None:
    """A stream that the shell has closed, as with >&-, is an empty file."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _drop_unwritten() -> None:
    """Python flushes once more on the way out, and would fail again."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from hahmo.text import printable

        super().error(printable(message))  # it may quote a file's name


def _run(argv: list[str]) -> int:
    parser = _Parser(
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
    parser = _Parser(prog=f"hahmo {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
    try:
        return int(command.run(parser.parse_intermixed_args(argv[1:])))
    except InvalidInput as error:
        return refuse(str(error))
