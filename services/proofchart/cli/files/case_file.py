"""A case file: a case's name and policy, its sources and its charts."""

from dataclasses import dataclass
from pathlib import Path

from proofchart.cli.files.document import Document
from proofchart.cli.files.listing import Listed, Listing, list_files
from proofchart.cli.files.messages import fields_of, list_of, message_of, record_of, text
from proofchart.cli.files.syntax import Entries, Node
from proofchart.errors import invalid
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.chart_pb2 import ChartDraft
from proofchart.v1.source_pb2 import SourceDetails

_read_source = record_of({"path": text, "name": text, **fields_of(SourceDetails.DESCRIPTOR)})


@dataclass(frozen=True)
class CaseFile:
    document: Document
    # What the store records of a source's provenance. It survives moving the folder.
    file_name: str
    case: str
    description: str | None
    policy: Policy | None
    sources: Listing
    charts: list[ChartDraft]


def read_case_file(path: Path, *, data: Path | None) -> CaseFile:
    """Check all that can be checked without a server. The `data` folder is never a source."""
    document = Document.load(path)
    fields = {
        "case": text,
        "description": text,
        "policy": message_of(Policy),
        "sources": list_of(lambda node: _source(node, path.parent)),
        "charts": list_of(message_of(ChartDraft)),
    }
    with document.locating():
        given = record_of(fields)(document.root)
        if not (case := (given.get("case") or "").strip()):
            raise invalid("case", 'is required: the name of the case, such as "Acme v. Bolt"')
        charts = given.get("charts") or []
        _refuse_shared_ids(charts)
        sources = list_files(given.get("sources") or [], skip=[path, data] if data else [path])
    description, policy = given.get("description"), given.get("policy")
    return CaseFile(document, path.name, case, description, policy, sources, charts)


def _source(node: Node, folder: Path) -> Listed:
    given = _read_source(node) if isinstance(node, Entries) else {"path": text(node)}
    typed, name = (given.pop("path", None) or "").strip(), given.pop("name", None) or ""
    if not typed:
        raise invalid("path", "is required")
    path = folder / Path(typed.replace("\\", "/"))
    if not path.exists():
        raise invalid("", f"there is no file or folder {path}")
    return Listed(path, name.strip(), SourceDetails(**given))


def _refuse_shared_ids(charts: list[ChartDraft]) -> None:
    first: dict[str, int] = {}
    for index, chart in enumerate(charts):
        if chart.id and (other := first.setdefault(chart.id.strip().lower(), index)) != index:
            raise invalid(f"charts[{index}].id", f"is also the id of charts[{other}]")
