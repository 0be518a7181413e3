import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.v1 import deliberation_pb2 as pb
from tests.deliberation.records import CLAUSE, LATE, REPORTED, against, argue, item, lead
from tests.deliberation.test_court import heard, hearings, sentences

PAID = "Quayside paid a deposit of $24,000"
WIRED = "Quayside wired the $24,000 deposit on Monday."
CAME_LATE = "The beams were delivered late."
KNEW = "Northmill knew that the welds were cracked"
CAUSED = "The missing beams caused the idle crane"
ASKED = item("The beams were late, right?", "deposition", question=True, pin="12:3–4")
DEPOSITION = {"source": "deposition.txt", "source_type": "deposition"}


def proposals(response):
    return [turn for turn in response.exchange if turn.kind == pb.TURN_KIND_PROPOSAL]


@pytest.mark.parametrize(
    ("claim", "evidence", "wanted", "source", "says"),
    [
        (PAID, [], WIRED, {}, "no supporting quote"),
        (
            "Northmill failed to deliver 400 beams by March 3",
            [],
            "Nothing came by March 3.",
            {},
            "state",
        ),
        ("Northmill was required to deliver by March 3", [], f"Northmill {CLAUSE}.", {}, "state"),
        (PAID, [item("Quayside paid the deposit")], WIRED, {}, "gives $24,000"),
        (
            "The beams were inspected by Eastgate",
            [item("The beams were inspected")],
            "Eastgate inspected all of the beams.",
            {},
            "gives Eastgate",
        ),
        (LATE, [item(REPORTED, "email")], CAME_LATE, {}, "independently of email.txt"),
        (LATE, [item(REPORTED, "complaint")], CAME_LATE, {}, "independently of complaint.txt"),
        (LATE, [item(f"{REPORTED}.", stale=True)], f"{REPORTED}.", {"source": "report.txt"}, "is"),
        (
            "Northmill delivered the beams",
            [item(CLAUSE, "contract")],
            "Northmill delivered the beams by truck.",
            {},
            "state",
        ),
        (
            KNEW,
            [item("The welds were cracked")],
            "We were aware of the cracked welds.",
            {},
            "known",
        ),
        (
            CAUSED,
            [item("The crane stood idle")],
            "The crane was idle because the beams were missing.",
            {},
            "cause",
        ),
    ],
)
def test_the_sentence_that_would_answer_is_proposed_as_a_span(
    claim, evidence, wanted, source, says
):
    passage = lead(f"It rained all week. {wanted} Lunch was at noon.", pin="p. 4", **source)

    response = argue(claim, *evidence, leads=[passage])

    [turn] = proposals(response)
    assert turn.proposal == pb.Proposal(
        source=passage.source,
        source_id="s9",
        source_version=2,
        start=520,
        end=520 + len(wanted),
        quote=wanted,
        pin="p. 4",
    )
    assert says in turn.text
    assert not turn.HasField("strength")
    assert response.paths == argue(claim, *evidence).paths


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        (PAID, lead(WIRED, "complaint")),
        (PAID, lead(WIRED, "deposition", question=True)),
        (PAID, lead("Quayside paid the $24,000 deposit?")),
        (PAID, lead("Quayside never paid the $24,000 deposit.")),
        (PAID, lead("Quayside shall pay a deposit of $24,000.", "contract")),
        (PAID, lead("Quayside paid a deposit of $2,400.")),
        (PAID, lead("Northmill paid Quayside a deposit of $24,000.")),
        (PAID, lead("Northmill demanded a deposit of $24,000 from Quayside.")),
        (PAID, lead("Quayside claims that it paid a deposit of $24,000.")),
        (PAID, lead("I assume Quayside paid the deposit of $24,000.")),
        ("The steel beams arrived late", lead("The steel beams arrived on time.")),
        (LATE, lead("If the beams arrived late, call me.")),
        ("The licence shall cover only software", lead("The licence shall cover software.")),
        ("Northmill failed to deliver 400 beams by March 3", lead("No cement came by March 3.")),
        ("Northmill delivered beams on March 3", lead("Northmill delivered cement on March 3.")),
        (LATE, lead("The beams are grade S355.")),
        ("Northmill failed to deliver the beams", lead("Northmill delivered the beams.")),
        ("Northmill did not deliver the beams", lead("Northmill did not fail to deliver beams.")),
        ("The tenant may sublet the flat", lead("The tenant may not sublet the flat.", "contract")),
    ],
)
def test_a_passage_that_is_topical_opposite_or_no_proof_is_not_proposed(claim, passage):
    assert proposals(argue(claim, leads=[passage])) == []


