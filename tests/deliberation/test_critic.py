import pytest

from proofchart.v1 import deliberation_pb2 as pb
from tests.deliberation.records import (
    CLAUSE,
    LATE,
    PROMISED,
    REPORTED,
    against,
    argue,
    item,
    raised,
    turns,
)

CONTRACT = item(CLAUSE, "contract")
REPORT = item(REPORTED)
NOTICE = item("Notice of default was mailed on April 9, 2025", id="notice")
EARLY_END = item("We terminated the contract on April 2, 2025", id="end")
LATER_END = item("We terminated the contract on May 2, 2025", id="end")
NOTICE_FIRST = "Quayside gave notice before it terminated the contract"


def flawed(flaw, claim, evidence, *named):
    return pytest.param(flaw, claim, evidence, named, id=f"{pb.Flaw.Name(flaw)}: {named[0]}")


FLAWED = [
    flawed(pb.FLAW_UNVERIFIED_QUOTE, LATE, [item(REPORTED, verified=False)], REPORTED),
    flawed(pb.FLAW_STALE_QUOTE, LATE, [item(REPORTED, stale=True)], REPORTED, "report.txt"),
    flawed(pb.FLAW_LONE_WEAK_SOURCE, LATE, [item(REPORTED, "email")], "an email", REPORTED),
    flawed(
        pb.FLAW_LONE_WEAK_SOURCE,
        LATE,
        [item(REPORTED, "draft"), item("They were late", "draft", id="2", source="draft.txt")],
        "a draft",
    ),
    flawed(
        pb.FLAW_LONE_WEAK_SOURCE,
        "Northmill failed to deliver",
        [CONTRACT, item("Still no sign of the beams", "email")],
        "what happened",
    ),
    flawed(
        pb.FLAW_DEPENDENT_SOURCES,
        LATE,
        [item(REPORTED, "email", origin="t"), item(REPORTED, "email", id="reply", origin="t")],
        "email.txt and reply.txt",
    ),
    flawed(pb.FLAW_CONTRARY_EVIDENCE, LATE, [REPORT, against("They came on time")], "on time"),
    flawed(
        pb.FLAW_CONTRARY_EVIDENCE,
        PROMISED,
        [item(CLAUSE, "contract", merit=1), against("No date was set", stale=True, verified=False)],
        "No date was set",
        "changed",
    ),
    flawed(
        pb.FLAW_UNCOVERED_PARTICULAR,
        "Quayside paid $84,000",
        [item("Quayside paid $48,000")],
        "$84,000",
        "$48,000",
    ),
    flawed(
        pb.FLAW_UNCOVERED_PARTICULAR,
        "Delivery was due on March 13, 2025",
        [CONTRACT],
        "March 13, 2025",
        "March 3, 2025",
    ),
    flawed(
        pb.FLAW_UNCOVERED_PARTICULAR,
        "The delay cost $9,000",
        [REPORT, item("The delay cost $9,000", "complaint")],
        "$9,000",
        "complaint.txt",
    ),
    flawed(pb.FLAW_UNCOVERED_PARTICULAR, "The beams came late from Eastgate", [REPORT], "Eastgate"),
    flawed(
        pb.FLAW_UNCOVERED_PARTICULAR,
        "Eastgate promised to deliver the beams",
        [item(f"Northmill {CLAUSE}", "contract")],
        "Eastgate",
        "is about Northmill",
    ),
    flawed(
        pb.FLAW_DATES_OUT_OF_ORDER, NOTICE_FIRST, [NOTICE, EARLY_END], "April 9", "April 2, 2025"
    ),
    flawed(
        pb.FLAW_DATES_OUT_OF_ORDER,
        "After the notice of April 9, 2025, Quayside terminated on April 2, 2025",
        [NOTICE, EARLY_END],
        "Quayside terminated",
    ),
    flawed(
        pb.FLAW_DATES_OUT_OF_ORDER,
        "Northmill delivered by March 3, 2025",
        [CONTRACT, item("The beams were delivered on March 24, 2025")],
        "March 24, 2025",
    ),
    flawed(pb.FLAW_UNSUPPORTED_ASSUMPTION, "Defendant knowingly ran late", [REPORT], "knowingly"),
    flawed(pb.FLAW_UNSUPPORTED_ASSUMPTION, "The delay caused a loss", [REPORT], "caused"),
    flawed(pb.FLAW_UNSUPPORTED_ASSUMPTION, "Northmill delivered the beams", [CONTRACT], CLAUSE),
    flawed(pb.FLAW_UNSUPPORTED_ASSUMPTION, "Defendant breached it", [CONTRACT], "what happened"),
    flawed(
        pb.FLAW_UNSUPPORTED_ASSUMPTION,
        LATE,
        [item("I assume they came late", "deposition")],
        "I assume",
    ),
    flawed(pb.FLAW_PLEADING_AS_PROOF, LATE, [item(REPORTED, "complaint")], "complaint", REPORTED),
    flawed(pb.FLAW_PLEADING_AS_PROOF, LATE, [item(REPORTED, "Motion")], "motion"),
    flawed(
        pb.FLAW_QUESTION_AS_PROOF,
        LATE,
        [item("The beams were late, right?", "deposition", question=True, pin="12:3")],
        "late, right?",
        "12:3",
    ),
    flawed(
        pb.FLAW_MISLEADING_EXCERPT,
        PROMISED,
        [item(CLAUSE, "contract", cautions=["it leaves out “weather permitting”"])],
        "weather permitting",
    ),
    flawed(
        pb.FLAW_OPPOSITE_WORDING,
        "Quayside paid the invoice",
        [item("Quayside did not pay the invoice.")],
        "not pay the invoice",
    ),
    flawed(
        pb.FLAW_OPPOSITE_WORDING,
        "Quayside never paid the invoice",
        [item("Quayside paid the invoice in full")],
        "never paid the invoice",
    ),
    flawed(
        pb.FLAW_OPPOSITE_WORDING,
        "The brakes passed inspection",
        [item("The brakes failed inspection twice")],
        "“failed”",
        "“passed”",
    ),
    flawed(
        pb.FLAW_OPPOSITE_WORDING,
        "All invoices were paid",
        [item("Some of the invoices were paid")],
        "“Some of”",
    ),
    flawed(
        pb.FLAW_OPPOSITE_WORDING,
        "Harlow paid Brandt $5,000",
        [item("Brandt paid Harlow $5,000")],
        "Brandt do this",
    ),
    flawed(
        pb.FLAW_UNSUPPORTED_ASSUMPTION,
        "The driver was texting",
        [item("My sister told me he was texting", "deposition")],
        "told me",
    ),
    flawed(
        pb.FLAW_UNSUPPORTED_ASSUMPTION,
        "The valve was shut",
        [item("The valve may have been shut", "deposition")],
        "may have been",
    ),
    flawed(
        pb.FLAW_UNSUPPORTED_ASSUMPTION,
        "The seller concealed a flood",
        [item("The cellar flooded")],
        "concealed",
    ),
    flawed(
        pb.FLAW_UNSUPPORTED_ASSUMPTION,
        "The bank notified its customers",
        [item("We plan to notify customers")],
        "plan to",
    ),
    flawed(
        pb.FLAW_UNSUPPORTED_ASSUMPTION,
        "The buyer waived the survey",
        [item("If the buyer waives the survey, we can close")],
        "If the buyer",
    ),
    flawed(
        pb.FLAW_UNCOVERED_PARTICULAR,
        "Repairs cost more than $10,000",
        [item("Repairs cost $8,400 of a $50,000 budget")],
        "$8,400",
    ),
]


