import base64
import quopri
import random

import pytest
from compressed_rtf import compress

from proofchart.errors import ProofchartError
from proofchart.extraction.enclosures.unpacking import Unpacking, unpack
from proofchart.extraction.reading import read_file
from proofchart.settings.limits import Limits
from proofchart.text.sketches import overlap
from tests.extraction.files import extract
from tests.extraction.mails import (
    HEADERS,
    PLANT,
    SENDER,
    archive,
    compound_file,
    mail,
    outlook_item,
)

ROUNDS = 250
LAB = "Lab <lab@example.com>"
WHEN = "On Mon, Mar 3, 2025 at 9:00 AM"
OUTLOOK_SENDER = {0x0C1A: "Office", 0x0C1F: "/O=EXCHANGE/CN=OFFICE", 0x5D01: "office@example.com"}


def said(read, words):
    mark = read.mark_at(words)
    return mark.speaker, mark.quoted_message


def reply(body, headers=""):
    return extract("a.eml", f"{HEADERS}{headers}\n{body}")


def test_a_mail_opens_with_its_headers_and_is_spoken_by_its_sender():
    read = reply("It held.", "Cc: =?utf-8?q?Caf=C3=A9?=\n <cafe@example.com>\nX-Spam: no\n")
    assert read.paragraphs == [
        HEADERS.replace("Date:", "Cc: Café <cafe@example.com>\nDate:").strip(),
        "It held.",
    ]
    assert (read.summary.format, read.summary.title) == ("eml", "Brakes")
    assert said(read, "It held") == (SENDER, 0)


@pytest.mark.parametrize(
    ("declared", "used", "text"),
    [
        ("utf-8", "utf-8", "Café £5"),
        ("iso-8859-1", "cp1252", "The café’s €5"),
        ("us-ascii", "utf-8", "Café £5"),
        ("utf-8", "cp1252", "The café paid £5 for it."),
        ("no-such-set", "utf-8", "Café"),
        ("koi8-r", "koi8-r", "Тормоза отказали"),
        ("gb2312", "gbk", "刹车失灵了"),
        ("iso-2022-jp", "iso-2022-jp", "ブレーキ故障"),
        ("utf-16", "utf-16", "Café"),
    ],
)
@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_every_charset_and_transfer_encoding_gives_the_same_text(declared, used, text, encoding):
    encode = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring}
    head = f"{HEADERS}Content-Type: text/plain; charset={declared}\n"
    head += f"Content-Transfer-Encoding: {encoding}\n\n"
    body = encode.get(encoding, bytes)(text.encode(used))
    assert extract("a.eml", head.encode() + body).paragraphs[1:] == [text]


def test_flowed_lines_are_rejoined():
    flowed = "Content-Type: text/plain; format=flowed; delsp=yes\n"
    read = reply("> It fai \n> led on  \n> Monday.\n From me: no.\n-- \nOffice", flowed)
    assert read.paragraphs[1:] == ["It failed on Monday.", "From me: no.\n--\nOffice"]


@pytest.mark.parametrize(("plain", "expected"), [("Plain.", "Plain."), (" ", "Rich.")])
def test_the_html_body_is_read_only_for_want_of_a_plain_one(plain, expected):
    message = mail(plain)
    message.add_alternative("<p>Rich.<span hidden>No.</span>", "html")
    assert extract("a.eml", bytes(message)).paragraphs[1:] == [expected]


@pytest.mark.parametrize(
    "attribution",
    [
        f"From: {PLANT}\nSent: Monday, March 3, 2025 9:00 AM\nTo: Office\nSubject: Brakes\n\n",
        "-----Original Message-----\nFrom: Plant [mailto:plant@example.com]\nSent: Monday\n\n",
        "*From:* Plant <plant@example.com<mailto:plant@example.com>>\n*Sent:* Monday\n\n",
        f"Von: {PLANT}\nGesendet: Montag\nAn: a@example.com;\nb@example.com\nBetreff: Bremsen\n\n",
        f"De : {PLANT}\nEnvoyé : lundi\nÀ : Office\nObjet : Freins\n\n",
        f"---------- Forwarded message ---------\nFrom: {PLANT}\nDate: Monday\n\n",
        f"-------- Forwarded Message --------\nSubject: \tBrakes\nDate: \tMon\nFrom: \t{PLANT}\n\n",
        f"Begin forwarded message:\n\n> From: {PLANT}\n> Subject: Brakes\n>\n> ",
        f"{WHEN} {PLANT} wrote:\n> ",
        f"{WHEN} Plant <\nplant@example.com> wrote:\n\n> ",
        f"{WHEN} {PLANT}\nwrote:\n\n>",
        f"> On Mar 3, 2025, at 09:00, {PLANT} wrote:\n>\n> ",
        f"On Monday, March 3, 2025, 9:00:12 AM EST, {PLANT} wrote:\n\n",
        f"Am Mo., 3. März 2025 um 09:00 Uhr schrieb {PLANT}:\n> ",
        f"{PLANT} schrieb am Mo., 3. März 2025, 09:00:\n> ",
        f"Le lun. 3 mars 2025 à 09:00, {PLANT} a\nécrit\xa0:\n> ",
        "El lun, 3 mar 2025 a las 9:00, Plant (<plant@example.com>) escribió:\n> ",
        f"{PLANT} writes:\n> ",
        f"Thanks   {WHEN}, {PLANT} wrote: ",
        f"Thanks-------- Original message --------From: {PLANT} Date: 3/3/25 To: Office\n\n",
    ],
)
@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
def test_quoted_history_belongs_to_its_author(name, attribution):
    read = extract(name, f"{HEADERS}\nI doubt that.\n\n{attribution}The brakes failed.\n")
    assert said(read, "I doubt") == (SENDER, 0)
    assert said(read, "The brakes failed") == (PLANT, 1)
    assert read.paragraphs[-1] == "The brakes failed."


