"""Writes the files of one archive or mail into a folder, by number and within the limits."""

import errno
from dataclasses import dataclass, replace
from pathlib import Path

from proofchart.errors import ProofchartError
from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.extraction.enclosures.names import is_system_file, relative_name
from proofchart.extraction.formats import format_in, format_of
from proofchart.settings.limits import Limits

_PIECE_BYTES = 256 * 1024


@dataclass(frozen=True)
class Unpacking:
    """Where a container's files go, how deep they lie, and what its upload has unpacked so far."""

    folder: str
    depth: int
    files: int
    size: int


@dataclass(frozen=True)
class Unpacked:
    name: str
    path: str
    # The bytes that unpacking really gave, even if it then failed.
    size: int = 0
    cause: str = ""
    skipped: bool = False


def unpack(name: str, path: Path, unpacking: Unpacking, limits: Limits) -> list[Unpacked]:
    """A container that would take its upload past a limit is refused before a byte is written."""
    with format_in(name, path).opener()(path, limits) as enclosed:
        limits.check("max_enclosed_files", unpacking.files + len(enclosed), "enclosed files")
        files = [_judged(each, unpacking.depth, limits) for each in enclosed]
        size = unpacking.size + sum(each.size for each in files if not each.cause)
        limits.check("max_unpacked_bytes", size, "unpacked bytes")
        return [
            _written(each, Path(unpacking.folder, str(number)))
            for number, each in enumerate(files, unpacking.files)
        ]


def _judged(file: Enclosed, depth: int, limits: Limits) -> Enclosed:
    file = replace(file, name=relative_name(file.name))
    if is_system_file(file.name):
        return replace(file, cause="it is a system file", skipped=True)
    if file.cause:
        return file
    try:
        format_of(file.name)
        limits.check("max_nesting", depth, "levels of archives and attachments")
        limits.check("max_file_bytes", file.size, "bytes")
    except ProofchartError as error:
        return replace(file, cause=error.message)
    return file


def _written(file: Enclosed, path: Path) -> Unpacked:
    if file.cause:
        return Unpacked(file.name, str(path), cause=file.cause, skipped=file.skipped)
    size = 0
    try:
        with file.open() as packed, path.open("wb") as copy:
            while piece := packed.read(_PIECE_BYTES):
                size += copy.write(piece)
    # Each kind of compression has errors of its own, and an explosive file exhausts the memory.
    except Exception as fault:
        path.unlink(missing_ok=True)
        is_disk_full = isinstance(fault, OSError) and fault.errno == errno.ENOSPC
        cause = "the disk has no room to unpack it" if is_disk_full else "it is damaged"
        return Unpacked(file.name, str(path), size, cause)
    return Unpacked(file.name, str(path), size)