@pytest.mark.parametrize(("flaw", "claim", "evidence", "named"), FLAWED)
def test_a_planted_flaw_is_named_and_keeps_every_path_from_being_validated(
    flaw, claim, evidence, named
):
    response = argue(claim, *evidence)

    [critique] = raised(response, flaw)
    assert all(words in critique.text for words in named), critique.text
    assert critique.text in response.paths[0].weaknesses
    assert critique.remedy in response.paths[0].conditions
    assert pb.PATH_STATUS_VALIDATED not in [path.status for path in response.paths]


def test_every_kind_of_flaw_is_planted():
    assert {case.values[0] for case in FLAWED} == set(pb.Flaw.values()) - {pb.FLAW_UNSPECIFIED}


SOUND = {
    "a bound that is met": ("Repairs cost more than $10,000", [item("Repairs cost $12,400")]),
    "a time limit that is met": ("Notice went within 30 days", [item("Notice went in 12 days")]),
    "a witness to what was said": (
        "The seller said the roof was new",
        [item("He told me the roof was new", "deposition")],
    ),
    "a witness who gave warning": (
        "The manager knew of the leak",
        [item("I told the manager of the leak", "deposition")],
    ),
    "an opposite about something else": (
        "The brakes passed inspection",
        [item("The brakes were certified, though a lamp failed")],
    ),
    "an act that is mutual": ("Harlow met Brandt", [item("Brandt met Harlow")]),
    "roles in the passive": ("Harlow paid Brandt", [item("Brandt was paid by Harlow")]),
    "an order told from its other end": (
        "Notice came before the sale",
        [item("The sale came after notice")],
    ),
    "a verified, current quote": (PROMISED, [CONTRACT]),
    "two independent emails": (LATE, [item(REPORTED, "email"), item("Late", "email", id="2")]),
    "two quotes of one document": (LATE, [REPORT, item("Late", id="2", source="report.txt")]),
    "an amount spelled otherwise": ("Quayside paid $1.5 million", [item("We paid $1,500,000")]),
    "a date spelled otherwise": ("Delivery was due on 3 March 2025", [CONTRACT]),
    "a less exact date": ("Delivery was due in March 2025", [CONTRACT]),
    "a name given by the speaker": (
        "The beams were counted by Dana Ruiz",
        [item("I counted them", "deposition", speaker="Dana Ruiz")],
    ),
    "a name given by the document": (
        "Beams were ordered from Northmill",
        [item(CLAUSE, "contract", source="northmill_contract.pdf")],
    ),
    "a shorter form of a name": ("Beams were owed to Quayside Builders Ltd", [CONTRACT]),
    "parties by their roles": ("That Plaintiff and Defendant entered into a contract", [CONTRACT]),
    "defined terms": (
        "Receiving Party shall not disclose Confidential Information to its Representatives",
        [item("The recipient shall hold all such material in strict confidence", "contract")],
    ),
    "a heading": ("Existence of a Valid Offer and Acceptance", [CONTRACT]),
    "list marks and references": (
        "(1) Under Section 4.2, a date was fixed, and (2) Exhibit B repeats it",
        [CONTRACT],
    ),
    "dates in order": (NOTICE_FIRST, [NOTICE, LATER_END]),
    "a missed deadline": (
        "Northmill failed to deliver by March 3, 2025",
        [CONTRACT, item("The beams were delivered on March 24, 2025")],
    ),
    "a deadline that was later missed": (
        "Northmill promised to deliver by March 3, 2025",
        [CONTRACT, item("The beams were delivered on March 24, 2025")],
    ),
    "knowledge that a quote shows": (
        "Defendant knew of the delay",
        [item("We were aware of the delay", "deposition")],
    ),
    "a cause that a quote shows": (
        "The delay caused a loss",
        [item("The crane stood idle because no beams came")],
    ),
    "a pleading that shows what was pleaded": (
        "Quayside alleges that the beams were late",
        [item(REPORTED, "complaint")],
    ),
    "a hedging word in a contract": (
        "Secrets had to be marked",
        [item("A legend shall be placed apparently on each page", "contract")],
    ),
    "a witness's answer": (LATE, [item("They were late, yes", "deposition", speaker="Ruiz")]),
    "a negation of something else": (
        "Quayside paid the invoice",
        [item("Quayside paid the invoice without objection")],
    ),
    "a negation that is the point": (
        "Northmill delivered the beams late",
        [item("Northmill did not deliver the beams")],
    ),
    "a negation in a condition": (
        PROMISED,
        [item(f"{CLAUSE}. If it fails to deliver, Quayside may cancel.", "contract")],
    ),
}


