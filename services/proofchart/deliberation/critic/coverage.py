"""Objections to an amount, date, time or name in the claim that no quote covers."""

import re
from collections.abc import Iterator

from proofchart.deliberation.critic.objection import MATERIAL, NOTABLE, SERIOUS, Need, Objection
from proofchart.deliberation.language import ABOUT_A_DUTY, WORD, cue, stem, stems, word_set
from proofchart.deliberation.record import Exhibit, Record, Statement
from proofchart.deliberation.wording import excerpt, listing, quoted
from proofchart.text.particulars import Kind, Particular, covers
from proofchart.v1.deliberation_pb2 import FLAW_UNCOVERED_PARTICULAR

# Each is compared with the whole record, so any beyond this many are objected to together.
MOST_LOOKED_UP = 25

# A capitalized phrase that ends in one of these is a role, a defined term or a law, not a name.
_ROLES_AND_TERMS = frozenset(
    stem(word)
    for word in word_set(
        """plaintiff defendant claimant respondent petitioner appellant appellee applicant movant
        party person accused victim witness decedent buyer seller purchaser supplier vendor customer
        client company contractor subcontractor consultant provider manufacturer distributor carrier
        owner landlord tenant lessor lessee licensor licensee employer employee lender borrower
        creditor debtor guarantor insurer insured trustee beneficiary agent principal recipient
        discloser disclosee representative affiliate director officer shareholder member partner
        executive government state court agreement contract lease policy note order amendment nda
        information material secret property goods product service work deliverable premises price
        fee purpose term date period notice breach default damages loss cause duty care negligence
        effect event majeure act code rule statute law regulation restatement constitution title
        section article clause paragraph exhibit schedule count element instruction"""
    )
)
_BEFORE_A_REFERENCE = re.compile(
    r"""(?:[§¶]|\bU\.?S\.?C\.?|\b(?:section|article|clause|paragraph|exhibit|schedule|rule|count
    |element|title|instruction)s?)\s*\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_MARK = re.compile(r"\(\d\d?\)|\A\s*\d\d?[.)]\s")
_ACTS = re.compile(r"\s+(?:(?:shall|will|must|has|had|did|not|\w+ed\s+to)\s+)*(?P<verb>\w+)")
_COPULA = cue("is|are|was|were|be|been")

_BOUND = re.compile(
    r"""\b(?:(?P<least>more\sthan|at\sleast|over|in\sexcess\sof|exceeded)
    |less\sthan|fewer\sthan|at\smost|within|under)\s+\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_TURNS_A_BOUND = cue(r"no|not|never")

_KIND_NAMES = {Kind.AMOUNT: "amount", Kind.DATE: "date", Kind.TIME: "time", Kind.NAME: "name"}

Mention = tuple[Particular, Exhibit]


def uncovered_particulars(record: Record) -> Iterator[Objection]:
    wanted = {(each.kind, each.value): each for each in checkable(record.claim)}
    if not wanted:
        return
    mentions: dict[tuple[Kind, str], Mention] = {}
    for exhibit in record.relied_on:
        for each in exhibit.particulars:
            mentions.setdefault((each.kind, each.value), (each, exhibit))
    stated = list(mentions.values())
    in_doubt = [each for key, each in wanted.items() if key not in mentions]
    for each in in_doubt[:MOST_LOOKED_UP]:
        if any(covers(found, each) for found, _ in stated):
            continue
        if each.kind == Kind.AMOUNT and _is_a_bound_that_is_met(each, stated, record.claim):
            continue
        if each.kind != Kind.NAME:
            yield _figure_objection(each, stated, record)
        elif objection := _name_objection(each, stated, record):
            yield objection
    if rest := in_doubt[MOST_LOOKED_UP:]:
        yield Objection(
            flaw=FLAW_UNCOVERED_PARTICULAR,
            subject="the rest",
            severity=MATERIAL,
            content=f"No quote repeats {listing(excerpt(each.text) for each in rest)}.",
            remedy="Split the claim, which has too many details to check as one.",
        )


def checkable(claim: Statement) -> Iterator[Particular]:
    """Yield the particulars that are facts, as list marks, citations and roles are not."""
    text = claim.text
    list_marks = {at for mark in _LIST_MARK.finditer(text) for at in range(*mark.span())}
    is_a_heading = not stems(" ".join(word for word in text.split() if word.islower()))
    for each in claim.particulars:
        if each.start in list_marks or _BEFORE_A_REFERENCE.search(
            text, max(0, each.start - 16), each.start
        ):
            continue
        if each.kind != Kind.NAME or not (is_a_heading or _is_role_or_term(each)):
            yield each


def _is_role_or_term(name: Particular) -> bool:
    words = [word for word in WORD.findall(name.value) if len(word) > 1 and word.strip("ivx")]
    if not words or stem(words[-1]) not in _ROLES_AND_TERMS:
        return not words
    # "Receiving Party" is a role, but "Acme Company" and "Acme Products" are names.
    return len(words) == 1 or stem(words[-1]) not in stems("company products services partners")


def _is_a_bound_that_is_met(amount: Particular, stated: list[Mention], claim: Statement) -> bool:
    """Say whether the claim has "more than $10,000", and every such sum in the record is more."""
    bound = _bound_on(amount, claim)
    if not bound or _TURNS_A_BOUND.search(claim.text) or claim.negations:
        return False
    rivals = [(found, exhibit) for found, exhibit in stated if comparable(found, amount)]
    if not rivals or ABOUT_A_DUTY.search(claim.text) or any(_bound_on(*each) for each in rivals):
        return False
    limit, *sizes = (float(each.value.split()[0]) for each in (amount, *dict(rivals)))
    return min(sizes) > limit if bound["least"] else max(sizes) < limit


def _bound_on(amount: Particular, statement: Statement) -> re.Match[str] | None:
    return _BOUND.search(statement.text, max(0, amount.start - 20), amount.start)


def _figure_objection(figure: Particular, stated: list[Mention], record: Record) -> Objection:
    kind, text = _KIND_NAMES[figure.kind], excerpt(figure.text)
    rivals = [(found, exhibit) for found, exhibit in stated if comparable(found, figure)]
    content = f"No quote gives the {kind} {text}{_only_in_flawed(figure, record)}"
    remedy = f"Quote a source for {text}, or take it out of the claim."
    if rivals:
        others = listing(f"{excerpt(found.text)} ({exhibit.place})" for found, exhibit in rivals)
        content += f"; the record has {others}"
        remedy = f"Quote a source for {text}, show how it is derived, or correct the claim."
    return Objection(
        flaw=FLAW_UNCOVERED_PARTICULAR,
        subject=f"{kind} {figure.value}",
        severity=SERIOUS if rivals else MATERIAL,
        content=f"{content}.",
        remedy=remedy,
        about=list(dict.fromkeys(exhibit for _, exhibit in rivals)),
        need=Need.A_PARTICULAR,
        missing=figure,
    )


def comparable(one: Particular, other: Particular) -> bool:
    same_unit = one.value.partition(" ")[2] == other.value.partition(" ")[2]
    return one.kind == other.kind and (one.kind != Kind.AMOUNT or same_unit)


def _name_objection(name: Particular, stated: list[Mention], record: Record) -> Objection | None:
    rival = next((each for each in stated if acts_instead(*each, name, record.claim)), None)
    # A capital that opens the claim may be no name, and an excerpt often omits its subject.
    if name.doubtful and not rival:
        return None
    if any(is_named_by(exhibit, name) for exhibit in record.relied_on):
        return None
    if any(not found.doubtful and covers(name, found) for found, _ in stated):
        return None
    text = excerpt(name.text)
    content = f"No quote names {text}{_only_in_flawed(name, record)}"
    remedy = f"Cite a passage that ties {text} to {quoted(record.relied_on[0].text)}."
    if rival:
        found, exhibit = rival
        remedy = f"Show that it was {text} and not {excerpt(found.text)}, or correct the name."
        content += f"; {exhibit.cited(found.start)} is about {excerpt(found.text)}"
    return Objection(
        flaw=FLAW_UNCOVERED_PARTICULAR,
        subject=f"name {name.value}",
        severity=SERIOUS if rival else NOTABLE,
        content=f"{content}.",
        remedy=remedy,
        about=[rival[1]] if rival else [],
        need=Need.A_PARTICULAR,
        missing=name,
    )


def is_named_by(exhibit: Exhibit, name: Particular) -> bool:
    """A speaker, or a document's own name, names someone as well as the quote's words do."""
    item = exhibit.item
    return stems(name.value) <= exhibit.stems | stems(f"{item.speaker} {item.source}")


def acts_instead(found: Particular, exhibit: Exhibit, name: Particular, claim: Statement) -> bool:
    """Say whether the quote has someone else do what the claim says that `name` does."""
    if found.kind != Kind.NAME or _is_role_or_term(found):
        return False
    claimed, quoted_act = _ACTS.match(claim.text, name.end), _ACTS.match(exhibit.text, found.end)
    if not claimed or not quoted_act or _COPULA.match(claimed["verb"]):
        return False
    same_act = stems(claimed["verb"]) & stems(quoted_act["verb"])
    return bool(same_act) and not stems(found.value) <= stems(claim.text[: name.end])


def _only_in_flawed(wanted: Particular, record: Record) -> str:
    for exhibit in record.supporting:
        if exhibit.flaw and any(covers(found, wanted) for found in exhibit.particulars):
            return f", except one from {exhibit.place} that is not proof"
    return ""
