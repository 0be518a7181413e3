"""Saves an article's plan or draft."""

from proofchart.chart.authoring import Author
from proofchart.chart.rules.freshness import Snapshot, check_etag
from proofchart.chart.rules.gate import check_draftable
from proofchart.chart.rules.kinds import require_article
from proofchart.chart.rules.presenting import present
from proofchart.chart.rules.redrafting import follow_text
from proofchart.chart.storage import article_texts
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.chart_pb2 import CHART_KIND_ARTICLE
from proofchart.v1.store_pb2 import PutArticleTextRequest


async def submit_text(author: Author, request: PutArticleTextRequest) -> Snapshot:
    if request.plan and not request.etag:
        before = await author.create(request.chart_id, CHART_KIND_ARTICLE)
    else:
        before = await author.store.chart(author.visit, request.chart_id)
        require_article(before.chart)
        check_etag(request.etag, before.etag, "the article or a source it cites")
    if not request.plan:
        check_draftable(present(before))
    if request.draft.partly_read:
        raise ProofchartError(
            Reason.UNREADABLE_FILE,
            f"{request.draft.name} could be read only in part, so some claims might go unchecked",
        )
    editor = author.editor(before)
    follow_text(editor, request.draft, plan=request.plan)
    after = await author.save(editor)
    if after is not before:
        await article_texts.save(author.visit.tx, after.key, request.draft.text)
    return after
