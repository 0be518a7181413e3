"""Runs a deliberation: the paths are put, criticized, defended and ruled on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields

from proofchart.deliberation.critic import criticize
from proofchart.deliberation.hearing import Answer, Hearing, critique_turn, hear
from proofchart.deliberation.leads.proposals import Proposer
from proofchart.deliberation.paths import Path, paths_for
from proofchart.deliberation.record import Record
from proofchart.deliberation.solidity import CONDITION_SEVERITY, Thresholds, solidity, status
from proofchart.deliberation.validation import check_answered, check_request
from proofchart.deliberation.wording import distinct
from proofchart.settings.limits import Limits
from proofchart.v1.deliberation_pb2 import (
    AGENTS_NONE,
    PATH_STATUS_REJECTED,
    PATH_TYPE_UNSPECIFIED,
    TURN_KIND_ARGUMENT,
    TURN_KIND_RULING,
    Critique,
    Defense,
    DeliberateRequest,
    DeliberateResponse,
    DeliberationConfig,
    JudgedPath,
    PathType,
    Turn,
)


class Sitting:
    """One question before the court. Raises ProofchartError, by field, for a bad request."""

    def __init__(self, request: DeliberateRequest, limits: Limits) -> None:
        check_request(request, limits)
        self.request = request
        self.record = Record(request.question, request.evidence)
        self._thresholds = _thresholds(request.config)
        self._builtin = request.config.agents != AGENTS_NONE
        self._proposer = Proposer(request.leads if self._builtin else (), self.record)
        self.put(paths_for(request.paths, self.record))
        if not request.skip_unmatched_defenses:
            check_answered(request.defenses, {critique.id for critique in self.critiques})
        self._filed: defaultdict[str, list[Defense]] = defaultdict(list)
        for defense in request.defenses:
            self._filed[defense.response_to].append(defense)

    def put(self, paths: list[Path]) -> None:
        """Take these as the paths being argued, and let the built-in critic at them."""
        self.paths = paths
        self._raised = criticize(paths, self.record, self.request.gaps) if self._builtin else {}
        self.critiques = [*self.request.critiques, *(each for each, _ in self._raised.values())]

    def against(self, path: Path) -> list[Critique]:
        aimed = (critique for critique in self.critiques if critique.target == path.type)
        return sorted(aimed, key=lambda critique: (-critique.severity, critique.id))

    def hear(self, critique: Critique, path: Path, weighed: Iterable[Answer] = ()) -> Hearing:
        filed = self._filed[critique.id]
        return hear(critique, filed, path, self.record, builtin=self._builtin, weighed=weighed)

    def proposals(self, hearing: Hearing) -> list[Turn]:
        raised = self._raised.get(hearing.critique.id)
        if raised is None or hearing.standing < CONDITION_SEVERITY:
            return []
        return self._proposer.answering(*raised)

    def first_evidence(self, path: Path) -> list[Turn]:
        """Propose where to start, once, for a claim that has no supporting quote."""
        if self.record.supporting or path is not self.paths[0]:
            return []
        return self._proposer.starting(path.type)

    def rule(self, path: Path, hearings: list[Hearing]) -> tuple[JudgedPath, Turn]:
        judged = _judge(path, hearings, self._thresholds)
        return judged, _ruling(judged, hearings, self._thresholds)


def deliberate(request: DeliberateRequest, limits: Limits) -> DeliberateResponse:
    """Judge the request's question by rule. Raises ProofchartError for a bad request."""
    sitting = Sitting(request, limits)
    response = DeliberateResponse()
    for path in sitting.paths:
        response.exchange.append(argument_turn(path))
        hearings = [sitting.hear(critique, path) for critique in sitting.against(path)]
        for hearing in hearings:
            turns = critique_turn(hearing.critique), *hearing.answers, *sitting.proposals(hearing)
            response.exchange.extend(turns)
        judged, ruling = sitting.rule(path, hearings)
        response.exchange.extend([*sitting.first_evidence(path), ruling])
        response.paths.append(judged)
    response.best_path = best_path(response.paths)
    return response


def argument_turn(path: Path) -> Turn:
    item_ids = [exhibit.id for exhibit in path.rests_on]
    return Turn(kind=TURN_KIND_ARGUMENT, path=path.type, text=path.argument, item_ids=item_ids)


def _thresholds(config: DeliberationConfig) -> Thresholds:
    given = {field.name: value for field, value in config.ListFields()}
    names = given.keys() & {field.name for field in fields(Thresholds)}
    return Thresholds(**{name: given[name] for name in names})


def _judge(path: Path, hearings: list[Hearing], thresholds: Thresholds) -> JudgedPath:
    open_points = sorted((each for each in hearings if each.standing), key=lambda h: -h.standing)
    standing = [hearing.standing for hearing in open_points]
    terms = solidity(path.base, len(path.strengths), standing, thresholds)
    own_conditions = distinct(path.given.conditions)
    remedies = [
        each.critique.remedy.strip() or f"Answer this critique: {each.critique.content}"
        for each in open_points
        if each.standing >= CONDITION_SEVERITY
    ]
    earned = status(terms.score, standing, thresholds, has_own_conditions=bool(own_conditions))
    return JudgedPath(
        type=path.type,
        argument=path.argument,
        status=PATH_STATUS_REJECTED if path.is_empty else earned,
        solidity_score=terms.score,
        base_score=terms.base,
        strengths_bonus=terms.bonus,
        critiques_penalty=terms.penalty,
        strengths=path.strengths,
        weaknesses=[hearing.critique.content for hearing in open_points],
        conditions=distinct([*own_conditions, *remedies]),
        item_ids=[exhibit.id for exhibit in path.rests_on],
        empty=path.is_empty,
    )


def _ruling(path: JudgedPath, hearings: list[Hearing], thresholds: Thresholds) -> Turn:
    score = f"solidity {path.solidity_score:.2g}"
    worst = max((hearing.standing for hearing in hearings), default=0.0)
    if path.empty:
        text = "Rejected: nothing is behind this path."
    elif worst > thresholds.severity_threshold:
        limit = thresholds.severity_threshold
        text = f"Rejected: a critique stands at {worst:g}, above the threshold of {limit:g}."
    elif path.status == PATH_STATUS_REJECTED:
        minimum = thresholds.min_solidity
        text = f"Rejected: solidity {path.solidity_score:g} is under the minimum of {minimum:g}."
    elif count := len(path.conditions):
        text = f"Conditional, at {score}, with {count} condition{'s' * (count > 1)} to meet."
    else:
        text = f"Validated, at {score}."
    return Turn(kind=TURN_KIND_RULING, path=path.type, text=text)


def best_path(paths: Iterable[JudgedPath]) -> PathType.ValueType:
    surviving = [path for path in paths if path.status != PATH_STATUS_REJECTED]
    surviving.sort(key=lambda path: (-path.solidity_score, path.status, path.type))
    return surviving[0].type if surviving else PATH_TYPE_UNSPECIFIED
