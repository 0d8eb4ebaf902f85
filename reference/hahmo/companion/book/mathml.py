"""LaTeX as MathML, with the spacing that TeX would give it."""

from html import unescape
from unicodedata import name
from xml.etree.ElementTree import Element, tostring

_NONE, _THIN, _MEDIUM, _THICK = "0", "0.17em", "0.22em", "0.28em"
_CLOSING, _BARS, _SIGNS = set(")]}⌋⌉!"), set("|‖"), set("+\N{MINUS SIGN}")
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_ROWS = {"mrow", "mtd", "mstyle", "msqrt"}
_OPERAND = "x"


def mathml(latex: str, continued: bool = False) -> str:
    """One displayed line. If it continues another, a sign at its start joins two terms."""
    from latex2mathml.converter import convert_to_element

    math = convert_to_element(latex, display="block")
    for node in math.iter():
        node.text = unescape(node.text or "")  # it comes as character references
        if node.text in {"∞", "∅"}:
            node.tag = "mi"
        if node.tag == "mi" and len(node.text) == 1 and "GREEK CAPITAL" in name(node.text):
            node.set("mathvariant", "normal")
    for row in (node for node in math.iter() if node.tag in _ROWS):
        symbols = [_OPERAND if continued and row is math[0] else "", *map(_symbol, row), ""]
        for before, node, after in zip(symbols, map(_base, row), symbols[2:], strict=False):
            if node.tag in {"mi", "mo"} and (room := _room(before, node.text or "", after)):
                node.tag = "mo"
                node.attrib["lspace"], node.attrib["rspace"] = room
    for scripted in (node for node in math.iter() if node.tag in _SCRIPTED):
        for operator in (node for script in scripted[1:] for node in script.iter("mo")):
            operator.attrib |= {"lspace": _NONE, "rspace": _NONE}
    return tostring(math, encoding="unicode")


def _room(before: str, text: str, after: str) -> tuple[str, str] | None:
    """The space left and right of a symbol, where a browser's own is not what is printed."""
    follows_operand = before == _OPERAND or before in _CLOSING | _BARS
    if len(text) > 1 and text.isalpha():
        precedes_operand = after.isalpha() or after in _BARS
        return _THIN if follows_operand else _NONE, _THIN if precedes_operand else _NONE
    if text in _SIGNS:
        return (_MEDIUM, _MEDIUM) if follows_operand else (_NONE, _NONE)
    if text in _BARS or text == "/":
        return _NONE, _NONE
    return {":": (_THIN, _THICK), ";": (_NONE, _THIN)}.get(text)


def _base(node: Element) -> Element:
    return _base(node[0]) if node.tag in _SCRIPTED else node


def _symbol(node: Element) -> str:
    base = _base(node)
    text = base.text or ""
    is_operator = base.tag in {"mo", "mspace"} or (base.tag == "mi" and len(text) > 1)
    return text if is_operator else _OPERAND
