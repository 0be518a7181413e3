"""Runs a deliberation: the paths are put, criticized, defended and ruled on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields

from proofchart.deliberation.critic import criticize
from proofchart.deliberation.hearing import Hearing, hear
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
    Defense,
    DeliberateRequest,
    DeliberateResponse,
    DeliberationConfig,
    JudgedPath,
    PathType,
    Turn,
)


def deliberate(request: DeliberateRequest, limits: Limits) -> DeliberateResponse:
    """Judge the request's question. Raises ProofchartError, by field, for a bad request."""
    check_request(request, limits)
    thresholds = _thresholds(request.config)
    builtin = request.config.agents != AGENTS_NONE
    record = Record(request.question, request.evidence)
    paths = paths_for(request.paths, record)

    critiques = [*request.critiques, *(criticize(paths, record, request.gaps) if builtin else ())]
    critiques.sort(key=lambda critique: (-critique.severity, critique.id))
    check_answered(request.defenses, {critique.id for critique in critiques})
    filed: defaultdict[str, list[Defense]] = defaultdict(list)
    for defense in request.defenses:
        filed[defense.response_to].append(defense)

    response = DeliberateResponse()
    for path in paths:
        hearings = [
            hear(critique, filed[critique.id], path, record, builtin=builtin)
            for critique in critiques
            if critique.target == path.type
        ]
        judged = _judge(path, hearings, thresholds)
        response.paths.append(judged)
        response.exchange.add(
            kind=TURN_KIND_ARGUMENT,
            path=path.type,
            text=path.argument,
            item_ids=judged.item_ids,
        )
        response.exchange.extend(turn for hearing in hearings for turn in hearing.turns)
        response.exchange.append(_ruling(judged, hearings, thresholds))
    response.best_path = _best(response.paths)
    return response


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
    score = f"solidity {path.solidity_score:.4g}"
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


def _best(paths: Iterable[JudgedPath]) -> PathType.ValueType:
    surviving = [path for path in paths if path.status != PATH_STATUS_REJECTED]
    surviving.sort(key=lambda path: (-path.solidity_score, path.status, path.type))
    return surviving[0].type if surviving else PATH_TYPE_UNSPECIFIED
