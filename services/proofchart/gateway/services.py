"""The public services, and who answers each."""

from proofchart.gateway.backends import Backends
from proofchart.gateway.routing import forwarded
from proofchart.gateway.servicer import GatewayServicer
from proofchart.rpc.server import Service, handler_of, service, service_in
from proofchart.v1 import (
    access_pb2,
    adjudication_pb2,
    article_pb2,
    case_pb2,
    chart_pb2,
    deliberation_pb2,
    extraction_pb2,
    gateway_pb2,
    matching_pb2,
    scoring_pb2,
    source_pb2,
)

ANSWERED_BY = {
    access_pb2: "chart",
    case_pb2: "chart",
    source_pb2: "chart",
    chart_pb2: "chart",
    article_pb2: "chart",
    matching_pb2: "matching",
    scoring_pb2: "scoring",
    deliberation_pb2: "deliberation",
    adjudication_pb2: "adjudication",
    extraction_pb2: "extraction",
}


def public_services(backends: Backends) -> list[Service]:
    servicer = GatewayServicer(backends)
    services = {
        protos: forwarded(backends, name, service_in(protos))
        for protos, name in ANSWERED_BY.items()
    }
    for protos, name in ((chart_pb2, "ReviewChart"), (article_pb2, "ApproveArticle")):
        method = service_in(protos).methods_by_name[name]
        services[protos].handlers[name] = handler_of(method, getattr(servicer, name), raw=False)
    return [*services.values(), service(service_in(gateway_pb2), servicer)]
