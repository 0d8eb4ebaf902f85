"""Tables that need have no labels."""

from hahmo.data.headers import LABEL_HEADINGS
from hahmo.data.labels import label_column
from hahmo.data.layout import lay_out
from hahmo.data.numbers import is_number, whole_number
from hahmo.data.source import BUNDLED, Source, text_of
from hahmo.data.table import Table, table_of


def load_samples(
    source: Source, label: str | int | None = None, *, has_targets: bool = False
) -> Table:
    """Read a table as `load` does if it has labels; if not, `y` is empty and all are features.

    A column holds labels if `label` names it, or if it is the last and holds text, or whole
    numbers under a heading such as "class". With `has_targets` only text is a label, and a
    column of numbers that is named becomes the last.
    """
    with text_of(source) as text:
        layout = lay_out(text, label)
        last = label_column(label, layout.names)
        cells = layout.column(last)
        numbers = list(filter(is_number, cells))
        is_text = 2 * len(numbers) < len(cells) and layout.width > 1
        is_headed = layout.names[last].lower() in LABEL_HEADINGS and all(
            whole_number(cell) is not None for cell in set(numbers)
        )
        is_meant = not has_targets and (label is not None or is_headed)
        return table_of(layout, label, has_labels=is_text or is_meant or source in BUNDLED)
