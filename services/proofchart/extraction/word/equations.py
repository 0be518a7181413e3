"""Writes an equation on one line, so that a half never reads as 12."""

from proofchart.extraction.superscripts import subscript, superscript
from proofchart.extraction.word.package import Element, attribute, child, name_of, value


def equation(element: Element | None) -> str:
    if element is None:
        return ""

    def part(name: str) -> str:
        return equation(child(element, name))

    match name := name_of(element):
        case "t":
            return element.text or ""
        case "del" | "moveFrom":
            return ""
        case "f":
            return f" {_grouped(part('num'))}/{_grouped(part('den'))} "
        case "rad":
            return f"{_raised(part('deg'))}√{_grouped(part('e'))}"
        case "sSup" | "sSub" | "sSubSup":
            base = part("e")
            return base + subscript(base, part("sub")) + _raised(part("sup"))
        case "nary":
            sign = value(element, "naryPr", "chr") or "∫"
            return f"{sign}{part('sub')}{_raised(part('sup'))} {part('e')}"
        case "d":
            inside = _sign(element, "sepChr", "|").join(map(equation, element.iterchildren("{*}e")))
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    is_list = name in ("m", "mr", "eqArr", "func", "limLow", "limUpp", "sPre")
    return (" " if is_list else "").join(filter(None, map(equation, element)))


def _sign(brackets: Element, name: str, usual: str) -> str:
    chosen = child(brackets, "dPr", name)
    return usual if chosen is None else attribute(chosen)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if text.isalnum() else f"({text})"


def _raised(text: str) -> str:
    written = superscript("", text)
    return f"^{_grouped(text)}" if text and written == text else written