@pytest.mark.parametrize(
    ("claim", "evidence", "passage"),
    [
        (LATE, [item(REPORTED, "email", origin="t")], lead(CAME_LATE, origin="t")),
        (LATE, [item(CAME_LATE, "email")], lead(CAME_LATE.upper())),
        (LATE, [against(CAME_LATE)], lead(CAME_LATE)),
        (LATE, [item(REPORTED)], lead(CAME_LATE)),
        (PAID, [item("Quayside paid the deposit")], lead("The crane cost $24,000.")),
        (KNEW, [item("The welds were cracked")], lead("We did not know of the cracked welds.")),
        (KNEW, [item("The welds were cracked")], lead("Quayside knew the welds were cracked.")),
        (CAUSED, [item("The crane stood idle")], lead("The crane was idle because of the wind.")),
        (CAUSED, [item("It stood")], lead("The beams were missing because the crane was idle.")),
        (
            "Northmill delivered the beams",
            [item("deliver the beams", stale=True)],
            lead("Northmill did not deliver the beams.", source="report.txt"),
        ),
    ],
)
def test_a_copy_or_a_passage_that_answers_nothing_is_not_proposed(claim, evidence, passage):
    assert proposals(argue(claim, *evidence, leads=[passage])) == []


@pytest.mark.parametrize(
    ("answer", "pin", "proposed"),
    [
        ("A.  Yes, by three weeks.", "12:5", ["Yes, by three weeks."]),
        ("A.  No. That never happened.", "12:5", []),
        ("A.  Yes. But only one of them.", "12:5", []),
        ("A.  Yes.", "12:9", []),
    ],
)
def test_only_a_plain_yes_to_that_very_question_is_proposed(answer, pin, proposed):
    response = argue(LATE, ASKED, leads=[lead(answer, pin=pin, **DEPOSITION)])

    assert [turn.proposal.quote for turn in proposals(response)] == proposed


@pytest.mark.parametrize(
    ("passage", "count"),
    [
        (lead("The delivery note was signed at the gate on Friday."), 1),
        (lead("A delivery note signed at the site is the only proof.", "contract"), 0),
        (lead("There is no signed delivery note."), 0),
        (lead("Please send the signed delivery note."), 0),
    ],
)
def test_a_gap_is_closed_only_by_a_report_of_the_missing_thing(passage, count):
    gaps = ["The signed delivery note has been requested and not produced"]

    assert len(proposals(argue(LATE, item(REPORTED), gaps=gaps, leads=[passage]))) == count


def test_nobody_proposes_when_agents_are_off():
    assert not proposals(argue(PAID, leads=[lead(WIRED)], config={"agents": pb.AGENTS_NONE}))


@given(hearings(), st.lists(sentences, max_size=4))
def test_leads_change_no_score_and_each_proposal_is_its_sources_own_words(case, texts):
    texts = [*texts, case["question"]]
    leads = [lead(text, source=str(at)) for at, text in enumerate(texts)]

    response = heard(case, leads=leads)

    assert response.paths == heard(case).paths
    for proposal in (turn.proposal for turn in proposals(response)):
        assert (
            texts[int(proposal.source)][proposal.start - 500 : proposal.end - 500] == proposal.quote
        )
