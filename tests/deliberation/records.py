"""Builds small, invented records, and reads what the court made of them."""

from proofchart.deliberation.court import deliberate
from proofchart.settings.limits import Limits
from proofchart.v1.deliberation_pb2 import (
    PATH_TYPE_LITERAL,
    TURN_KIND_CRITIQUE,
    DeliberateRequest,
    Lead,
    RecordItem,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

PROMISED = "Northmill promised to deliver by a fixed date"
CLAUSE = "shall deliver 400 steel beams to Quayside by March 3, 2025"
LATE = "The beams arrived late"
REPORTED = "The beams reached the site three weeks behind schedule"

MERITS = {"contract": 0.9, "deposition": 0.85, "complaint": 0.88, "report": 0.8, "email": 0.72}


def item(quote, source_type="report", **fields):
    name = fields.get("id", source_type)
    usual = {
        "id": name,
        "source": f"{name}.txt",
        "stance": STANCE_SUPPORTS,
        "verified": True,
        "merit": MERITS.get(source_type, 0.8),
    }
    return RecordItem(quote=quote, source_type=source_type, **usual | fields)


def against(quote, source_type="email", **fields):
    return item(quote, source_type, **{"id": "contrary", "stance": STANCE_CONTRADICTS} | fields)


def lead(text, source_type="report", **fields):
    usual = {"source": "uncited.txt", "source_id": "s9", "source_version": 2, "start": 500}
    return Lead(text=text, source_type=source_type, **usual | fields)


def argue(question, *evidence, **fields):
    return deliberate(DeliberateRequest(question=question, evidence=evidence, **fields), Limits())


def turns(response, kind, path=PATH_TYPE_LITERAL):
    return [turn for turn in response.exchange if turn.kind == kind and turn.path == path]


def raised(response, flaw, path=PATH_TYPE_LITERAL):
    return [turn for turn in turns(response, TURN_KIND_CRITIQUE, path) if turn.flaw == flaw]
