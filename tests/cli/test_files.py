import json
from contextlib import suppress
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToJson
from hypothesis import example, given
from hypothesis import strategies as st

from proofchart.cli.files.case_file import read_case_file
from proofchart.cli.files.messages import message_of
from proofchart.cli.files.syntax import parse
from proofchart.errors import ProofchartError
from proofchart.v1.deliberation_pb2 import DeliberateRequest
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreItem

read = message_of(ScoreEvidenceRequest)
REQUEST = Path(__file__).parents[2] / "examples/requests/deliberate.yaml"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved_or_typed(encoding):
    typed = "Items:\r\n  ID: 1.10\r\n  Source Doc: “é”\r\n  quote: No\r\n  STANCE: Supports\r\n"
    item = ScoreItem(id="1.10", source_doc="“é”", quote="No", stance="STANCE_SUPPORTS")
    assert list(read(parse(typed.encode(encoding))).items) == [item]


@given(st.text(st.characters(categories=["L", "S"])))
@example("雕婚歹璃")
def test_valid_utf_8_is_never_read_as_another_encoding(word):
    saved = REQUEST.read_text().replace("opposing counsel", json.dumps(word, ensure_ascii=False))
    assert message_of(DeliberateRequest)(parse(saved.encode())).critiques[0].author == word


@given(st.text(), st.floats(0, 1), st.booleans())
def test_protobuf_json_reads_back_unchanged(quote, specificity, verified):
    item = ScoreItem(quote=quote, specificity=specificity, verified=verified)
    request = ScoreEvidenceRequest(items=[item])
    assert read(parse(MessageToJson(request).encode())) == request


@given(
    st.lists(st.sampled_from(["items", "id", ": ", "- ", "\n", " ", "<<", "&a ", "*a", *"[]{},"]))
)
def test_any_text_is_read_or_refused_cleanly(pieces):
    with suppress(ProofchartError):
        assert isinstance(read(parse("".join(pieces).encode())), ScoreEvidenceRequest)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (
            "items:\n- id: a\n- qoute: b",
            'item 2, qoute (line 3): is not a known key; did you mean "q',
        ),
        ("items: {sourceDoc: a, source_doc: b}", "is given twice"),
        ('{"items": [{"specificity": NaN}]}', "item 1, specificity: must be a number"),
        ("items:\n  quote: Invoice #42 was paid", "starts a comment"),
        ("items: []\n---\nitems: []", "a second document"),
        ("```yaml\nitems: []\n```", "starts with ```"),
        ("items:\u00a0[]\npolicy: {}", "no-break space"),
        (BOMB, "aliases repeat"),
        ("[" * 100_000, "nest"),
        ("a: " + "[" * 100_000, "nest"),
        ("", "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(cli, typed, cause):
    assert cause in cli("score", "-", stdin=typed, status=2)


def sources_of(listed, *paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("words")
    Path("case.yaml").write_text(f"case: A\nsources: {listed}")
    return read_case_file(Path("case.yaml"), data=Path("store")).sources.files


def test_a_folder_gives_its_documents_and_nothing_else(cli):
    listed = "[., {path: mail/a.txt, type: email}]"
    files = sources_of(listed, "mail/a.txt", ".git/b", "~$c.docx", "store/db")
    assert [(file.name, file.details.type) for file in files] == [("mail/a.txt", "email")]


def test_two_files_with_one_name_are_both_named(cli):
    with pytest.raises(ProofchartError, match=r"x/a\.txt and y/A\.txt"):
        sources_of("[x, y]", "x/a.txt", "y/A.txt")
