"""Which other independent sources stand on each side of a claim."""

from collections import defaultdict
from collections.abc import Iterable

from proofchart.v1.scoring_pb2 import ScoreItem
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS, Stance

MAX_NAMED_SOURCES = 20
OPPOSITE = {STANCE_SUPPORTS: STANCE_CONTRADICTS, STANCE_CONTRADICTS: STANCE_SUPPORTS}

Side = tuple[str, Stance.ValueType]


def origin_of(item: ScoreItem) -> str:
    return item.origin or item.source_doc


class Sides:
    """The origins with counted evidence on each side of each claim."""

    def __init__(self, items: Iterable[ScoreItem]) -> None:
        self._names: defaultdict[Side, dict[str, str]] = defaultdict(dict)
        for item in items:
            if item.stance and (item.counted if item.HasField("counted") else item.verified):
                names, origin = self._names[item.claim, item.stance], origin_of(item)
                name = item.source_doc or origin
                names[origin] = min(name, names.get(origin, name))
        # One spare, since an item's own origin may be among the first.
        self._first = {
            side: sorted((name, origin) for origin, name in names.items())[: MAX_NAMED_SOURCES + 1]
            for side, names in self._names.items()
        }

    def others(self, side: Side, own_origin: str) -> tuple[int, list[str]]:
        """Return how many other origins are on a side, and the names of the first of them."""
        if side not in self._first:
            return 0, []
        origins = self._names[side]
        names = [name for name, origin in self._first[side] if origin != own_origin]
        return len(origins) - (own_origin in origins), names[:MAX_NAMED_SOURCES]
