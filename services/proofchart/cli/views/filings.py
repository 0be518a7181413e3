"""Critiques and defenses that people and outside agents filed on a claim."""

from rich.console import Group

from proofchart.cli.enums import words
from proofchart.cli.views.terminal import CAUTION, QUIET, Row, joined, text
from proofchart.v1.claim_pb2 import Claim, Filing
from proofchart.v1.deliberation_pb2 import Critique, Defense, PathType


def row(filing: Filing, claim: Claim) -> Row:
    if filing.HasField("critique"):
        label, body = "Critique", _critique(filing.critique)
    else:
        label, body = "Defense", _defense(filing.defense, claim)
    return joined([text(label, "bold"), text(filing.id, QUIET)], " "), body


def _critique(critique: Critique) -> Group:
    details = [
        f"by {critique.author}",
        f"{words(PathType, critique.target)} path",
        f"severity {critique.severity:.2f}",
        f"about {', '.join(critique.item_ids)}" if critique.item_ids else "",
    ]
    lines = [
        critique.content,
        critique.evidence and f"Shown by: {critique.evidence}",
        critique.remedy and f"Remedy: {critique.remedy}",
    ]
    return Group(joined(lines, "\n"), text(joined(details), QUIET))


def _defense(defense: Defense, claim: Claim) -> Group:
    cites = f"cites {', '.join(defense.item_ids)}" if defense.item_ids else ""
    details = joined([f"by {defense.author}", f"answers {defense.response_to}", cites])
    lines = [text(defense.defense), text(details, QUIET)]
    if claim.assessed and all(turn.critique_id != defense.response_to for turn in claim.exchange):
        lines.append(text("That critique is no longer raised.", QUIET))
    elif not cites:
        lines.append(text("It cites no evidence, so it has no strength.", CAUTION))
    return Group(*lines)
