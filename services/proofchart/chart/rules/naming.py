"""Ids that the server makes, and names that people choose."""

import re
import secrets
import unicodedata

from proofchart.errors import invalid

MAX_NAME_CHARACTERS = 500
MAX_NOTE_CHARACTERS = 4_000


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(10)}"


def name_key(name: str) -> str:
    """Return what two spellings of a name share, whatever their letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def checked_note(field: str, note: str, longest: int = MAX_NOTE_CHARACTERS) -> str:
    if len(note) > longest:
        raise invalid(field, f"has {len(note):,} characters; at most {longest:,} are allowed")
    return note.strip()


def checked_words(field: str, words: str) -> str:
    if not words.strip():
        raise invalid(field, "is required")
    return words.strip()


def checked_name(field: str, name: str) -> str:
    name = checked_words(field, checked_note(field, name, MAX_NAME_CHARACTERS))
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise invalid(field, "must be one line, with no control characters")
    return name


def checked_source_name(field: str, name: str) -> str:
    name = checked_name(field, name).replace("\\", "/")
    if {"", ".", ".."} & set(name.split("/")):
        raise invalid(field, f"{name!r} must be a relative name, such as exhibits/lease.pdf")
    return name


def folded_id(typed: str) -> str:
    return typed.strip().lower()


def checked_chart_id(field: str, chart_id: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,63}", folded_id(chart_id)):
        raise invalid(field, f"{chart_id!r} must be 1 to 64 letters, digits, '-' or '_'")
    return folded_id(chart_id)
