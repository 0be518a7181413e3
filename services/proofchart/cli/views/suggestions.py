"""Evidence that was proposed. Nothing here is a finding."""

from proofchart.cli.lookups import is_article, is_inquiry
from proofchart.cli.printable import counted
from proofchart.cli.views import articles, evidence
from proofchart.cli.views.terminal import CAUTION, labelled, say, suggest, text
from proofchart.v1.gateway_pb2 import SuggestEvidenceResponse
from proofchart.v1.text_pb2 import STANCE_SUPPORTS


def report(response: SuggestEvidenceResponse, command: articles.Command) -> None:
    new = set(response.proposed)
    for claim in response.chart.claims:
        if rows := [evidence.brief_row(item) for item in claim.evidence if item.id in new]:
            say(labelled([(claim.id, text(claim.text, "bold")), *rows], width=11), "")
    brief(response, command)


def brief(response: SuggestEvidenceResponse, command: articles.Command) -> None:
    chart, new = response.chart, set(response.proposed)
    items = [item for claim in chart.claims for item in claim.evidence if item.id in new]
    contrary = sum(item.stance != STANCE_SUPPORTS for item in items)
    if items:
        say(
            f"Proposed {counted(len(items), 'passage')}: {len(items) - contrary:,} as support, "
            f"and {contrary:,} as possibly contrary."
        )
    else:
        say("Nothing new was found. That does not show that a claim is true or false.")
    if response.models:
        say(f"Judged by {', '.join(response.models)}.")
    else:
        say("No model judged, so only near-verbatim support can be found.")
    if contrary:
        say(text("A contrary suggestion is not a finding, and is often wrong. Read it.", CAUTION))
    if items and is_inquiry(chart):
        say(
            text(
                "In an inquiry, suggestions weigh in the verdict until they are rejected.", CAUTION
            )
        )
    elif items:
        say("A suggestion counts toward its claim only once a person approves it.")

    if is_article(chart):
        say("")
        articles.standing(chart, command)
    elif items:
        suggest(
            "Next:",
            [
                ("Approve what holds", command("evidence", "approve", chart.id, "EVIDENCE")),
                ("Reject what does not", command("evidence", "reject", chart.id, "EVIDENCE")),
            ],
        )
