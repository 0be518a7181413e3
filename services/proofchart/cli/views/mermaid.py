"""An exchange or a reasoning tree as a Mermaid flowchart."""

import re
from collections.abc import Sequence

from proofchart.cli.enums import words
from proofchart.cli.printable import one_line, rounded_down, shortened
from proofchart.cli.views.hearing import Outcome
from proofchart.cli.views.terminal import write
from proofchart.cli.views.verdicts import how_found, standing
from proofchart.results.notice import NOTICE
from proofchart.v1 import deliberation_pb2 as pb
from proofchart.v1.adjudication_pb2 import AdjudicateResponse, RootFact

LINE_CHARACTERS = 200
STYLES = {
    "plain": "fill:#f6f8fa,stroke:#57606a,color:#1f2328",
    "good": "fill:#dafbe1,stroke:#1a7f37,color:#1f2328",
    "caution": "fill:#fff8c5,stroke:#9a6700,color:#1f2328",
    "bad": "fill:#ffebe9,stroke:#cf222e,color:#1f2328",
    "aside": "fill:#ffffff,stroke:#8c959f,color:#57606a,stroke-dasharray:4",
}
PATH_STYLES = {pb.PATH_STATUS_VALIDATED: "good", pb.PATH_STATUS_CONDITIONAL: "caution"}
REPLY_STYLES = {pb.TURN_KIND_DEFENSE: "good", pb.TURN_KIND_PROPOSAL: "aside"}

# Even inside quotes, Mermaid acts on "direction TB", and its Markdown links "www.".
_ACTIVE = re.compile(r"[^\w ,.'’“”…·−+?/()-]|_|(?<=direction) |(?<=www)\.", re.IGNORECASE)


def escaped(line: str) -> str:
    """Write all but letters, digits and plain punctuation as Mermaid's character codes."""
    return _ACTIVE.sub(lambda found: f"#{ord(found[0])};", one_line(line))


class Flowchart:
    def __init__(self) -> None:
        self._nodes: list[str] = []
        self._edges: list[str] = []

    def node(self, heading: str, *lines: str, style: str = "plain") -> str:
        name = f"n{len(self._nodes) + 1}"
        body = (escaped(shortened(line, LINE_CHARACTERS)) for line in lines if line)
        label = "<br/>".join([f"<b>{escaped(heading)}</b>", *body])
        self._nodes.append(f'{name}["{label}"]:::{style}')
        return name

    def edge(self, start: str, end: str, label: str = "", *, dotted: bool = False) -> None:
        caption = f'|"{escaped(label)}"|' if label else ""
        self._edges.append(f"{start} {'-.->' if dotted else '-->'}{caption} {end}")

    def print(self) -> None:
        self.node("Notice", NOTICE, style="aside")
        styles = [f"classDef {name} {style}" for name, style in STYLES.items()]
        write("\n  ".join(["flowchart LR", *self._nodes, *self._edges, *styles]))


def exchanges(heard: Sequence[tuple[str, Outcome]]) -> None:
    chart = Flowchart()
    for question, outcome in heard:
        root = chart.node("Claim", question)
        for path in outcome.paths:
            chart.edge(root, _path(chart, path, outcome), dotted=path.empty)
        for reason in outcome.dropped:
            dropped = chart.node("Dropped", outcome.model, reason, style="aside")
            chart.edge(root, dropped, dotted=True)
    chart.print()


def _path(chart: Flowchart, path: pb.JudgedPath, outcome: Outcome) -> str:
    best = " (best)" if path.type == outcome.best_path else ""
    node = chart.node(
        f"{words(pb.PathType, path.type).capitalize()} path{best}",
        f"{words(pb.PathStatus, path.status)}, solidity {path.solidity_score:.2f}",
        path.argument,
        style="aside" if path.empty else PATH_STYLES.get(path.status, "bad"),
    )
    critiques: dict[str, str] = {}
    for turn in outcome.exchange:
        if turn.path != path.type or turn.kind in (pb.TURN_KIND_ARGUMENT, pb.TURN_KIND_RULING):
            continue
        heading = words(pb.TurnKind, turn.kind).capitalize()
        author = "" if turn.author in ("", "builtin") else f"by {turn.author}"
        if turn.kind == pb.TURN_KIND_CRITIQUE:
            remedy = turn.remedy and f"Remedy: {turn.remedy}"
            critiques[turn.critique_id] = chart.node(
                heading, author, turn.text, remedy, style="bad"
            )
            chart.edge(node, critiques[turn.critique_id], f"severity {turn.severity:.2f}")
            continue
        reply = chart.node(heading, author, turn.text, style=REPLY_STYLES.get(turn.kind, "plain"))
        answered = turn.HasField("standing_severity")
        stands = f"stands at {turn.standing_severity:.2f}" if answered else ""
        chart.edge(critiques.get(turn.critique_id, node), reply, stands, dotted=not answered)
    return node


def tree(verdict: AdjudicateResponse) -> None:
    """A fact is one node, however many hypotheses it bears on."""
    chart = Flowchart()
    root = chart.node(
        "Question", verdict.question, "" if verdict.root_cause else "No cause is named"
    )
    causes = {verdict.root_cause, *(part.cause for part in verdict.compound_cause.parts)}
    remarks = {fact.fact: "Fact that separates nothing" for fact in verdict.non_separating_facts}
    remarks |= {fact.fact: "Decisive fact" for fact in verdict.decisive_facts}
    facts: dict[str, str] = {}

    def fact_node(fact: RootFact) -> str:
        if fact.fact not in facts:
            heading = remarks.get(fact.fact, "Fact")
            style = "caution" if heading == "Decisive fact" else "aside"
            facts[fact.fact] = chart.node(
                heading, fact.finding, fact.source and f"({fact.source})", style=style
            )
        return facts[fact.fact]

    for hypothesis in verdict.hypotheses:
        is_cause = hypothesis.statement in causes
        node = chart.node(
            "Cause" if is_cause else "Hypothesis",
            hypothesis.statement,
            f"{rounded_down(hypothesis.confidence)} {standing(hypothesis)}",
            hypothesis.author and f"Drafted by the model {hypothesis.author}",
            style="good" if is_cause else "plain",
        )
        chart.edge(root, node)
        for supports, side in ((True, hypothesis.supporting), (False, hypothesis.disconfirming)):
            for fact in side:
                weight = f"{'for' if supports else 'against'} {fact.confidence:.2f}"
                told = f"told {fact.mentions} times" if fact.mentions > 1 else ""
                label = filter(None, [weight, how_found(fact.kind, supports=supports), told])
                chart.edge(node, fact_node(fact), ", ".join(label), dotted=not supports)
    chart.edge(root, chart.node("Next test", verdict.next_test, style="caution"), dotted=True)
    chart.print()
