import asyncio
import tempfile
import zipfile
from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.chart.rules.naming import checked_source_name, name_key
from proofchart.errors import Reason
from proofchart.extraction.enclosures.names import Names, relative_name
from proofchart.extraction.formats import format_of
from proofchart.v1.extraction_pb2 import ExtractRequest
from tests.extraction.files import pdf
from tests.extraction.mails import archive, compound_file, mail, outlook_item
from tests.extraction.test_servicer import PAGE, extraction, refusal, until, upload, workers


@dataclass
class Answer:
    texts: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    summaries: dict = field(default_factory=dict)
    refused: dict = field(default_factory=dict)
    skipped: dict = field(default_factory=dict)


async def answer(name, content, *, with_files=True, **limits) -> Answer:
    got, text, file = Answer(), "", b""
    requests = [ExtractRequest(name=name, with_files=with_files), ExtractRequest(chunk=content)]
    async with extraction(**limits) as stub:
        async for response in stub.Extract(iter(requests)):
            text += "".join(passage.text for passage in response.passages)
            file += response.chunk
            if response.HasField("omission"):
                assert not text and not file
                omission = response.omission
                (got.skipped if omission.skipped else got.refused)[omission.name] = omission.cause
            if response.HasField("summary"):
                named = response.summary.name
                got.texts[named], got.files[named] = text, file
                got.summaries[named], text, file = response.summary, "", b""
    return got


async def test_enclosed_files_come_first_each_under_its_container():
    terms = pdf(PAGE)
    offer = bytes(mail(attachments={"terms.pdf": terms, "scan.jpg": b"photo"}))
    got = await answer("p.zip", archive({"mail/": "", "mail/offer.eml": offer, "z.txt": "Last."}))
    assert list(got.files.items()) == [
        ("p.zip/mail/offer.eml/terms.pdf", terms),
        ("p.zip/mail/offer.eml", offer),
        ("p.zip/z.txt", b"Last."),
        ("p.zip", b""),
    ]
    assert got.texts["p.zip/mail/offer.eml/terms.pdf"] == "The seal held.\n"
    assert (got.texts["p.zip"], got.summaries["p.zip"].format) == ("", "zip")
    for container in ("p.zip", "p.zip/mail/offer.eml"):
        (notice,) = got.summaries[container].notices
        assert "scan.jpg" in notice
        assert got.summaries[container].unread_files == ["p.zip/mail/offer.eml/scan.jpg"]


async def test_many_files_are_never_interleaved_and_bytes_come_only_when_asked():
    files = {f"{n:03}.txt": f"Report {n}.\n" * (20_000 if n == 3 else 1) for n in range(100)}
    got = await answer("p.zip", archive(files), with_files=False)
    assert list(got.texts.items())[:-1] == [(f"p.zip/{k}", text) for k, text in files.items()]
    assert not any(got.files.values())


async def test_a_broken_or_encrypted_file_fails_alone():
    files = {"locked.txt": "x", "bent.txt": "unharmed", "ok.txt": "Held."}
    files |= {"broken.pdf": "%PDF-1.7", "broken.zip": "PK", "old.doc": "x"}
    packed = bytearray(archive(files, zipfile.ZIP_STORED).replace(b"unharmed", b"tampered"))
    packed[packed.index(b"PK\x01\x02") + 8] |= 1
    got = await answer("p.zip", archive({"in.zip": bytes(packed)}))
    assert got.texts["p.zip/in.zip/ok.txt"] == "Held.\n"
    causes = {name.rpartition("/")[2]: cause for name, cause in got.refused.items()}
    assert causes.keys() == files.keys() - {"ok.txt"}
    assert "encrypted" in causes["locked.txt"] and ".docx" in causes["old.doc"]
    assert all("damaged" in causes[name] for name in ("bent.txt", "broken.pdf", "broken.zip"))


async def test_a_file_that_exhausts_its_worker_sends_nothing_but_its_omission():
    files = {"a.html": "<p>a" * 2_000_000, "b.txt": "Held."}
    got = await answer("p.zip", archive(files), max_extraction_memory_bytes=100_000_000)
    assert "MAX_EXTRACTION_MEMORY_BYTES" in got.refused["p.zip/a.html"]
    assert got.texts["p.zip/b.txt"] == "Held.\n"


@pytest.mark.parametrize(
    ("limit", "allowed", "refused"),
    [
        ("max_nesting", 1, ["p.zip/a.zip/x.txt", "p.zip/b.zip/x.txt"]),
        ("max_file_bytes", 4_000, ["p.zip/a.zip/x.txt", "p.zip/b.zip/x.txt"]),
        ("max_unpacked_bytes", 8_000, ["p.zip/b.zip"]),
        ("max_enclosed_files", 4, ["p.zip/b.zip"]),
    ],
)
async def test_limits_hold_over_the_whole_upload(limit, allowed, refused):
    inner = archive({"x.txt": "word " * 1_000})
    packed = archive({"a.zip": inner, "b.zip": inner, "c.txt": "Held."})
    got = await answer("p.zip", packed, **{limit: allowed})
    assert list(got.refused) == got.summaries["p.zip"].unread_files == refused
    assert all(limit.upper() in cause for cause in got.refused.values())
    assert got.texts["p.zip/c.txt"] == "Held.\n"


@pytest.mark.parametrize("limit", ["max_unpacked_bytes", "max_enclosed_files"])
async def test_an_upload_that_is_itself_past_a_limit_is_refused(limit):
    async with extraction(**{limit: 1}) as stub:
        error = await refusal(stub, "p.zip", archive({"a.txt": "A.", "b.txt": "B."}))
    assert error.reason is Reason.LIMIT_EXCEEDED
    assert error.message.startswith("p.zip: ") and limit.upper() in error.message


