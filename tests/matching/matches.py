from proofchart.matching.matcher import Matcher
from proofchart.text.document import Document
from proofchart.text.inline import paragraphs_of
from proofchart.v1.claim_pb2 import CLAIM_STATUS_SUPPORTED
from proofchart.v1.matching_pb2 import SoughtClaim
from proofchart.v1.text_pb2 import Mark, Passage


def document(text, name="source.txt"):
    return Document(name, paragraphs_of(text))


def deposition(*turns):
    """The turns are a question, its answer, a question, and so on."""
    passages, start = [], 0
    for number, turn in enumerate(turns, 1):
        mark = Mark(offset=start, question=number % 2 == 1)
        passages.append(Passage(number=number, start=start, text=f"{turn}\n\n", marks=[mark]))
        start += len(turn) + 2
    return Document("deposition.txt", passages)


def match(source, claim, matcher=None):
    source = document(source) if isinstance(source, str) else source
    [matched] = (matcher or Matcher(None)).match([source], [SoughtClaim(text=claim)])
    return matched


def is_supported(source, claim, matcher=None):
    return match(source, claim, matcher).status == CLAIM_STATUS_SUPPORTED