def test_nested_quotes_and_inline_replies_keep_their_authors():
    read = reply(
        f"{WHEN} {PLANT} wrote:\n> {WHEN} {LAB} wrote:\n> > They failed\n>> twice.\n> Which?\n"
        "The rear.\n> When?\n>> On Monday.\nAt noon."
    )
    assert "They failed\ntwice." in read.paragraphs
    assert [said(read, each) for each in ("twice", "Which", "rear", "When", "Monday.", "noon")] == [
        *((LAB, 2), (PLANT, 1), (SENDER, 0)),
        *((PLANT, 1), (LAB, 2), (SENDER, 0)),
    ]


def test_each_outlook_block_begins_another_message():
    read = reply(f"No.\n\nFrom: {PLANT}\nSent: 1\n\nSure?\n\nFrom: {LAB}\nSent: 2\n\nFailed.")
    assert [said(read, each) for each in ("Sure", "Failed")] == [(PLANT, 1), (LAB, 2)]


def test_a_forwarded_answer_below_a_quotation_is_not_the_senders():
    read = reply(f"--- Forwarded message ---\nFrom: {PLANT}\n\n> Did they?\n\nThey failed.")
    assert [said(read, each)[0] for each in ("Did they", "They failed")] == ["", PLANT]


@pytest.mark.parametrize(
    "body",
    [
        "> they failed",
        "-----Original Message-----\nthey failed",
        "Plant\n03/03/2025 09:00 AM\nTo: Office\ncc:\nSubject: Brakes\n\nthey failed",
        "Here is what lab@example.com wrote:\nthey failed",
        f"Feladó: {PLANT}\nKüldve: 2025. 9:00\nCímzett: Office\nTárgy: Fék\n\nthey failed",
        "As the inspector wrote:\n> they failed",
        "On 3 March 2025, the inspector wrote:\nthey failed",
        f"{WHEN} {PLANT} wrote:\nthey failed\n> Did they?",
        f"{WHEN} {PLANT} wrote:\n> {'We ran the test on the bench and ' * 2}\nthey failed\n> twice",
    ],
)
def test_words_of_an_unknown_author_are_given_to_no_one(body):
    speaker, number = said(reply(body), "they failed")
    assert not speaker and number


@pytest.mark.parametrize(
    "body",
    [
        "The gap was\n>5 mm at the rear.",
        "From: Boston\nTo: Denver\nDate: 3 March\n\nMeet me at the rear.",
        "At 10:00 the inspector wrote: check the rear.",
        "This is what I wrote:\nCheck the rear.",
        "On 3 March 2025 we met\nand agreed on this:\nCheck the rear.",
        "Write to lab@example.com by 10:00 about this:\nthe rear.",
    ],
)
def test_prose_that_looks_like_history_stays_the_senders(body):
    read = reply(body)
    assert read.text.endswith(f"{body}\n") and said(read, "rear") == (SENDER, 0)


def test_html_block_quotations_are_history():
    read = reply(
        f"<div>No.</div><div>{WHEN} Plant &lt;<a>plant@example.com</a>&gt; wrote:<br></div>"
        "<blockquote>Sure?<blockquote>Failed.</blockquote></blockquote>Quite.",
        "Content-Type: text/html\n",
    )
    speakers = [said(read, each) for each in ("No.", "Sure", "Failed", "Quite")]
    assert speakers == [(SENDER, 0), (PLANT, 1), ("", 2), (SENDER, 0)]


