"""Runs a deliberation in which a model argues, and gives each turn as soon as it is settled."""

from asyncio import to_thread
from collections.abc import AsyncIterator
from typing import Protocol, TypeVar

from msgspec import Struct

from proofchart.deliberation.counsel import forms
from proofchart.deliberation.counsel.clerk import Clerk
from proofchart.deliberation.court import Sitting, argument_turn, best_path
from proofchart.deliberation.hearing import critique_turn
from proofchart.deliberation.paths import Path
from proofchart.deliberation.wording import PATH_NAMES
from proofchart.v1.deliberation_pb2 import Critique, DeliberateResponse, Turn

Form = TypeVar("Form", bound=Struct)


class Conversation(Protocol):
    tokens_used: int

    async def ask(self, instructions: str, material: object, reply_type: type[Form]) -> Form: ...


class OralArgument:
    """`response` is complete once `turns` has run out. A failure of the model is raised there."""

    def __init__(self, sitting: Sitting, conversation: Conversation, model: str) -> None:
        self.response = DeliberateResponse()
        self._sitting = sitting
        self._conversation = conversation
        self._model = model
        self._clerk = Clerk(sitting, model)

    async def turns(self) -> AsyncIterator[Turn]:
        for stage in (self._arguments, self._critiques, self._answers_and_rulings):
            for turn in await stage():
                self.response.exchange.append(turn)
                yield turn
        self.response.best_path = best_path(self.response.paths)
        self.response.dropped.extend(self._clerk.dropped)
        self.response.tokens_used = self._conversation.tokens_used

    async def _arguments(self) -> list[Turn]:
        if self._sitting.request.paths or not self._argued():
            return [argument_turn(path) for path in self._sitting.paths]
        paths = [
            {"path": PATH_NAMES[path.type], "may_quote": self._clerk.bundle.ids_of(path.rests_on)}
            for path in self._argued()
        ]
        reply = await self._ask(forms.ARGUE, forms.Arguments, paths=paths)
        return await to_thread(self._clerk.admit_arguments, reply.arguments)

    async def _critiques(self) -> list[Turn]:
        if argued := self._argued():
            reply = await self._ask(
                forms.CRITICIZE,
                forms.Critiques,
                uncited=self._clerk.bundle.uncited(),
                paths=[{"path": PATH_NAMES[one.type], "argument": one.argument} for one in argued],
                already_raised=list(dict.fromkeys(each.content for each in self._raised())),
            )
            await to_thread(self._clerk.admit_critiques, reply.critiques)
        return [critique_turn(critique) for critique in self._raised()]

    async def _answers_and_rulings(self) -> list[Turn]:
        if asked := await to_thread(self._standing):
            reply = await self._ask(
                forms.DEFEND,
                forms.Defenses,
                uncited=self._clerk.bundle.uncited(),
                critiques=[
                    {"id": short_id, "path": PATH_NAMES[each.target], "weakness": each.content}
                    for short_id, each in asked.items()
                ],
            )
            await to_thread(self._clerk.admit_defenses, reply.defenses, asked)
        return await to_thread(self._decide)

    def _decide(self) -> list[Turn]:
        sitting, clerk = self._sitting, self._clerk
        answers, rulings = list[Turn](), list[Turn]()
        for path in sitting.paths:
            hearings = [
                sitting.hear(critique, path, clerk.answers[critique.id])
                for critique in sitting.against(path)
            ]
            for hearing in hearings:
                answers += [*hearing.answers, *sitting.proposals(hearing)]
                answers += clerk.proposals[hearing.critique.id]
            answers += sitting.first_evidence(path)
            judged, ruling = sitting.rule(path, hearings)
            self.response.paths.append(judged)
            rulings.append(ruling)
        return [*answers, *rulings]

    def _argued(self) -> list[Path]:
        return [path for path in self._sitting.paths if not path.is_empty]

    def _raised(self) -> list[Critique]:
        return [each for path in self._sitting.paths for each in self._sitting.against(path)]

    def _standing(self) -> dict[str, Critique]:
        """Return the critiques that nobody has answered yet, under short ids."""
        unanswered = (
            critique
            for path in self._sitting.paths
            for critique in self._sitting.against(path)
            if self._sitting.hear(critique, path).standing == critique.severity
        )
        return {f"C{at}": critique for at, critique in enumerate(unanswered, 1)}

    async def _ask(self, instructions: str, form: type[Form], **material: object) -> Form:
        bundle = self._clerk.bundle
        self.response.model = self._model
        material = {"claim": bundle.claim, "record": bundle.record(), **material}
        return await self._conversation.ask(instructions, material, form)
