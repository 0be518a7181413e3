"""A typed async client for the gateway. Every failure is a ProofchartError."""

from proofchart.client.client import Client
from proofchart.client.paging import pages

__all__ = ["Client", "pages"]