@pytest.mark.parametrize(("claim", "evidence"), SOUND.values(), ids=SOUND)
def test_a_sound_claim_is_left_alone(claim, evidence):
    response = argue(claim, *evidence)

    assert [turn.text for turn in turns(response, pb.TURN_KIND_CRITIQUE)] == []
    assert response.paths[0].status == pb.PATH_STATUS_VALIDATED


def test_a_recorded_gap_is_a_condition():
    [literal, *_] = argue(PROMISED, CONTRACT, gaps=["The signed copy is missing"]).paths

    assert literal.status == pb.PATH_STATUS_CONDITIONAL
    assert "The signed copy is missing" in literal.conditions[0]


def test_only_the_assumption_that_no_quote_bears_out_is_attacked():
    path = pb.ArguedPath(
        type=pb.PATH_TYPE_LITERAL, assumptions=["The beams reached the site", "The road was open"]
    )

    [critique] = raised(argue(LATE, REPORT, paths=[path]), pb.FLAW_UNSUPPORTED_ASSUMPTION)

    assert "The road was open" in critique.text


def test_an_argument_that_rests_on_no_quote_is_not_validated():
    path = pb.ArguedPath(type=pb.PATH_TYPE_LITERAL, argument="Everyone knows it", base_score=1)

    [judged] = argue(LATE, paths=[path]).paths

    assert judged.status == pb.PATH_STATUS_CONDITIONAL
    assert "Everyone knows it" in judged.weaknesses[0]


