"""Finds the files that listed paths stand for, and gives each its name as a source."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from proofchart.cli.failures import file_problem
from proofchart.cli.printable import printable
from proofchart.errors import ProofchartError, invalid
from proofchart.v1.extraction_pb2 import Omission
from proofchart.v1.source_pb2 import SourceDetails

HIDDEN_PREFIXES = (".", "~$")
SYSTEM_FILES = frozenset({"thumbs.db", "desktop.ini", "__macosx"})


@dataclass(frozen=True)
class Listed:
    """A file or folder. A folder's `name` goes before the names of its files."""

    path: Path
    name: str
    details: SourceDetails

    @cached_property
    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0


@dataclass
class Listing:
    files: list[Listed] = field(default_factory=list)
    skipped: list[Omission] = field(default_factory=list)
    unreadable_folders: list[ProofchartError] = field(default_factory=list)


def list_files(listed: Sequence[Listed], *, skip: Collection[Path] = ()) -> Listing:
    """Raise ProofchartError if two files would get one name."""
    listing = _gather(listed, skip)
    _refuse_shared_names(listing.files)
    return listing


def list_paths(paths: Sequence[Path]) -> Listing:
    """List files that will not be stored. Those that would share a name go by their paths."""
    listing = _gather([Listed(path, "", SourceDetails()) for path in paths], ())
    uses = Counter(file.name for file in listing.files)
    listing.files = [
        replace(file, name=file.path.as_posix()) if uses[file.name] > 1 else file
        for file in listing.files
    ]
    return listing


def _gather(listed: Sequence[Listed], skip: Collection[Path]) -> Listing:
    """A file listed by itself as well as in a folder is one source, with the details of both."""
    listing = Listing()
    skipped = frozenset(path.resolve() for path in skip)
    found: dict[Path, Listed] = {}

    def add(path: Path, name: str, default_name: str, details: SourceDetails) -> None:
        identity = path.parent.resolve() / path.name
        earlier = found.get(identity, Listed(path, default_name, SourceDetails()))
        earlier.details.MergeFrom(details)
        name = unicodedata.normalize("NFC", name or earlier.name)
        found[identity] = Listed(path, name, earlier.details)

    for folder in (entry for entry in listed if entry.path.is_dir()):
        for path in _walk(folder.path, skipped, listing):
            name = (folder.name / path.relative_to(folder.path)).as_posix()
            add(path, "", name, folder.details)
    for file in (entry for entry in listed if not entry.path.is_dir()):
        add(file.path, file.name, file.path.name, file.details)
    listing.files = list(found.values())
    return listing


def _walk(folder: Path, skipped: frozenset[Path], listing: Listing) -> Iterator[Path]:
    # Skipping the folders above keeps a link to one of them from going round for ever.
    skipped |= {folder.resolve()}
    try:
        children = [(child, child.is_dir()) for child in sorted(folder.iterdir())]
    except OSError as error:
        listing.unreadable_folders.append(file_problem(folder, error))
        return
    for child, is_folder in children:
        if child.exists() and child.resolve() in skipped:
            continue
        if child.name.startswith(HIDDEN_PREFIXES) or child.name.lower() in SYSTEM_FILES:
            cause = f"is a hidden or system {'folder' if is_folder else 'file'}"
            listing.skipped.append(Omission(name=printable(str(child)), cause=cause, skipped=True))
        elif is_folder:
            yield from _walk(child, skipped, listing)
        else:
            yield child


def _refuse_shared_names(files: Sequence[Listed]) -> None:
    first: dict[str, Listed] = {}
    for file in files:
        if (other := first.setdefault(file.name.casefold(), file)) is not file:
            raise invalid(
                "",
                f'{other.path} and {file.path} would both be named "{file.name}"; '
                "give one another name, or list a folder that holds both",
            )