def test_a_quoted_message_has_the_sketch_of_its_original(tmp_path):
    def sketches(text):
        (tmp_path / "mail").write_text(text)
        return list(read_file("a.eml", tmp_path / "mail", Limits()))[-1].sketches

    (original,) = sketches(f"From: {PLANT}\n\nThe brakes failed the bench test on Monday.")
    own, quoted = sketches(
        f"{HEADERS}\nI doubt that very much.\n\n{WHEN} {PLANT} wrote:\n"
        "> The brakes failed the\n> bench test on Monday."
    )
    assert overlap(original, quoted) == (6, 6, 6) and overlap(original, own)[0] == 0


def test_mail_saved_as_text_keeps_its_lines_and_other_text_is_untouched():
    text = f"Received: from a\n\tby b\n{HEADERS}\nNo.\n> Failed."
    read = extract("a.txt", text)
    assert (read.summary.title, said(read, "No.")) == ("Brakes", (SENDER, 0))
    assert read.mark_at("Failed").line == 9
    for name, content in (("a.log", text), ("a.md", text), ("a.txt", f"Notes\n\n{text}")):
        assert said(extract(name, content), "Failed") == ("", 0)


def test_an_encoded_mail_saved_as_text_is_decoded():
    read = extract("a.txt", bytes(mail("It held.", {"a.txt": b"x"})))
    assert (read.summary.format, read.paragraphs[1:]) == ("eml", ["It held."])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.eml", "Just some words.", "headers"),
        ("a.eml", f"{HEADERS}Content-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
        ("a.eml", f"{HEADERS}Content-Type: multipart/mixed; boundary=b\n\nNo.", "damaged"),
        ("a.eml", "Content-Type: message/rfc822\n\n" * 2_000, "too deeply"),
        ("a.msg", "Just some words.", "not an Outlook message"),
        ("a.msg", compound_file({"WordDocument": b"words"}), "not an Outlook message"),
    ],
    ids=range(6),
)
def test_what_is_no_readable_mail_is_refused(name, content, cause):
    with pytest.raises(ProofchartError, match=cause):
        extract(name, content)


@pytest.mark.parametrize(
    "body",
    [
        {0x1000: "Café shut.\r\n"},
        {0x1000: bytearray("Café shut.\0".encode("cp1252")), 0x3FFD: 1252},
        {0x1013: "<p>Café shut.".encode("cp1252"), 0x3FDE: 1252},
        {0x1009: compress(rb"{\rtf1\ansi Caf\'e9 shut.\par}")},
    ],
)
def test_an_outlook_message_is_read_from_whichever_body_it_has(body):
    copied = outlook_item({0x3001: "Lab", 0x39FE: "lab@example.com", 0x0C15: 2}, header=8)
    storages = {"__recip_version1.0_#00000000": copied}
    item = outlook_item(OUTLOOK_SENDER | {0x0037: "Brakes"} | body, **storages)
    read = extract("a.msg", compound_file(item))
    assert read.paragraphs == [f"From: {SENDER}\nCc: {LAB}\nSubject: Brakes", "Café shut."]
    assert said(read, "Café") == (SENDER, 0)


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 6)):
        at, source = chance.randrange(len(content)), chance.randrange(len(content))
        if chance.random() < 0.7:
            content[at] = chance.choice([0, 255, *b'\n >:=?*";', chance.randrange(256)])
        else:
            content[at : at + chance.randrange(20)] = content[source : source + 20]
    return content


def samples():
    thread = f"No.\n\n{WHEN} {PLANT} wrote:\n> Sure?\n> From: {LAB}\n> Sent: 1\n>\n>> Café.\n"
    message = mail(thread, subject="Café")
    message.add_alternative("<blockquote>Café</blockquote>", "html")
    message.add_attachment("Café", filename="café.txt", charset="iso-8859-1")
    message.add_attachment(mail())
    for number, part in enumerate(each for each in message.walk() if each.is_multipart()):
        part.set_boundary(f"part-{number}")
    inner = {"__substg1.0_3701000D": outlook_item({0x0037: "Old", 0x1000: "Yes."}, header=24)}
    attached = {"__attach_version1.0_#00000000": outlook_item({}, header=8, **inner)}
    return {
        "a.eml": bytes(message),
        "a.txt": f"{HEADERS}\n{thread}".encode(),
        "a.msg": compound_file(outlook_item({0x1000: thread, 0x3FFD: 1252}, **attached)),
        "a.zip": archive({"é.txt": "It held.", "b/c.md": "It held."}),
    }


@pytest.mark.parametrize("name", samples())
def test_a_damaged_file_is_read_or_cleanly_refused(name, tmp_path):
    sample, chance, path, read = samples()[name], random.Random(4), tmp_path / "upload", 0
    for _ in range(ROUNDS):
        path.write_bytes(damaged(sample, chance))
        try:
            if name != "a.txt":
                unpack(name, path, Unpacking(str(tmp_path), 1, 0, 0), Limits())
            read += list(read_file(name, path, Limits()))[-1].HasField("summary")
        except ProofchartError as error:
            assert error.message
    assert read