def test_the_steps_of_a_callers_argument_must_be_in_order():
    steps = "Notice went out on April 9, 2025, and then the contract ended on April 2, 2025"
    path = pb.ArguedPath(type=pb.PATH_TYPE_PROCEDURAL, argument=steps)

    response = argue("The contract was properly ended", NOTICE, EARLY_END, paths=[path])

    assert raised(response, pb.FLAW_DATES_OUT_OF_ORDER, pb.PATH_TYPE_PROCEDURAL)


def test_much_better_contrary_evidence_rejects_the_path():
    response = argue(LATE, item(REPORTED, merit=0.7), against("On time", "deposition", merit=0.95))

    assert "better evidence than report.txt" in response.paths[0].weaknesses[0]
    assert response.paths[0].status == pb.PATH_STATUS_REJECTED


def test_an_unverified_quote_does_not_hide_a_stale_one_from_the_same_contrary_source():
    unverified = against("Made up", verified=False, merit=0.9, id="2", source="contrary.txt")

    response = argue(PROMISED, CONTRACT, unverified, against("No date was set", stale=True))

    assert response.paths[0].status == pb.PATH_STATUS_CONDITIONAL


def test_a_critique_keeps_its_id_when_the_rest_of_the_record_changes():
    contrary = against("They came on time")
    before, after = argue(LATE, REPORT, contrary), argue(LATE, NOTICE, contrary, REPORT)

    assert (
        raised(before, pb.FLAW_CONTRARY_EVIDENCE)[0].critique_id
        == raised(after, pb.FLAW_CONTRARY_EVIDENCE)[0].critique_id
    )


def test_no_particular_of_a_very_long_claim_passes_unchecked():
    years = range(1950, 2000)
    claim = f"Dues were paid in {', '.join(map(str, years))}, in all $700"
    receipts = item(", ".join(f"May 1, {year}" for year in years))

    assert argue(claim, receipts).paths[0].status != pb.PATH_STATUS_VALIDATED


def test_a_long_quote_is_cut_to_an_excerpt():
    response = argue(LATE, item("The beams were very late. " * 70, stale=True))

    assert max(len(turn.text) for turn in response.exchange) < 250


def test_no_critic_speaks_when_agents_are_off():
    config = pb.DeliberationConfig(agents=pb.AGENTS_NONE)

    response = argue(LATE, item(REPORTED, "email"), config=config)

    assert turns(response, pb.TURN_KIND_CRITIQUE) == []
