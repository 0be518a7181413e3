"""ArticleService: the matrix, the text and final approval."""

from dataclasses import dataclass

from proofchart.chart.authoring import Author
from proofchart.chart.rules.kinds import require_article
from proofchart.chart.rules.matrix import narrow
from proofchart.chart.rules.permissions import require_approver
from proofchart.chart.rules.presenting import present
from proofchart.chart.rules.signing import approval
from proofchart.chart.storage import article_texts
from proofchart.chart.store import Store
from proofchart.rpc.interceptor import Context
from proofchart.v1 import article_pb2 as pb
from proofchart.v1.article_pb2_grpc import ArticleServiceServicer


@dataclass(frozen=True)
class ArticleServicer(ArticleServiceServicer):
    store: Store

    async def GetMatrix(
        self, request: pb.GetMatrixRequest, context: Context
    ) -> pb.GetMatrixResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
        require_article(snapshot.chart)
        chart = narrow(present(snapshot), request)
        return pb.GetMatrixResponse(chart=chart, total_claims=len(snapshot.chart.claims))

    async def GetArticleText(
        self, request: pb.GetArticleTextRequest, context: Context
    ) -> pb.GetArticleTextResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
            require_article(snapshot.chart)
            text = await article_texts.read(visit.tx, snapshot.key)
        return pb.GetArticleTextResponse(name=snapshot.chart.article.name, text=text)

    async def ApproveArticle(
        self, request: pb.ApproveArticleRequest, context: Context
    ) -> pb.ApproveArticleResponse:
        async with self.store.editing(context, request.case_id) as visit:
            require_approver(visit.caller)
            snapshot = await Author(self.store, visit).sign_off(
                request, "approved the article", lambda seen: approval(seen, visit.caller)
            )
        return pb.ApproveArticleResponse(chart=present(snapshot))
