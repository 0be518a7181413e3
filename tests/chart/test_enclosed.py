import io
import zipfile
from email.message import EmailMessage

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.chart_pb2 import REVIEW_STATE_CURRENT, REVIEW_STATE_STALE
from proofchart.v1.source_pb2 import (
    UPLOAD_OUTCOME_ADDED,
    UPLOAD_OUTCOME_CHANGED,
    UPLOAD_OUTCOME_REMOVED,
    UPLOAD_OUTCOME_UNCHANGED,
    ListSourcesRequest,
    SearchPassagesRequest,
)
from tests.chart.steps import download, get_source, on_shared_server, remove, restrict, search
from tests.support.office import CONTRACT, PROMISE, claim, refused

pytestmark = on_shared_server


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def mail(**attachments):
    message = EmailMessage()
    message["From"], message["Subject"] = "counsel@example.com", "Advice"
    message.set_content("See the attached.")
    for name, text in attachments.items():
        message.add_attachment(text, filename=f"{name}.txt")
    return bytes(message)


def outcomes(response):
    return {each.source.name: each.outcome for each in response.uploads}


async def names(office):
    listed = await office.client.sources.ListSources(ListSourcesRequest(case_id=office.case_id))
    return [source.name for source in listed.sources]


async def reviewed_on(office, files):
    await office.upload("set.zip", zipped(files))
    await office.create(claim("Delivery was promised", supports=[("contract.txt", PROMISE)]))
    await office.review()


async def test_each_enclosed_file_is_a_source_and_a_bad_one_is_named(office):
    files = {"a/contract.txt": CONTRACT, "note.eml": mail(memo="Pay."), "broken.pdf": "%PDF-1.7"}
    response = await office.upload_all("set.zip", zipped(files))
    inside = ["set.zip/a/contract.txt", "set.zip/note.eml", "set.zip/note.eml/memo.txt"]
    assert outcomes(response) == dict.fromkeys(["set.zip", *inside], UPLOAD_OUTCOME_ADDED)
    assert response.uploads[0].source.name == "set.zip"
    assert [each.name for each in response.omissions] == ["set.zip/broken.pdf"]
    assert await download(office, "contract.txt") == CONTRACT.encode()
    request = SearchPassagesRequest(case_id=office.case_id, text="beams")
    assert (await office.client.sources.SearchPassages(request)).partly_read_sources == ["set.zip"]


async def test_a_new_archive_changes_only_the_files_that_differ(office):
    await reviewed_on(office, {"contract.txt": CONTRACT, "memo.txt": "Rain.", "old.txt": "Gone."})
    again = await office.upload_all(
        "set.zip", zipped({"contract.txt": CONTRACT, "memo.txt": "Snow."})
    )
    assert outcomes(again) == {
        "set.zip": UPLOAD_OUTCOME_CHANGED,
        "set.zip/contract.txt": UPLOAD_OUTCOME_UNCHANGED,
        "set.zip/memo.txt": UPLOAD_OUTCOME_CHANGED,
        "set.zip/old.txt": UPLOAD_OUTCOME_REMOVED,
    }
    assert (await office.read()).review.state == REVIEW_STATE_CURRENT


async def test_a_cited_file_that_can_no_longer_be_read_makes_the_review_stale(office):
    await reviewed_on(office, {"contract.txt": CONTRACT})
    await office.upload("set.zip", zipped({"contract.txt": b"\0\xff\0\x01" * 99 + b"\0"}))
    assert (await office.read()).review.state == REVIEW_STATE_STALE


async def test_removing_an_archive_removes_what_it_encloses_and_no_namesake(office):
    await reviewed_on(office, {"contract.txt": CONTRACT})
    await office.upload("set.zip notes.txt", "Keep me.")
    await remove(office, "set.zip")
    assert await names(office) == ["set.zip notes.txt"]
    assert (await office.read()).review.state == REVIEW_STATE_STALE


async def test_a_mails_restriction_covers_its_attachments_even_later_ones(office):
    other = await office.colleague("paralegal", ROLE_PARALEGAL)
    await office.upload("advice.eml", mail(one="Settle now."))
    await restrict(office, "advice.eml", "ada")
    await office.upload("advice.eml", mail(one="Settle now.", two="Settle cheaply."))
    assert await names(other) == []
    assert not await search(other, "settle")
    await restrict(office, "advice.eml")
    assert len(await names(other)) == 3


async def test_an_attachments_own_restriction_outlasts_its_mails(office):
    other = await office.colleague("paralegal", ROLE_PARALEGAL)
    await office.upload("advice.eml", mail(one="Settle now."))
    await restrict(office, "one.txt", "ada")
    for members in (["paralegal"], [], ["ada"], []):
        await restrict(office, "advice.eml", *members)
        with refused(Reason.NOT_FOUND):
            await get_source(other, "one.txt")


async def test_reading_the_same_bytes_again_is_no_change_unless_the_text_differs(office):
    await office.reviewed_chart()
    again = await office.upload("contract.txt", CONTRACT, reread=True)
    assert (again.outcome, again.source.version) == (UPLOAD_OUTCOME_UNCHANGED, 1)
