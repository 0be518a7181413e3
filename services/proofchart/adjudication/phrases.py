"""How a verdict's sentences quote, count and list."""

from collections.abc import Sequence

from proofchart.adjudication.hypotheses import Hypothesis, Reading

LONGEST_QUOTE = 140
MOST_LISTED = 3


def quoted(text: str) -> str:
    line = " ".join(text.split()).rstrip(".")
    if len(line) > LONGEST_QUOTE:
        line = f"{line[:LONGEST_QUOTE].rsplit(' ', 1)[0]}…"
    return f"“{line}”"


def named(*hypotheses: Hypothesis) -> str:
    return listed([quoted(each.statement) + _credit(each) for each in hypotheses])


def _credit(hypothesis: Hypothesis) -> str:
    return f" (drafted by the model {hypothesis.author})" if hypothesis.author else ""


def cited(reading: Reading) -> str:
    finding, source = quoted(reading.best.finding), reading.best.source
    return f"{finding} ({source})" if source else finding


def listed(parts: Sequence[str]) -> str:
    if len(parts) > MOST_LISTED:
        parts = [*parts[:MOST_LISTED], f"{len(parts) - MOST_LISTED:,} more"]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def figure(confidence: float) -> str:
    """Cut to two places without rounding up, which could show a band that was not reached."""
    return f"{confidence:.6f}"[:4]
