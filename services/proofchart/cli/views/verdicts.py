"""A verdict: the cause, how fragile it is and what to do next, and then the reasoning."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import counted, rounded_down
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    quoted,
    say,
    say_notice,
    section,
    text,
)
from proofchart.v1 import adjudication_pb2 as pb

FINDING_CHARACTERS = 240
FACTS_SHOWN = 50
ESCALATIONS = {
    pb.ESCALATION_HUMAN_JUDGMENT: "A person must judge: two likely hypotheses are in conflict.",
    pb.ESCALATION_NEW_EVIDENCE: "New evidence is needed: no hypothesis is above 0.5.",
    pb.ESCALATION_COMPOUND_CAUSE: "The cause has two parts, and each needs its own fix.",
}
FLAGS = {
    pb.HYPOTHESIS_FLAG_SUSPECT: "suspect: no evidence against it was recorded",
    pb.HYPOTHESIS_FLAG_UNASSESSED: "unassessed: it has no evidence",
    pb.HYPOTHESIS_FLAG_LOWERED: "lowered by the adversarial pass",
    pb.HYPOTHESIS_FLAG_ADVERSARIAL: "offered as an alternative",
}


def report(verdict: pb.AdjudicateResponse) -> None:
    if verdict.question:
        say(text(verdict.question, "bold underline"), "")
    say(briefing(verdict), "", section("Reasoning tree"))
    for hypothesis in verdict.hypotheses:
        figure = text(rounded_down(hypothesis.confidence), "bold")
        say(labelled([(figure, _branch(hypothesis))], width=None), "")
    if rows := list(shared_facts(verdict)):
        say(section("Shared facts"), labelled(rows), "")
    say_notice()


def briefing(verdict: pb.AdjudicateResponse) -> RenderableType:
    parts = (_cause(verdict), _fragility(verdict), _next_steps(verdict))
    first, *rest = (labelled(rows) for part in parts if (rows := list(part)))
    return Group(first, *(Group("", part) for part in rest))


def shared_facts(verdict: pb.AdjudicateResponse) -> Iterator[Row]:
    for point in verdict.divergence_points:
        lines = [
            _cited(point),
            *(joined([text("For:", QUIET), each], " ") for each in point.supports),
            *(joined([text("Against:", QUIET), each], " ") for each in point.disconfirms),
            text(point.reason),
        ]
        yield "Divergence", Group(*lines)
    for fact in verdict.non_separating_facts:
        yield "Separates none", Group(_cited(fact), text(fact.note))


def standing(hypothesis: pb.RankedHypothesis) -> Text:
    flags = (FLAGS.get(flag) or words(pb.HypothesisFlag, flag) for flag in hypothesis.flags)
    band = words(pb.ConfidenceBand, hypothesis.band)
    return joined([band, *(text(flag, CAUTION) for flag in flags)])


def arithmetic(hypothesis: pb.RankedHypothesis) -> str:
    net = f"{hypothesis.net:.2f}".replace("-", "−")
    steps = [f"Net {net} gives {rounded_down(hypothesis.uncapped_confidence)}"]
    for cap in hypothesis.caps[:1]:
        if cap.limit < hypothesis.uncapped_confidence:
            steps.append(f"capped at {cap.limit:.2f}: {cap.reason}")
    return "; ".join(steps)


def _cause(verdict: pb.AdjudicateResponse) -> Iterator[Row]:
    figure = f"{rounded_down(verdict.confidence)} {words(pb.ConfidenceBand, verdict.band)}"
    if verdict.root_cause:
        yield "Cause", text(verdict.root_cause, f"bold {GOOD}")
        yield "Confidence", figure
    else:
        yield "Cause", text("None is named", f"bold {CAUTION}")
    yield "Why", verdict.summary
    for part in verdict.compound_cause.parts:
        unexplained = (quoted(each, FINDING_CHARACTERS) for each in part.leaves_unexplained)
        yield "Part", joined([part.cause, joined(unexplained, ", ")], ", alone, leaves out ")
    yield "Pattern", ", ".join(words(pb.VerdictPattern, each) for each in verdict.patterns)


def _fragility(verdict: pb.AdjudicateResponse) -> Iterator[Row]:
    if not verdict.fact_count:
        return
    for fact in verdict.decisive_facts:
        yield "Turns on", Group(_cited(fact), text(fact.note, QUIET))
    if verdict.root_cause and not (verdict.decisive_facts or verdict.compound_cause.parts):
        yield "Turns on", "No single fact: the leader stays first without any one of them."
    if not verdict.compound_cause.parts:
        caps = (f"{cap.limit:.2f}: {cap.reason}" for cap in verdict.hypotheses[0].caps)
        yield "Caps", joined(caps, "\n")
    challenge = verdict.adversarial_pass
    answers = [challenge.other_explanations, challenge.strongest_fact, challenge.convergence]
    if challenge.penalty:
        answers.append(f"This cost the leader {challenge.penalty:.2f}.")
    yield "Challenge", joined(answers, "\n")
    yield "Model", verdict.model and f"{verdict.model} was asked for an alternative."
    for dropped in verdict.dropped:
        parts = [quoted(dropped.hypothesis), text(dropped.reason)]
        yield text("Dropped", CAUTION), joined([*parts, dropped.quote and quoted(dropped.quote)])
    facts = counted(verdict.fact_count, "fact")
    yield "Approved", f"A person approved {verdict.approved_fact_count:,} of {facts}."
    yield "Missing", joined(verdict.gaps, "\n")


def _next_steps(verdict: pb.AdjudicateResponse) -> Iterator[Row]:
    yield "Next test", text(verdict.next_test, "bold")
    for each in verdict.escalations:
        yield text("Escalate", ALARM), ESCALATIONS.get(each) or words(pb.Escalation, each)
    if verdict.stop_reason == pb.STOP_REASON_BUDGET_SPENT:
        yield "Stopped", "The investigation's budget is spent."


def _branch(hypothesis: pb.RankedHypothesis) -> RenderableType:
    backers = ", ".join(hypothesis.investigators)
    lines: list[RenderableType] = [text(hypothesis.statement, "bold"), standing(hypothesis)]
    if hypothesis.author:
        lines.append(text(f"Drafted by the model {hypothesis.author}", CAUTION))
    elif backers:
        lines.append(text(f"Held by {backers}"))
    lines += map(text, hypothesis.notes)
    rows = [
        *_side(hypothesis.supporting, supports=True),
        *_side(hypothesis.disconfirming, supports=False),
    ]
    if rows:
        lines.append(labelled([*rows, (text("=", QUIET), arithmetic(hypothesis))], width=None))
    return Group(*lines)


def _side(facts: Sequence[pb.RootFact], *, supports: bool) -> Iterator[Row]:
    yield from (_fact(fact, supports=supports) for fact in facts[:FACTS_SHOWN])
    if rest := len(facts[FACTS_SHOWN:]):
        yield "", text(f"… and {rest:,} more, none stronger; --json has them all", QUIET)


def _fact(fact: pb.RootFact, *, supports: bool) -> Row:
    details = [
        fact.source,
        fact.timestamp,
        how_found(fact.kind, supports=supports),
        f"told {fact.mentions:,} times, counted once" if fact.mentions > 1 else "",
        ", ".join(fact.evidence_ids),
    ]
    lines = [quoted(fact.finding, FINDING_CHARACTERS), text(joined(details), QUIET)]
    if fact.addressed:
        lines.append(text(f"Addressed: {fact.addressed}"))
    sign, style = ("+", GOOD) if supports else ("−", "magenta")
    return text(f"{sign}{fact.confidence:.2f}", style), Group(*filter(None, lines))


def how_found(kind: str, *, supports: bool) -> str:
    if kind == "reproduction":
        return f"reproduction {'succeeded' if supports else 'failed'}"
    return "" if kind == "observation" else kind


def _cited(fact: pb.NotedFact | pb.DivergencePoint) -> Text:
    return joined([quoted(fact.finding, FINDING_CHARACTERS), text(fact.source, QUIET)])
