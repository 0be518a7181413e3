"""Builds mail and archives for the extraction tests."""

import io
import struct
import warnings
import zipfile
from email.message import EmailMessage

SENDER = "Office <office@example.com>"
PLANT = "Plant <plant@example.com>"
HEADERS = f"From: {SENDER}\nTo: {PLANT}\nDate: Mon, 03 Mar 2025 10:00:00 +0000\nSubject: Brakes\n"
_END, _FREE, _FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def archive(files, method=zipfile.ZIP_DEFLATED) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as packed, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            packed.writestr(zipfile.ZipInfo(name), content, method)
    return saved.getvalue()


def mail(text="See the file.", attachments=None, subject="Brakes") -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = SENDER, PLANT, subject
    message.set_content(text)
    for name, content in (attachments or {}).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def outlook_item(properties, *, header=32, **storages) -> dict:
    """Lay properties out as Outlook does: text and bytes in streams, numbers in a table."""
    item, table = dict(storages), bytes(header)
    for number, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 3, number, 0, value)
            continue
        kind = 0x102 if isinstance(value, bytes) else 0x1F if isinstance(value, str) else 0x1E
        content = value.encode("utf-16-le") if kind == 0x1F else bytes(value)
        item[f"__substg1.0_{number:04X}{kind:04X}"] = content
        table += struct.pack("<HHIQ", kind, number, 0, len(content))
    return item | {"__properties_version1.0": table}


def compound_file(root: dict) -> bytes:
    """Write a small compound file, whose streams are each under 4,096 bytes."""
    entries, small, small_table = [], bytearray(), []

    def chain(table, count):
        start = len(table)
        table += [*range(start + 1, start + count), _END]
        return start

    def add(name, value):
        entry = {"name": name, "next": _FREE, "child": _FREE, "start": _END, "size": 0}
        entries.append(entry)
        number = len(entries) - 1
        entry["kind"] = 2 if isinstance(value, bytes) else 1 if number else 5
        if isinstance(value, dict):
            for child in [add(*each) for each in value.items()]:
                entries[child]["next"], entry["child"] = entry["child"], child
        elif value:
            entry.update(start=chain(small_table, -(-len(value) // 64)), size=len(value))
            small.extend(value + bytes(-len(value) % 64))
        return number

    add("Root Entry", root)
    table, sectors = [_FAT], bytearray()

    def store(content):
        sectors.extend(content + bytes(-len(content) % 512))
        return chain(table, -(-len(content) // 512))

    def packed(numbers):
        return b"".join(
            struct.pack("<I", each) for each in numbers + [_FREE] * (-len(numbers) % 128)
        )

    entries[0].update(start=store(small), size=len(small))
    small_table_start = store(packed(small_table))
    directory = store(b"".join(map(_directory_entry, entries)))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9I",
        *(0x3E, 3, 0xFFFE, 9, 6),
        *(0, 1, directory, 0, 4096, small_table_start, -(-len(small_table) // 128), _END, 0),
    )
    return header + packed([0])[: 109 * 4] + packed(table) + sectors


def _directory_entry(entry):
    name = entry["name"].encode("utf-16-le")
    links = (_FREE, entry["next"], entry["child"])
    return struct.pack(
        "<64sHBB3I36xIQ",
        name,
        len(name) + 2,
        entry["kind"],
        1,
        *links,
        entry["start"],
        entry["size"],
    )
