"""From a column of cells to the labels of classes."""

from unicodedata import category, normalize

from hahmo.data.layout import Layout
from hahmo.data.numbers import is_number, whole_number
from hahmo.numeric import InvalidInput, Label, require
from hahmo.numeric.errors import brief

WAY_OUT = "If the labels are in another column, name it with --label"

# "none" and "-" may well be classes.
_MISSING = {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL"}


def label_column(label: str | int | None, names: list[str]) -> int:
    if label is None:
        return len(names) - 1
    wanted = normalize("NFC", str(label).strip()).casefold()
    found = [
        j
        for j, name in enumerate(names)
        if wanted in (str(j + 1), f"column {j + 1}")
        or (isinstance(label, str) and wanted == normalize("NFC", name).casefold())
    ]
    require(
        found,
        f"there is no column {label!r}. Give a number from 1 to {len(names)}, "
        f"or one of: {', '.join(name[:40] for name in names[:20])}",
    )
    choices = " or ".join(f'"column {j + 1}"' for j in found[:5])
    require(not found[1:], f"{label!r} could mean more than one column. Give --label {choices}")
    return found[0]


def bare(label: Label) -> str:
    """What is left of a label without case, spaces, invisible marks and a final full stop."""
    text = normalize("NFKC", str(label)).casefold()
    if (number := whole_number(text)) is not None:
        return str(number)
    return "".join(c for c in text if not c.isspace() and category(c) != "Cf").rstrip(".")


def read_labels(layout: Layout, column: int) -> list[Label]:
    """Whole numbers if all are numbers, and otherwise texts."""
    texts = normalize("NFC", layout.texts[column]).split("\n")
    distinct = {text: text for text in texts}

    def fault(text: str, message: str) -> InvalidInput:
        return InvalidInput(f"{layout.place(texts.index(text), column)} {message}")

    for text in filter(_MISSING.__contains__, distinct):
        raise fault(text, f"has no label: {text!r}. Fill it in, or delete the line")
    if all(map(is_number, distinct)):
        numbers = {}
        for text in distinct:
            if (number := whole_number(text)) is None or abs(number) >= 10**18:
                raise fault(text, f"has {text[:40]}, which is no class. {WAY_OUT}")
            numbers[text] = number
        return [numbers[text] for text in texts]
    spellings: dict[str, str] = {}
    for text in distinct:
        if (other := spellings.setdefault(bare(text), text)) != text:
            line = layout.lines[texts.index(other)]
            raise fault(
                text,
                f"has the label {brief(text)}, but line {line} has {brief(other)}. "
                "Spell one class in one way, and two classes apart",
            )
    return [distinct[text] for text in texts]  # one object for each class
