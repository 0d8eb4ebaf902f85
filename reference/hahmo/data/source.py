"""From a path, or the name of a bundled table, to text."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from os.path import dirname, join

from hahmo.numeric import InvalidInput, in_context, require

MAX_BYTES = 200 * 2**20
BUNDLED = ("iris", "digits")
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
NOT_TEXT = (
    "the content is not text in UTF-8, UTF-16 or Windows-1252. "
    "If it is UTF-16 with no byte-order mark, or UTF-32, save it as UTF-8. "
    "If it is a workbook or another binary file, save it as CSV"
)

Source = str | PathLike[str]


@contextmanager
def text_of(source: Source) -> Iterator[str]:
    """Whatever is refused within is put down to the file."""
    require(
        isinstance(source, str | PathLike), "the data must be a path, or a bundled table's name"
    )
    if source in BUNDLED:
        yield _content(join(dirname(__file__), f"{source}.csv")).decode()
        return
    try:
        with in_context(f"in {fspath(source)}"):
            yield _decoded(_content(source))
    except OSError as error:
        raise InvalidInput(f"cannot read {fspath(source)}: {error.strerror}") from None
    except MemoryError:
        raise InvalidInput(f"{fspath(source)} does not fit in memory. Take a part of it") from None


def _content(path: Source) -> bytes:
    with open(path, "rb") as file:
        raw = file.read(MAX_BYTES + 1)
    require(
        len(raw) <= MAX_BYTES,
        f"the size is past the limit of {MAX_BYTES >> 20} MiB. Take a part of the table",
    )
    require(bytes(8) not in raw[:4096], NOT_TEXT)
    return raw


def _decoded(raw: bytes) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(raw, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    # Not the library's `best()`, which takes the UTF-8 of a lone sign for Windows-1252.
    text = str(min(readings, key=lambda x: ENCODINGS.index(x.encoding), default="\0"))
    require("\0" not in text, NOT_TEXT)
    return text