async def test_a_file_that_understates_its_size_is_not_unpacked_past_it():
    packed = bytearray(archive({"a.txt": "0" * 1_000_000}))
    size = packed.index(b"PK\x01\x02") + 24
    packed[size : size + 4] = (10).to_bytes(4, "little")
    assert (await answer("p.zip", bytes(packed))).refused == {"p.zip/a.txt": "it is damaged"}


async def test_system_files_and_logos_are_skipped_but_photos_are_refused():
    message = mail()
    message.add_alternative('<img src="cid:logo"><img src="cid:shot">', "html")
    html = message.get_body(("html",))
    html.add_related(b"x", "image", "png", cid="<logo>", filename="logo.png")
    html.add_related(b"x" * 90_000, "image", "png", cid="<shot>", filename="shot.png")
    message.add_attachment(b"x", "image", "jpeg", filename="scan.jpg")
    litter = ["__MACOSX/._a.pdf", "b/.DS_Store", "THUMBS.DB", "~$memo.docx"]
    got = await answer("p.zip", archive(dict.fromkeys(litter, "x") | {"a.eml": bytes(message)}))
    assert got.skipped.keys() == {f"p.zip/{name}" for name in (*litter, "a.eml/logo.png")}
    assert got.summaries["p.zip"].unread_files == ["p.zip/a.eml/shot.png", "p.zip/a.eml/scan.jpg"]


async def test_a_forwarded_mail_is_a_document_of_its_own():
    inner = mail("They failed.", subject="Test 1/2")
    inner.add_attachment("ブレーキ故障", filename="結果.txt", charset="shift_jis")
    outer = mail()
    outer.add_attachment(inner)
    got = await answer("a.eml", bytes(outer))
    assert got.texts["a.eml/Test 1-2.eml/結果.txt"] == "ブレーキ故障\n"
    assert "They failed." in got.texts["a.eml/Test 1-2.eml"]
    assert "They failed." not in got.texts["a.eml"]


async def test_an_outlook_message_gives_up_its_files_and_forwarded_mail():
    def attached(*items):
        return {f"__attach_version1.0_#{at:08X}": item for at, item in enumerate(items)}

    file = outlook_item({0x3707: "café.txt", 0x3701: b"Held."}, header=8)
    link = outlook_item({0x3707: "far.pdf"}, header=8)
    words = {0x0037: "Café", 0x0C1A: "Plant", 0x1000: "They failed."}
    inner = {"__substg1.0_3701000D": outlook_item(words, header=24, **attached(file, link))}
    outer = outlook_item({0x1000: "See."}, **attached(outlook_item({}, header=8, **inner), file))
    got = await answer("a.msg", compound_file(outer))
    assert list(got.texts.items()) == [
        ("a.msg/Café.eml/café.txt", "Held.\n"),
        ("a.msg/Café.eml", "From: Plant\nSubject: Café\n\nThey failed.\n"),
        ("a.msg/café.txt", "Held.\n"),
        ("a.msg", "See.\n"),
    ]
    assert list(got.refused) == ["a.msg/Café.eml/far.pdf"]


async def test_untrusted_names_become_distinct_source_names():
    names = ["../up.txt", "/abs.txt", "C:\\w\\in.txt", "a\x1b.txt", "M.txt", "m.txt", "m.txt"]
    names += ["uXX.txt", "oY.txt", "i.zip/x.txt"]
    files = [*((name, "Held.") for name in names), ("i.zip", archive({"x.txt": "Held."}))]
    packed = archive(files).replace(b"uXX.", "ué.".encode()).replace(b"oY.", b"o\x82.")
    got = await answer("p.zip", packed)
    assert {name.removeprefix("p.zip/") for name in got.texts} == {
        *("up.txt", "abs.txt", "w/in.txt", "a_.txt", "M.txt", "m (2).txt", "m (3).txt"),
        *("ué.txt", "oé.txt", "i.zip/x.txt", "i.zip/x (2).txt", "i.zip", "p.zip"),
    }


@given(st.lists(st.tuples(st.text("aA ./\\\0\né(2)", max_size=8), st.sampled_from([1, 200]))))
def test_any_names_are_made_valid_and_distinct_and_keep_their_format(stems):
    names, container, given_names = Names(), "p.zip", []
    for _ in range(5):
        for stem, times in stems * 2:
            name = relative_name(f"{stem * times}x.log.1")
            given_names.append(names.give(container, name, encloses=False))
        container = names.give(container, "n" * 450 + ".zip", encloses=True) if stems else container
    assert all(checked_source_name("name", name) == name for name in given_names)
    assert all(format_of(name).name == "text" for name in given_names)
    assert len({name_key(name) for name in given_names}) == len(given_names)


async def test_a_clean_refusal_keeps_its_worker():
    async with extraction() as stub:
        await refusal(stub, "a.zip", b"PK")
        first = workers()
        await refusal(stub, "a.eml", b"words")
        assert len(first) == 1 and workers() == first


async def test_a_cancelled_call_leaves_no_file_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    packed = archive({f"{n}.md": "*a* [b](c)\n\n" * 200_000 for n in range(3)})
    async with extraction() as stub:
        call = asyncio.create_task(upload(stub, "p.zip", packed))
        await until(lambda: list(tmp_path.glob("proofchart-unpacked-*/2")))
        call.cancel()
        await until(lambda: not list(tmp_path.glob("proofchart-u*")))
        assert call.cancelled()
