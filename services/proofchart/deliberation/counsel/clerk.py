"""Decides which of the model's drafts are heard, and what they weigh.

Whatever the model writes, or a document tells it to write, no path ends more solid than the
built-in court alone would leave it.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from proofchart.deliberation.counsel.bundle import Bundle, Citation, DroppedError, checked_prose
from proofchart.deliberation.counsel.forms import (
    MOST_CRITIQUES,
    DraftArgument,
    DraftCritique,
    DraftDefense,
)
from proofchart.deliberation.court import Sitting, argument_turn
from proofchart.deliberation.critic.objection import MATERIAL, SERIOUS
from proofchart.deliberation.hearing import Answer, strength_of
from proofchart.deliberation.paths import Path, path_for
from proofchart.deliberation.wording import PATH_NAMES
from proofchart.v1.deliberation_pb2 import ArguedPath, Critique, Defense, Turn

# None is above the default threshold: no path is rejected on a model's word alone.
SEVERITIES = {"minor": 0.2, "material": MATERIAL, "serious": SERIOUS}


class Clerk:
    def __init__(self, sitting: Sitting, model: str) -> None:
        self.bundle = Bundle(sitting.record, sitting.request.leads)
        self.dropped: list[str] = []
        self.answers: defaultdict[str, list[Answer]] = defaultdict(list)
        self.proposals: defaultdict[str, list[Turn]] = defaultdict(list)
        self._sitting = sitting
        self._model = model
        self._critiques: dict[str, Citation] = {}

    def admit_arguments(self, drafts: Iterable[DraftArgument]) -> list[Turn]:
        """Put the model's words to the paths, which still rest on every quote that suits them.

        A model that chose the quotes could leave out the flawed ones, and the critic with them.
        """
        paths = {path.type: path for path in self._sitting.paths}
        turns = {path.type: argument_turn(path) for path in paths.values()}
        for draft in drafts:
            with self._dropping(f"argument for the {draft.path} path"):
                path = self._path(draft.path)
                if turns[path.type].author:
                    raise DroppedError("the model has argued that path already")
                citation = self.bundle.cite(draft.source_id, draft.quote)
                if citation.exhibit not in path.rests_on:
                    raise DroppedError(f"the path cannot rest on {citation.place}")
                given = ArguedPath(
                    type=path.type, argument=checked_prose(draft.argument, citation.text)
                )
                paths[path.type] = path_for(given, self._sitting.record)
                turn = turns[path.type] = argument_turn(paths[path.type])
                turn.author, turn.evidence = self._model, str(citation)
        self._sitting.put(list(paths.values()))
        return list(turns.values())

    def admit_critiques(self, drafts: Iterable[DraftCritique]) -> None:
        for draft in drafts:
            with self._dropping(f"critique of the {draft.path} path"):
                if len(self._critiques) == MOST_CRITIQUES:
                    raise DroppedError(f"only {MOST_CRITIQUES} are heard")
                citation = self.bundle.cite(draft.source_id, draft.quote)
                critique = self._critique(draft, citation)
                self._critiques[critique.id] = citation
                self._sitting.critiques.append(critique)

    def admit_defenses(self, drafts: Iterable[DraftDefense], asked: Mapping[str, Critique]) -> None:
        for draft in drafts:
            critique = asked.get(draft.critique_id.strip())
            where = f" of the {PATH_NAMES[critique.target]} path" if critique else ""
            with self._dropping(f"defense{where}"):
                if critique is None:
                    raise DroppedError("it answers no critique that stands")
                if self.answers[critique.id] or self.proposals[critique.id]:
                    raise DroppedError("the model has answered that critique already")
                self._admit_defense(draft, critique)

    def _critique(self, draft: DraftCritique, citation: Citation) -> Critique:
        path = self._path(draft.path)
        content = checked_prose(draft.weakness, citation.text, self.bundle.claim)
        digest = hashlib.sha256(f"{citation} {content}".encode()).hexdigest()[:12]
        critique_id = f"model:{draft.path}:{digest}"
        is_known_trouble = self._is_trouble(citation)
        for other in self._sitting.critiques:
            is_on_the_same_quote = other.target == path.type and other.item_ids == citation.item_ids
            if other.id == critique_id or (is_known_trouble and is_on_the_same_quote):
                raise DroppedError("that point has been raised already")
        return Critique(
            id=critique_id,
            target=path.type,
            severity=SEVERITIES[draft.severity],
            content=content,
            evidence=str(citation),
            remedy=checked_prose(draft.remedy, citation.text, self.bundle.claim),
            item_ids=citation.item_ids,
            author=self._model,
        )

    def _admit_defense(self, draft: DraftDefense, critique: Critique) -> None:
        record = self._sitting.record
        citation = self.bundle.cite(draft.source_id, draft.quote)
        attacked = (record.by_id[item_id].text for item_id in critique.item_ids)
        answer = checked_prose(draft.answer, citation.text, *attacked)
        cited = citation.exhibit or citation.find
        if cited is None or cited.flaw is not None or cited in record.contrary:
            raise DroppedError(f"the words from {citation.place} are no proof of the claim")
        if find := citation.find:
            text = f"Not yet cited: {find.cited()}. {answer}"
            turn = find.proposed(text, critique.target, critique.id, self._model)
            self.proposals[critique.id].append(turn)
            return
        defense = Defense(
            response_to=critique.id,
            defense=answer,
            evidence=str(citation),
            item_ids=citation.item_ids,
            author=self._model,
        )
        strength = strength_of(defense, critique, record) if self._may_settle(critique) else 0.0
        self.answers[critique.id].append((strength, defense))

    def _may_settle(self, critique: Critique) -> bool:
        """Say whether the model's answer to a critique carries weight.

        A verified quote shows that words exist, not that they meet the point. So the model may
        settle only a doubt of its own about the claim or its sound proof. Any other answer is
        heard, and weighs nothing until a person files it.
        """
        own = self._critiques.get(critique.id)
        return own is not None and own.find is None and not self._is_trouble(own)

    def _is_trouble(self, citation: Citation) -> bool:
        exhibit = citation.exhibit
        return bool(exhibit and (exhibit.flaw or exhibit in self._sitting.record.contrary))

    def _path(self, name: str) -> Path:
        for path in self._sitting.paths:
            if PATH_NAMES[path.type] == name and not path.is_empty:
                return path
        raise DroppedError("nothing is behind that path")

    @contextmanager
    def _dropping(self, what: str) -> Iterator[None]:
        try:
            yield
        except DroppedError as why:
            self.dropped.append(f"The model's {what} was dropped: {why}.")
