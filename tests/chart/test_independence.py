import random

from hypothesis import given
from hypothesis import strategies as st

from proofchart.chart.rules.independence import assign_origins
from proofchart.text.sketches import Sketcher
from proofchart.v1.claim_pb2 import Claim, Evidence, Likeness
from tests.chart.steps import on_shared_server
from tests.support.office import INQUIRY, claim

FAILED = "The brakes failed the bench test on March 2."
DOUBT = "I doubt that the rig was calibrated."
ORIGINAL = (
    "From: Plant <plant@example.com>\nTo: Office <office@example.com>\n"
    "Date: Mon, 3 Mar 2025 09:00:00 +0000\nSubject: Brakes\n\n"
    f"{FAILED} We have stopped the line until further notice.\n"
)
REPLY = (
    "From: Office <office@example.com>\nTo: Plant <plant@example.com>\n"
    f"Date: Mon, 3 Mar 2025 10:00:00 +0000\nSubject: RE: Brakes\n\n{DOUBT}\n\n"
    "On Mon, Mar 3, 2025 at 9:00 AM Plant <plant@example.com> wrote:\n"
    f"> {FAILED} We have stopped\n> the line until further notice.\n"
)


def prose(seed, words=400):
    chance = random.Random(seed)
    return " ".join(f"w{chance.randrange(5000)}" for _ in range(words))


async def corroboration(office, *cited):
    await office.create(claim("The brakes failed", supports=cited))
    return [item.factors.corroboration for item in (await office.assess()).claims[0].evidence]


@on_shared_server
async def test_a_near_duplicate_adds_nothing_and_another_document_does(office):
    body = prose(1)
    await office.upload("report.txt", f"{FAILED}\n\n{body}")
    await office.upload("report v2.txt", f"FILE COPY\n\n{FAILED}\n\n{body.replace('w1', 'v1', 9)}")
    await office.upload("affidavit.txt", f"{FAILED}\n\n{prose(2)}")
    cited = [(name, FAILED) for name in ("report.txt", "report v2.txt", "affidavit.txt")]
    assert await corroboration(office, *cited) == [8, 8, 8]


@on_shared_server
async def test_a_message_and_its_quotation_in_a_reply_are_one_source(office):
    await office.upload("first.eml", ORIGINAL)
    await office.upload("reply.eml", REPLY)
    cited = [("first.eml", FAILED), ("reply.eml", "We have stopped the line")]
    assert await corroboration(office, *cited) == [0, 0]


@on_shared_server
async def test_a_replys_own_words_are_independent_of_what_it_quotes(office):
    await office.upload("first.eml", ORIGINAL)
    await office.upload("reply.eml", REPLY)
    assert await corroboration(office, ("first.eml", FAILED), ("reply.eml", DOUBT)) == [8, 8]


@on_shared_server
async def test_a_fact_is_one_fact_across_hypotheses_whatever_copies_each_cites(office):
    names = [f"copy{number}.txt" for number in range(3)]
    for name in names:
        await office.upload(name, f"{name}\n\n{FAILED}\n\n{prose(1)}")
    hypotheses = [claim(f"Only {name}", supports=[(name, FAILED)]) for name in names]
    every = claim("All", supports=[(name, FAILED) for name in names])
    await office.create(every, *hypotheses, kind=INQUIRY)
    assert (await office.assess()).verdict.fact_count == 1


def evidence(number, text):
    sketcher = Sketcher()
    sketcher.add(text)
    likeness = Likeness(text_sha256=f"{number:016}", sketch=sketcher.finish())
    return Evidence(id=f"e{number}", source_id=f"s{number}", likeness=likeness)


@given(st.permutations(range(5)))
def test_a_chain_of_copies_is_one_source_in_any_order(order):
    words = prose(3, 140).split()
    texts = [" ".join(words[start : start + 100]) for start in (0, 20, 40)] + [prose(4), prose(5)]
    cited = Claim(evidence=[evidence(number, texts[number]) for number in order])
    assign_origins(cited)
    origins = {item.id: int(item.origin) for item in cited.evidence}
    assert origins == {"e0": 0, "e1": 0, "e2": 0, "e3": 3, "e4": 4}
