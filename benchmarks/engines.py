"""The stateless engines, through the gateway."""

import random
from functools import partial

from benchmarks.bench import median_time
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreItem

TYPES = ("contract", "deposition", "report", "letter", "email")


async def scoring(bench):
    chance = random.Random(1)
    for size, target in ((1_000, 75), (10_000, 75)):
        items = [
            ScoreItem(
                id=f"e{number}",
                claim=f"claim {number // 10}",
                source_doc=f"{chance.choice(TYPES)}_{chance.randrange(40)}.pdf",
                verified=chance.random() < 0.8,
                corroboration_count=chance.randrange(5),
                contradiction_count=chance.randrange(3),
                specificity=chance.random(),
            )
            for number in range(size)
        ]
        call = partial(bench.lobby.client.scoring.ScoreEvidence, ScoreEvidenceRequest(items=items))
        rate = size / await median_time(call, 15)
        bench.report(
            f"Score a batch of {size:,}",
            rate * await bench.floor(),
            "items per E",
            at_least=target,
            detail=f"{rate:,.0f} items/s",
        )
