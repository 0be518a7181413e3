"""Short ways to write a request."""

from proofchart.adjudication.verdict import adjudicate
from proofchart.v1 import adjudication_pb2 as pb


def pro(finding, confidence, source="log", **fields):
    fields.setdefault("type", pb.FINDING_TYPE_SUPPORTING)
    return pb.BranchEvidence(finding=finding, confidence=confidence, source=source, **fields)


def con(finding, confidence, source="log", **fields):
    return pro(finding, confidence, source, type=pb.FINDING_TYPE_DISCONFIRMING, **fields)


def branch(hypothesis, *evidence, **fields):
    return pb.Branch(hypothesis=hypothesis, evidence=evidence, **fields)


def verdict(*branches, **fields):
    return adjudicate(pb.AdjudicateRequest(branches=branches, **fields))
