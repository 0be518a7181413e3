"""How a claim fared in the moot court, and the verdict on a disputed one."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import rounded_down
from proofchart.cli.views.terminal import CAUTION, GOOD, QUIET, Row, joined, labelled, quoted, text
from proofchart.v1.adjudication_pb2 import AdjudicateResponse, ConfidenceBand, RankedHypothesis
from proofchart.v1.claim_pb2 import Claim
from proofchart.v1.deliberation_pb2 import (
    PATH_STATUS_CONDITIONAL,
    PATH_STATUS_REJECTED,
    PATH_STATUS_VALIDATED,
    TURN_KIND_CRITIQUE,
    JudgedPath,
    PathStatus,
    PathType,
    Turn,
    TurnKind,
)

STATUS_STYLES = {
    PATH_STATUS_VALIDATED: GOOD,
    PATH_STATUS_CONDITIONAL: CAUTION,
    PATH_STATUS_REJECTED: "red",
}


def paths(claim: Claim, *, full: bool) -> RenderableType:
    lines: list[RenderableType] = []
    said: set[str] = set()
    for path in (path for path in claim.paths if not path.empty):
        lines.append(_ruling(path, best=path.type == claim.best_path))
        details = list(_exchange(claim, path) if full else _reasons(path, said))
        if details:
            lines.append(
                labelled((Text("  ") + text(label, QUIET), body) for label, body in details)
            )
    if empty := [words(PathType, path.type) for path in claim.paths if path.empty]:
        lines.append(text(f"{', '.join(empty)}: nothing in the record", QUIET))
    if claim.model:
        lines.append(text(f"The model {claim.model} argued.", CAUTION))
    if full:
        lines += [text(f"Dropped: {reason}", QUIET) for reason in claim.dropped]
    return Group(*lines) if lines else ""


def _ruling(path: JudgedPath, *, best: bool) -> Text:
    status = text(words(PathStatus, path.status), STATUS_STYLES.get(path.status, ""))
    named = joined([f"{words(PathType, path.type)}:", status], " ")
    return joined([named, f"solidity {path.solidity_score:.2f}", "best" if best else ""])


def _reasons(path: JudgedPath, said: set[str]) -> Iterator[tuple[str, Text]]:
    """Give what decided the path. What an earlier path already said is only pointed to."""
    rejected = path.status == PATH_STATUS_REJECTED
    label, reasons = ("because", path.weaknesses[:1]) if rejected else ("needs", path.conditions)
    new = [reason for reason in reasons if reason not in said]
    said.update(new)
    yield from ((label, text(reason)) for reason in new)
    if repeated := len(reasons) - len(new):
        yield label, text(f"{repeated} more, as above" if new else "as above", QUIET)


def _exchange(claim: Claim, path: JudgedPath) -> Iterator[tuple[str, Text]]:
    terms = (
        f"base {path.base_score:.2f} + strengths {path.strengths_bonus:.2f} "
        f"− critiques {path.critiques_penalty:.2f}"
    )
    yield "solidity", text(terms)
    yield from (("strength", text(strength)) for strength in path.strengths)
    for turn in claim.exchange:
        if turn.path == path.type:
            yield words(TurnKind, turn.kind), joined([turn.text, text(_weight(turn), QUIET)], " ")
    yield from (("needs", text(condition)) for condition in path.conditions)


def _weight(turn: Turn) -> str:
    figures = [
        f"{label} {getattr(turn, name):.2f}"
        for name, label in (
            ("severity", "severity"),
            ("strength", "strength"),
            ("standing_severity", "stands at"),
        )
        if turn.HasField(name)  # type: ignore[arg-type]
    ]
    if turn.author not in ("", "builtin"):
        figures.insert(0, f"by {turn.author}")
    if turn.kind == TURN_KIND_CRITIQUE:
        figures.append(f"id {turn.critique_id}")
    return f"({', '.join(figures)})" if figures else ""


def verdict(result: AdjudicateResponse, *, full: bool) -> RenderableType:
    rows: list[Row] = [
        (text(rounded_down(hypothesis.confidence)), _hypothesis(hypothesis, full=full))
        for hypothesis in result.hypotheses
    ]
    lines: list[RenderableType] = [text(result.summary), labelled(rows, width=None)]
    if full:
        lines += [text(line) for line in _detail(result) if line]
    if result.next_test:
        lines.append(text(f"Next: {result.next_test}"))
    return Group(*lines)


def _hypothesis(hypothesis: RankedHypothesis, *, full: bool) -> RenderableType:
    band = text(f"({words(ConfidenceBand, hypothesis.band)})", QUIET)
    heading = joined([hypothesis.statement, band], " ")
    if not full:
        return heading
    rows: list[Row] = [
        (
            text(f"{sign}{fact.confidence:.2f}", QUIET),
            joined([quoted(fact.finding, 120), fact.source]),
        )
        for sign, facts in (("+", hypothesis.supporting), ("−", hypothesis.disconfirming))
        for fact in facts
    ]
    rows.append((text("net", QUIET), f"{hypothesis.net:.2f}"))
    rows += [(text("cap", QUIET), f"{cap.limit:.2f}: {cap.reason}") for cap in hypothesis.caps]
    return Group(heading, labelled(rows, width=None))


def _detail(result: AdjudicateResponse) -> Iterator[str]:
    yield from (
        f"Read both ways, {each.source}: {each.reason}" for each in result.divergence_points
    )
    yield from (f"Decisive, {fact.source}: {fact.note}" for fact in result.decisive_facts)
    challenge = result.adversarial_pass
    yield from (challenge.other_explanations, challenge.strongest_fact, challenge.convergence)
    yield from (f"Missing: {gap}" for gap in result.gaps)
