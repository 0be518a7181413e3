import random
import re

import pytest

from proofchart.errors import ProofchartError
from tests.extraction.files import extract
from tests.extraction.office_files import (
    docx,
    item,
    numbering,
    paragraph,
    run,
    unzipped,
    workbook,
    xlsx,
    zipped,
)

ROUNDS = 150
ODD_VALUES = [
    b"",
    b"-1",
    b"0",
    b"9",
    b"99999999999999999999",
    b"1e999",
    b"%9%1",
    b"d",
    b"s",
    b"\xc2\xb2",
]
SAMPLES = {
    "a.docx": docx(
        item("One")
        + item("Two", 1)
        + paragraph(
            run("3", '<w:position w:val="6"/>'),
            '<w:r><w:sym w:char="F0B3"/><w:footnoteReference w:id="1"/></w:r>',
        ),
        numbering=numbering(("upperRoman", "%1."), ("lowerLetter", "%1(%2)")),
        footnotes=f'<w:footnote w:id="1">{paragraph("Note")}</w:footnote>',
    ),
    "a.xlsx": xlsx(workbook(["Acme", 1.5, True], ["=1+1", 4])),
    "a.rtf": rb"{\rtf1\ansicpg1252{\fonttbl{\f0\fcharset128 A;}}"
    rb"\uc1\u8364?\'e9{\upr{a}{\*\ud b}}{\footnote c}\intbl d\cell\row{\pict\bin1 x}}",
    "a.csv": b'sep=,\nWho,Sum\n"Ac\nme",$1,500\nBolt;"4"|5\n',
}


def scrambled(content, chance):
    damaged = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at, source = chance.randrange(len(damaged)), chance.randrange(len(damaged))
        choices = chance.randbytes(1), damaged[source : source + 9], chance.choice(ODD_VALUES)
        damaged[at : at + 1] = chance.choice(choices)
    return bytes(damaged)


def with_odd_values(content, chance):
    def now_and_then(found):
        return chance.choice(ODD_VALUES) if chance.random() < 0.04 else found[0]

    values = re.compile(rb'(?<==")[^":]*(?=")|(?<=<v>)[^<]*')
    return zipped({name: values.sub(now_and_then, xml) for name, xml in unzipped(content).items()})


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_cleanly_refused(name):
    chance, outcomes = random.Random(name), set()
    for attempt in range(ROUNDS):
        damage = with_odd_values if name.endswith("x") and attempt % 2 else scrambled
        try:
            extract(name, damage(SAMPLES[name], chance))
            outcomes.add("read")
        except ProofchartError as refusal:
            outcomes.add(refusal.reason.name)
    assert {"read"} <= outcomes <= {"read", "UNREADABLE_FILE", "LIMIT_EXCEEDED"}
