"""LaTeX as MathML, with the spacing that TeX would give it."""

from html import unescape
from xml.etree.ElementTree import Element, tostring

_THIN = "0.17em"
_CLOSING, _TIGHT = set(")]}⌋⌉!"), set("|‖/")
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_ROWS = {"mrow", "mtd", "mstyle", "msqrt"}


def mathml(latex: str) -> str:
    from latex2mathml.converter import convert_to_element

    math = convert_to_element(latex, display="block")
    for node in math.iter():
        node.text = unescape(node.text or "")  # it comes as character references
        if node.tag == "mi" and len(node.text) == 1 and "Α" <= node.text <= "Ω":  # noqa: RUF001
            node.set("mathvariant", "normal")
    for row in math.iter():
        if row.tag in _ROWS:
            for before, node, after in zip([None, *row], row, [*row[1:], None], strict=False):
                _space(_symbol(before), _base(node), _symbol(after))
    return tostring(math, encoding="unicode")


def _space(before: str, node: Element, after: str) -> None:
    """Browsers space by a table of operators, which knows no ln, no norm and no sign."""
    text = node.text or ""
    follows_operand = before.isalnum() or before in _CLOSING | {"|", "‖"}
    if node.tag in {"mi", "mo"} and _is_name(text):
        node.tag = "mo"
        node.set("lspace", _THIN if follows_operand and not _is_name(before) else "0")
        node.set("rspace", _THIN if after.isalnum() or after in _TIGHT else "0")
    elif node.tag == "mo" and (
        text in _TIGHT or (text == "\N{MINUS SIGN}" and not follows_operand)
    ):
        node.attrib |= {"lspace": "0", "rspace": "0"}


def _is_name(text: str) -> bool:
    return len(text) > 1 and text.isalpha()


def _base(node: Element) -> Element:
    return _base(node[0]) if node.tag in _SCRIPTED else node


def _symbol(node: Element | None) -> str:
    """An operator's text, or a letter for any operand."""
    if node is None:
        return ""
    base = _base(node)
    return base.text or "" if base.tag in {"mo", "mspace"} else "x"
