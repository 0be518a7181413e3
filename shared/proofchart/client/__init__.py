"""A typed async client for the gateway. Every failure is a ProofchartError."""

from proofchart.client.client import Client
from proofchart.client.extracted import Extracted, ExtractedDocument
from proofchart.client.paging import pages

__all__ = ["Client", "Extracted", "ExtractedDocument", "pages"]
