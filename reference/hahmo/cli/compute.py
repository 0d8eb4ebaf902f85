"""Give the true answer. Without NAME=JSON, answer one JSON object of arguments a line."""

import json
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

from hahmo.cli import BAD_INPUT, OK
from hahmo.cli.progress import ticking
from hahmo.crosscheck.answers import ANSWERS, reply, signature
from hahmo.numeric import InvalidInput, one_of, require
from hahmo.numeric.boundary import digit_count, rounding_to
from hahmo.numeric.reading import MAX_DIGITS
from hahmo.numeric.rounding import Rounding, to_decimal_text, to_fraction_text
from hahmo.text import to_json

MAX_LINE = 200 * 2**20


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("operation", metavar="OPERATION", help="; ".join(map(signature, ANSWERS)))
    parser.add_argument(
        "arguments", metavar="NAME=JSON", nargs="*", default=[], help="as in X=[[1],[2]]"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--digits", metavar="N", type=int, help="give N significant digits")
    form.add_argument("--exact", action="store_true", help="give fractions")


def run(options: Namespace) -> int:
    operation = one_of("operation", options.operation, ANSWERS)
    sys.set_int_max_str_digits(MAX_DIGITS)
    rounding: Rounding | None = to_fraction_text if options.exact else None
    if options.digits is not None:
        rounding = partial(to_decimal_text, digit_count(options.digits))
    with rounding_to(rounding):
        if not options.arguments:
            return _serve(operation)
        pairs = [text.partition("=") for text in options.arguments]
        for name, equals, _ in pairs:
            require(
                equals, f"expected NAME=JSON, but got {name[:40]!r}. Quote a list that has spaces"
            )
        arguments = _unique([(name, _parsed(name, text)) for name, _, text in pairs])
        print(_answer(operation, arguments))
    return OK


def _serve(operation: str) -> int:
    status = OK
    while line := sys.stdin.buffer.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:  # it may never end, so there is no next line to go on with
            message = f"the line is past the limit of {MAX_LINE // 2**20} MiB"
            print(to_json({"error": message}))
            return BAD_INPUT
        if line.isspace():
            continue
        try:
            arguments = _parsed("the line", line)
            require(isinstance(arguments, dict), "the line must be an object of named arguments")
            response = _answer(operation, arguments)
        except InvalidInput as error:
            response, status = to_json({"error": str(error)}), BAD_INPUT
        print(response, flush=True)
    return status


def _answer(operation: str, arguments: dict[str, Any]) -> str:
    with ticking():
        return to_json(reply(operation, arguments))


def _parsed(name: str, text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_unique)
    except InvalidInput:
        raise
    except RecursionError:
        raise InvalidInput(f"{name} is nested too deeply") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise InvalidInput(f"{name} is not valid JSON: {error}") from None
    except ValueError:
        raise InvalidInput(f"{name} has an integer past the limit of {MAX_DIGITS} digits") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for name, value in pairs:
        require(name not in named, f"{name} is given twice")
        named[name] = value
    return named
