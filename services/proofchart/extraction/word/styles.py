"""What a paragraph or a run takes from its style and from the styles that it is based on."""

import re

from proofchart.extraction.signs import Role, Sign
from proofchart.extraction.word.package import (
    Element,
    attribute,
    child,
    integer,
    is_on,
    name_of,
    value,
)
from proofchart.extraction.word.runs import Look

_LONGEST_ANCESTRY = 50
_BODY_LEVEL = 9
_HALF_INCH = 720
_LEAST_RAISE_IN_HALF_POINTS = 4


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attribute(each, "styleId"): each for each in root.iterchildren("{*}style")}
        self._plain = restyled(Look(), child(root, "docDefaults", "rPrDefault", "rPr"))
        self._looks: dict[tuple[str, str], Look] = {}
        self._ancestries: dict[str, list[Element]] = {}

    def ancestry(self, name: str) -> list[Element]:
        """Return the style, then the one that it is based on, and so on."""
        if name not in self._ancestries:
            styles: list[Element] = []
            style = self._styles.get(name)
            while style is not None and style not in styles and len(styles) < _LONGEST_ANCESTRY:
                styles.append(style)
                style = self._styles.get(value(style, "basedOn"))
            self._ancestries[name] = styles
        return self._ancestries[name]

    def role(self, properties: Element | None) -> Sign:
        """Say whether a paragraph is a heading, and of which level, or a block quotation."""
        styles = self.ancestry(value(properties, "pStyle"))
        names = [value(properties, "pStyle"), *(value(style, "name") for style in styles)]
        for name in map(str.lower, names):
            if heading := re.fullmatch(r"title|heading ?([1-9])", name):
                return Sign(Role.HEADING, heading[1] or "0")
            if re.search("quot|block ?text", name):
                return Sign(Role.BLOCK_QUOTE)
        for each in (properties, *(child(style, "pPr") for style in styles)):
            if 0 <= (level := integer(value(each, "outlineLvl"), -1)) < _BODY_LEVEL:
                return Sign(Role.HEADING, str(level + 1))
            indents = (
                integer(attribute(child(each, "ind"), side), 0) for side in ("left", "right")
            )
            if min(indents) >= _HALF_INCH and not value(child(each, "numPr"), "numId"):
                return Sign(Role.BLOCK_QUOTE)
        return Sign(Role.PROSE)

    def look(self, paragraph_style: str, run_properties: Element | None) -> Look:
        names = paragraph_style, value(run_properties, "rStyle")
        if names not in self._looks:
            look = self._plain
            for style in reversed(self.ancestry(names[1]) + self.ancestry(names[0])):
                look = restyled(look, child(style, "rPr"))
            self._looks[names] = look
        return restyled(self._looks[names], run_properties)


def restyled(look: Look, properties: Element | None) -> Look:
    strikes = []
    for each in () if properties is None else properties:
        match name_of(each):
            case "vanish":
                look = look._replace(hidden=is_on(each))
            case "strike" | "dstrike":
                strikes.append(is_on(each))
                look = look._replace(struck=any(strikes))
            case "caps":
                look = look._replace(capitals=is_on(each))
            case "vertAlign" if attribute(each) != "baseline" or look.shift != "raised":
                look = look._replace(shift=attribute(each))
            case "position" if integer(attribute(each), 0) >= _LEAST_RAISE_IN_HALF_POINTS:
                look = look._replace(shift="raised")
            case "rFonts":
                look = look._replace(font=attribute(each, "ascii") or look.font)
    return look
