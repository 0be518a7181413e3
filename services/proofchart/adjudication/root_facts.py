"""Groups items into root facts, so that a fact counts once however often it is told."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from proofchart.adjudication.paraphrase import same_findings
from proofchart.adjudication.submission import UNSTATED, Item

Link = tuple[int, int]


def root_facts(items: Sequence[Item]) -> dict[str, list[Item]]:
    """Return the items of each root fact, by its label. The items must be sorted."""
    parent = list(range(len(items)))

    def root(position: int) -> int:
        while parent[position] != position:
            parent[position] = parent[parent[position]]
            position = parent[position]
        return position

    for one, other in _links(items):
        earlier, later = sorted((root(one), root(other)))
        parent[later] = earlier
    # A parent comes before its children, so one pass gives each item the list of its group.
    groups: list[list[Item]] = []
    group_at: list[list[Item]] = []
    for position, item in enumerate(items):
        if parent[position] == position:
            group = [item]
            groups.append(group)
        else:
            group = group_at[parent[position]]
            group.append(item)
        group_at.append(group)
    taken = {item.fact for item in items} - {""}
    labels = (label for number in count(1) if (label := f"F{number}") not in taken)
    return {(taken and _stated_label(group)) or next(labels): group for group in groups}


def _stated_label(group: list[Item]) -> str:
    stated = [item.fact for item in group if item.fact]
    return min(stated) if stated else ""


def _links(items: Sequence[Item]) -> Iterator[Link]:
    first_of_fact: dict[str, int] = {}
    by_origin: defaultdict[str, list[int]] = defaultdict(list)
    for position, item in enumerate(items):
        by_origin[item.origin].append(position)
        if item.fact:
            yield first_of_fact.setdefault(item.fact, position), position
    for one_source in by_origin.values():
        if len(one_source) > 1:
            yield from _overlaps(items, one_source)
            yield from _retellings(items, one_source)


def _overlaps(items: Sequence[Item], positions: list[int]) -> Iterator[Link]:
    spans = [(items[at].start, items[at].end, at) for at in positions if items[at].end != UNSTATED]
    furthest_in: dict[str, int] = {}
    furthest = None
    for start, end, position in sorted(spans):
        item = items[position]
        own = furthest_in.setdefault(item.source, position)
        if start < items[own].end:
            yield own, position
        if end > items[own].end:
            furthest_in[item.source] = position
        if furthest is not None and _share_words(items[furthest], item):
            yield furthest, position
        if furthest is None or end > items[furthest].end:
            furthest = position


def _share_words(earlier: Item, later: Item) -> bool:
    """Offsets in two copies of a document agree only if the copies are laid out alike."""
    shared = earlier.finding[later.start - earlier.start :][: len(later.finding)]
    return later.start < earlier.end and bool(shared) and later.finding.startswith(shared)


def _retellings(items: Sequence[Item], positions: list[int]) -> Iterator[Link]:
    for one, other in same_findings([items[position].finding for position in positions]):
        yield positions[one], positions[other]
