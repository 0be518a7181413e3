"""Works out the numbers that Word gives to paragraphs, which the file does not hold."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from proofchart.extraction.word.numerals import numeral
from proofchart.extraction.word.package import Element, attribute, child, integer, is_on, value
from proofchart.extraction.word.runs import Look, Run, text_of_runs
from proofchart.extraction.word.styles import Styles, restyled

_PLACEHOLDER = re.compile(r"%([1-9])")
_DEPTHS = range(9)
_LONGEST_TEMPLATE = 255
_SPELLED = ("cardinalText", "ordinalText", "ordinal")


class Number(NamedTuple):
    """What stands before a paragraph, as "(b)" does, and the clause it makes, as "4.2(b)"."""

    label: str = ""
    clause: str = ""


class _Level(NamedTuple):
    start: int = 1
    form: str = "none"
    template: str = ""
    # A paragraph at a depth less than this makes the level start again.
    restarts_below: int = len(_DEPTHS)
    all_digits: bool = False
    style: str = ""
    look: Look = Look()


@dataclass
class _List:
    """Lists that share a `definition` count on from one another, but for their `restarts`."""

    definition: str
    levels: list[_Level]
    restarts: dict[int, int] = field(default_factory=dict)


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {
            attribute(each, "abstractNumId"): each for each in root.iterchildren("{*}abstractNum")
        }
        self._instances = {attribute(each, "numId"): each for each in root.iterchildren("{*}num")}
        self._lists: dict[str, _List] = {}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def count(self, properties: Element | None) -> Number:
        """Count the paragraph that has these properties, and return its number if it has one."""
        name, depth = self._membership(properties)
        if name == "0" or name not in self._instances or depth not in _DEPTHS:
            return Number()
        members = self._list(name)
        levels, counts = members.levels, self._counts[members.definition]
        for above in range(depth):
            counts.setdefault(above, levels[above].start)
        following = counts[depth] + 1 if depth in counts else levels[depth].start
        counts[depth] = members.restarts.pop(depth, following)
        for below in _DEPTHS[depth + 1 :]:
            if depth < levels[below].restarts_below:
                counts.pop(below, None)
        level = levels[depth]
        if level.form == "bullet":
            return Number()
        label = _PLACEHOLDER.sub(
            lambda found: _numeral(levels, counts, int(found[1]) - 1, level.all_digits),
            level.template,
        )
        return Number(
            text_of_runs([Run(label, level.look)]).strip(), _clause(levels, counts, depth)
        )

    def _membership(self, properties: Element | None) -> tuple[str, int]:
        styles = self._styles.ancestry(value(properties, "pStyle"))
        sources = [child(properties, "numPr"), *(child(each, "pPr", "numPr") for each in styles)]
        name = next(filter(None, (value(each, "numId") for each in sources)), "")
        if name not in self._instances:
            return "", 0
        linked = {level.style: str(at) for at, level in enumerate(self._list(name).levels)}
        depths = [value(sources[0], "ilvl")]
        for style, source in zip(styles, sources[1:], strict=True):
            depths += [linked.get(attribute(style, "styleId"), ""), value(source, "ilvl")]
        return name, integer(next(filter(None, depths), ""), 0)

    def _list(self, name: str) -> _List:
        if name in self._lists:
            return self._lists[name]
        instance = self._instances[name]
        definition = value(instance, "abstractNumId")
        list_style = value(self._definitions.get(definition), "numStyleLink")
        for style in self._styles.ancestry(list_style)[:1]:
            linked = self._instances.get(value(style, "pPr", "numPr", "numId"))
            definition = value(linked, "abstractNumId")
        found = _List(definition, [_Level()] * len(_DEPTHS))
        holders = [self._definitions[definition]] if definition in self._definitions else []
        for level in (each for holder in (*holders, instance) for each in holder.iter("{*}lvl")):
            if (depth := integer(attribute(level, "ilvl"), -1)) in _DEPTHS:
                found.levels[depth] = _level(level)
        for override in instance.iterchildren("{*}lvlOverride"):
            depth = integer(attribute(override, "ilvl"), -1)
            if depth in _DEPTHS and (start := value(override, "startOverride")):
                found.restarts[depth] = integer(start, 1)
                found.levels[depth] = found.levels[depth]._replace(start=integer(start, 1))
        self._lists[name] = found
        return found


def _level(level: Element) -> _Level:
    form = next(level.iter("{*}numFmt"), None)
    return _Level(
        start=integer(value(level, "start"), 0),
        form=(attribute(form, "format") or attribute(form) or "decimal")[:_LONGEST_TEMPLATE],
        template=value(level, "lvlText")[:_LONGEST_TEMPLATE],
        restarts_below=integer(value(level, "lvlRestart"), len(_DEPTHS)),
        all_digits=is_on(child(level, "isLgl")),
        style=value(level, "pStyle"),
        look=restyled(Look(), child(level, "rPr"))._replace(font="", shift=""),
    )


def _numeral(levels: list[_Level], counts: dict[int, int], depth: int, in_digits: bool) -> str:
    level = levels[depth]
    form = "decimal" if in_digits and level.form not in ("decimalZero", "none") else level.form
    return numeral(counts.get(depth, level.start), form)


def _clause(levels: list[_Level], counts: dict[int, int], depth: int) -> str:
    """Lead a number with those of the levels above it that it does not itself show."""
    level = levels[depth]
    shown = [int(digit) - 1 for digit in _PLACEHOLDER.findall(level.template)]
    if not shown or level.form in ("none", "bullet"):
        return ""
    above = min(*shown, depth) - 1
    clause = _clause(levels, counts, above) if above >= 0 else ""
    for at in shown:
        part = _numeral(levels, counts, at, level.all_digits or levels[at].form in _SPELLED)
        is_bracketed = f"%{at + 1})" in level.template
        if is_bracketed and (clause or not part.isdigit()):
            clause += f"({part})"
        elif part:
            clause += f".{part}" if clause else part
    return clause
