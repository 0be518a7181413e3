"""The steps that put critiques and defenses on a stored claim, and take them off."""

from collections.abc import Iterable

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.editor import Editor
from proofchart.chart.rules.naming import checked_note, checked_words, folded_id
from proofchart.chart.rules.permissions import require_attorney_role
from proofchart.errors import ProofchartError, Reason, check_range, invalid
from proofchart.v1.claim_pb2 import Claim, Filing
from proofchart.v1.deliberation_pb2 import Critique, Defense, PathType
from proofchart.v1.edit_pb2 import FileCritique, FileDefense, WithdrawFiling


async def file_critique(editor: Editor, step: FileCritique) -> str:
    claim = editor.claim(step.claim_id)
    if not step.target or step.target not in PathType.values():
        raise invalid("target", "must be literal, intentional or procedural")
    if not step.HasField("severity"):
        raise invalid("severity", "is required: a number from 0 to 1")
    check_range("severity", step.severity)
    critique = Critique(
        target=step.target,
        severity=step.severity,
        content=checked_words("content", checked_note("content", step.content)),
        evidence=checked_note("evidence", step.evidence),
        remedy=checked_note("remedy", step.remedy),
        item_ids=_cited(claim, step.evidence_ids),
        author=editor.caller.name,
    )
    filing = _file(editor, claim, Filing(critique=critique))
    filing.critique.id = filing.id
    return f"filed critique {filing.id} on {claim.id}"


async def file_defense(editor: Editor, step: FileDefense) -> str:
    claim = editor.claim(step.claim_id)
    defense = Defense(
        response_to=_answerable(editor, claim, folded_id(step.response_to)),
        defense=checked_words("defense", checked_note("defense", step.defense)),
        item_ids=_cited(claim, step.evidence_ids),
        author=editor.caller.name,
    )
    return f"filed defense {_file(editor, claim, Filing(defense=defense)).id} on {claim.id}"


async def withdraw_filing(editor: Editor, step: WithdrawFiling) -> str:
    claim, filing = editor.filing(step.filing_id)
    if (filing.critique.author or filing.defense.author) != editor.caller.name:
        require_attorney_role(editor.caller, "withdraw another member's filing")
    answers = [each for each in claim.filings if each.defense.response_to == filing.id]
    for each in (filing, *answers):
        claim.filings.remove(each)
    return f"withdrew {filing.id} from {claim.id}"


def _file(editor: Editor, claim: Claim, filing: Filing) -> Filing:
    editor.limits.check("max_filings", len(claim.filings) + 1, "filings on one claim")
    filing.id = editor.next_id("f")
    filing.time.CopyFrom(now())
    claim.filings.append(filing)
    return claim.filings[-1]


def _cited(claim: Claim, typed: Iterable[str]) -> list[str]:
    ids = list(dict.fromkeys(map(folded_id, typed)))
    if unknown := set(ids) - {item.id for item in claim.evidence}:
        raise invalid("evidence_ids", f"claim {claim.id} has no evidence {min(unknown)!r}")
    return ids


def _answerable(editor: Editor, claim: Claim, critique_id: str) -> str:
    checked_words("response_to", critique_id)
    if any(filing.critique.id == critique_id for filing in claim.filings):
        return critique_id
    if (result := editor.before.results.get(claim.id)) is None:
        raise ProofchartError(
            Reason.ASSESSMENT_OUTDATED,
            f"{critique_id!r} is not filed on {claim.id}; to answer a built-in one, assess first",
            "response_to",
        )
    if all(turn.critique_id != critique_id for turn in result.deliberation.exchange):
        advice = "; file a model's critique first" if result.hearing.deliberation.model else ""
        raise invalid("response_to", f"{claim.id} has no critique {critique_id!r}{advice}")
    return critique_id
