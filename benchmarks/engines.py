"""The stateless engines, through the gateway."""

import random
from functools import partial

from benchmarks.bench import WARM_UP, median_time
from benchmarks.prose import Prose
from proofchart.v1.deliberation_pb2 import DeliberateRequest
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreItem
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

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


async def deliberating(bench):
    prose, deliberate = Prose(4), bench.lobby.client.deliberation.Deliberate

    def claim():
        request = DeliberateRequest(question=prose.sentence())
        for number in range(8):
            request.evidence.add(
                id=f"e{number}",
                source=f"{TYPES[number % 5]}_{number}.pdf",
                source_type=TYPES[number % 5],
                quote=request.question if number == 0 else prose.sentence(),
                stance=STANCE_SUPPORTS if number < 6 else STANCE_CONTRADICTS,
                verified=True,
                merit=prose.chance.uniform(0.5, 1),
            )
        return request

    requests = [claim() for _ in range(WARM_UP + 200)]
    seconds = await median_time(lambda: deliberate(requests.pop()), 200)
    await bench.report_cost("Deliberate a new claim with 8 quotes", seconds)
