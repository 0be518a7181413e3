"""The gRPC services that an open store provides."""

from proofchart.chart.servicers.access import AccessServicer
from proofchart.chart.servicers.articles import ArticleServicer
from proofchart.chart.servicers.cases import CaseServicer
from proofchart.chart.servicers.charts import ChartServicer
from proofchart.chart.servicers.sources import SourceServicer
from proofchart.chart.servicers.store import StoreServicer
from proofchart.chart.store import Store
from proofchart.rpc.server import Service, service, service_in
from proofchart.v1 import access_pb2, article_pb2, case_pb2, chart_pb2, source_pb2, store_pb2


def services_of(store: Store) -> list[Service]:
    return [
        service(service_in(access_pb2), AccessServicer(store)),
        service(service_in(case_pb2), CaseServicer(store)),
        service(service_in(source_pb2), SourceServicer(store)),
        service(service_in(chart_pb2), ChartServicer(store)),
        service(service_in(article_pb2), ArticleServicer(store)),
        service(service_in(store_pb2), StoreServicer(store)),
    ]
