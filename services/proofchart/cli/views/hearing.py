"""The moot court's exchange, printed turn by turn as it is heard."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Group
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import printable, shortened
from proofchart.cli.views.argument import STATUS_STYLES
from proofchart.cli.views.terminal import (
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    say,
    say_notice,
    section,
    table,
    text,
    write,
)
from proofchart.v1 import deliberation_pb2 as pb
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import Claim

Outcome = pb.DeliberateResponse | Claim
Command = Callable[..., str]

SPEAKERS = {
    pb.TURN_KIND_ARGUMENT: ("Advocate", "bold"),
    pb.TURN_KIND_CRITIQUE: ("Critic", "bold magenta"),
    pb.TURN_KIND_DEFENSE: ("Defender", f"bold {GOOD}"),
    pb.TURN_KIND_CONCESSION: ("Defender", f"bold {CAUTION}"),
    pb.TURN_KIND_PROPOSAL: ("Defender", "bold cyan"),
    pb.TURN_KIND_RULING: ("Court", "bold"),
}
REPEATED = (pb.TURN_KIND_CRITIQUE, pb.TURN_KIND_PROPOSAL)
SPEAKER_WIDTH = 8
REMINDER_CHARACTERS = 48


class Transcript:
    """`cite` writes the command that adds evidence to the claim, where the claim is stored."""

    def __init__(self, question: str, cite: Command | None = None) -> None:
        self._question = question
        self._cite = cite
        self._last: pb.Turn | None = None
        self._said: set[tuple[str, str, str]] = set()
        self._offered: set[str] = set()

    def hear(self, turn: pb.Turn) -> None:
        # The heading waits for a turn, so that a refused request prints nothing but its error.
        if self._last is None:
            say(text(self._question, "bold underline"))
        if self._last is None or turn.path != self._last.path:
            say("", section(f"{words(pb.PathType, turn.path).capitalize()} path"))
        speaker = text(*SPEAKERS.get(turn.kind, ("", "")))
        lines = [*self._speech(turn), text(" · ".join(self._particulars(turn)), QUIET)]
        if turn.kind == pb.TURN_KIND_CRITIQUE:
            lines.append(text(f"id {turn.critique_id}", QUIET))
        say(labelled([(speaker, Group(*filter(None, lines)))], width=SPEAKER_WIDTH))
        if turn.HasField("proposal") and self._cite:
            self._offer(turn.proposal, self._cite)
        self._last = turn

    def close(self, outcome: Outcome) -> None:
        rows = map(_terms, outcome.paths)
        headings = ["Path", "Base>", "Strengths>", "Critiques>", "Solidity>", "Status"]
        say("", section("Result"), table(headings, rows), "", labelled(_findings(outcome)), "")

    def _speech(self, turn: pb.Turn) -> Iterator[Text]:
        """Paths share their evidence, and so their critiques. Each is spelled out once."""
        speech = (turn.text, turn.evidence, turn.remedy)
        if turn.kind in REPEATED and speech in self._said:
            yield text(f"As above: {shortened(turn.text, REMINDER_CHARACTERS)}")
            return
        self._said.add(speech)
        yield text(turn.text)
        if turn.evidence:
            yield joined([text("Shown by:", QUIET), turn.evidence], " ")
        if turn.remedy:
            yield joined([text("Remedy:", CAUTION), turn.remedy], " ")

    def _particulars(self, turn: pb.Turn) -> Iterator[str]:
        if turn.author not in ("", "builtin"):
            yield f"by {turn.author}"
        if turn.HasField("severity"):
            yield f"severity {turn.severity:.2f}"
        if turn.HasField("strength"):
            yield f"strength {turn.strength:.2f}"
        if turn.HasField("standing_severity"):
            yield f"the critique stands at {turn.standing_severity:.2f}"
        if turn.item_ids:
            yield f"cites {', '.join(turn.item_ids)}"
        if turn.HasField("proposal"):
            yield f"proposes span {_span(turn.proposal)}, which counts only once it is cited"
        follows = self._last and self._last.critique_id == turn.critique_id
        if turn.critique_id and turn.kind != pb.TURN_KIND_CRITIQUE and not follows:
            yield f"on {turn.critique_id}"

    def _offer(self, proposal: pb.Proposal, cite: Command) -> None:
        version = ("--source-version", str(proposal.source_version))
        command = cite("--source", proposal.source, "--span", _span(proposal), *version)
        if command not in self._offered:
            self._offered.add(command)
            write(f"{'':{SPEAKER_WIDTH + 2}}{printable(command)}")


def adjourn(chart: Chart, claims: Sequence[Claim], command: Command) -> None:
    if not claims:
        say(f"{chart.id} has no claims yet.", "")
    elif len(claims) > 1:
        rows = [(claim.id, claim.text, _best(claim)) for claim in claims]
        say(section("All claims"), table(["Id", "Claim", "Best path"], rows), "")
    conceded = (
        (claim.id, turn.critique_id)
        for claim in claims
        for turn in claim.exchange
        if turn.kind == pb.TURN_KIND_CONCESSION and turn.critique_id.startswith("builtin:")
    )
    if first := next(conceded, None):
        answer = command("defense", "add", chart.id, *first, "YOUR ANSWER", "--evidence", "ID")
        say("A critique stands until evidence answers it. Answer one by its id:")
        write(f"  {printable(answer)}\n")
    say_notice()


def _span(proposal: pb.Proposal) -> str:
    return f"{proposal.start}-{proposal.end}"


def _terms(path: pb.JudgedPath) -> list[str | Text]:
    name = words(pb.PathType, path.type)
    if path.empty:
        return [name, "", "", "", "", text("rejected: empty", QUIET)]
    return [
        name,
        f"{path.base_score:.2f}",
        f"+{path.strengths_bonus:.2f}",
        f"−{path.critiques_penalty:.2f}",
        f"{path.solidity_score:.2f}",
        _status(path),
    ]


def _status(path: pb.JudgedPath) -> Text:
    return text(words(pb.PathStatus, path.status), STATUS_STYLES.get(path.status, ""))


def _best(outcome: Outcome) -> Text:
    for path in outcome.paths:
        if path.type == outcome.best_path:
            name = words(pb.PathType, path.type)
            return joined([name, _status(path), f"solidity {path.solidity_score:.2f}"])
    return text("none: every path is rejected", "red")


def _findings(outcome: Outcome) -> Iterator[Row]:
    yield "Best path", _best(outcome)
    for path in outcome.paths:
        if path.type == outcome.best_path:
            yield from (("Needs", condition) for condition in path.conditions)
    yield "Model", outcome.model
    yield from ((text("Dropped", CAUTION), reason) for reason in outcome.dropped)
