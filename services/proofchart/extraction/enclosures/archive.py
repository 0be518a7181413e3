"""Lists the files of a ZIP archive."""

import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.settings.limits import Limits

_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    """An archive has no text of its own."""
    return iter(())


@contextmanager
def opened(path: Path, limits: Limits) -> Iterator[list[Enclosed]]:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise unreadable("it is damaged, or is not a ZIP archive") from None
    with archive:
        members = [m for m in archive.infolist() if not m.orig_filename.endswith(("/", "\\"))]
        limits.check("max_enclosed_files", len(members), "enclosed files")
        # In order of name, so that what a file is called does not depend on how it was packed.
        yield sorted((_enclosed(archive, each) for each in members), key=lambda each: each.name)


def _enclosed(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Enclosed:
    name = _name_of(member)
    if stat.S_ISLNK(member.external_attr >> 16):
        return Enclosed(name, cause="it is a link to another file", skipped=True)
    if member.flag_bits & _ENCRYPTED:
        return Enclosed(name, cause="it is encrypted; unpack it with its password and add it")
    if member.compress_type not in _METHODS:
        return Enclosed(name, cause="its kind of compression is not read; unpack it and add it")
    return Enclosed(name, member.file_size, partial(archive.open, member))


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, which the library takes for code page 437."""
    if not member.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            return member.orig_filename.encode("cp437").decode()
    return member.orig_filename
