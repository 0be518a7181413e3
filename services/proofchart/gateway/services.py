"""The public services, and who answers each."""

from proofchart.gateway.backends import Backends
from proofchart.gateway.routing import forwarded
from proofchart.gateway.servicer import GatewayServicer
from proofchart.rpc.server import Service, handler_of, service, service_in
from proofchart.v1 import (
    access_pb2,
    adjudication_pb2,
    case_pb2,
    chart_pb2,
    deliberation_pb2,
    extraction_pb2,
    gateway_pb2,
    scoring_pb2,
    source_pb2,
)

ANSWERED_BY = {
    access_pb2: "chart",
    case_pb2: "chart",
    source_pb2: "chart",
    chart_pb2: "chart",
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
    review = service_in(chart_pb2).methods_by_name["ReviewChart"]
    services[chart_pb2].handlers[review.name] = handler_of(review, servicer.ReviewChart, raw=False)
    return [*services.values(), service(service_in(gateway_pb2), servicer)]
