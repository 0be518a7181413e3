"""A case's policy at the command line."""

import click

from proofchart.cli.options import POSITIVE, together
from proofchart.v1.case_pb2 import Policy

policy_options = together(
    click.option("--minimum-score", type=float, help="The least score of acceptable evidence."),
    click.option(
        "--weight",
        "weights",
        metavar="TYPE=WEIGHT",
        multiple=True,
        help="A source type's weight, such as email=0.6. Can be repeated.",
    ),
    click.option(
        "--evidence-per-section",
        type=POSITIVE,
        help="How many acceptable items each section of an article's plan needs.",
    ),
)


def amended(
    policy: Policy,
    minimum_score: float | None,
    weights: tuple[str, ...],
    evidence_per_section: int | None,
) -> Policy:
    result = Policy()
    result.CopyFrom(policy)
    if minimum_score is not None:
        result.minimum_score = minimum_score
    if evidence_per_section is not None:
        result.evidence_per_section = evidence_per_section
    for pair in weights:
        kind, _, weight = pair.partition("=")
        try:
            result.scoring.weights[kind.strip().lower()] = float(weight)
        except ValueError:
            raise click.UsageError(f"write --weight like email=0.6, not {pair!r}") from None
    return result


def policy_in_words(policy: Policy) -> str:
    parts = [f"minimum score {policy.minimum_score:g}"] if policy.HasField("minimum_score") else []
    if policy.evidence_per_section:
        parts.append(f"evidence per section {policy.evidence_per_section}")
    weights = sorted(policy.scoring.weights.items())
    return ", ".join(parts + [f"{kind} weighs {weight:g}" for kind, weight in weights]) or "default"
