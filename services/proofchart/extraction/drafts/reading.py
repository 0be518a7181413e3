"""Reads one file into the `Draft` that answers `ExtractClaims`."""

from pathlib import Path

from proofchart.extraction.document import Findings
from proofchart.extraction.drafts.claims import claims_of
from proofchart.extraction.drafts.formats import draft_format
from proofchart.extraction.drafts.outline import outline_of
from proofchart.extraction.signs import Signs
from proofchart.settings.limits import Limits
from proofchart.text.typography import one_line
from proofchart.v1.draft_pb2 import Draft

_LONGEST_TITLE = 300


def read_draft(name: str, path: Path, limits: Limits, *, plan: bool = False) -> Draft:
    file_format, findings = draft_format(name), Findings(signs=Signs(wanted=True))
    lines = file_format.reader()(path, findings, limits)
    outline = outline_of(lines, findings.signs, file_format.name)
    title = outline.title.text if outline.title else findings.title
    words = (part for part in findings.signs.split(title) if isinstance(part, str))
    return Draft(
        name=name,
        text=outline.text,
        title=one_line("".join(words))[:_LONGEST_TITLE],
        claims=claims_of(outline, limits, plan=plan),
        notices=findings.notices,
        partly_read=bool(findings.unread_pages),
    )
