import pytest

from proofchart.errors import ProofchartError
from proofchart.text.quotes import MOST_MATCHES, Record
from tests.text.documents import check, document, transcript, verdict

ABSENT = ("near_miss", "not_found")


def deposition():
    return transcript(
        "Foreman Dep.txt",
        [(7, 21, "Q. Did you skip the count?")],
        [(7, 22, "A. No.")],
        [(7, 23, "Q. What arrived?")],
        [(7, 24, "A. We received only"), (7, 25, "14 pallets and the rest"), (8, 1, "never came.")],
        [(8, 2, "Q. Thank you.")],
    )


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("the C++ port costs $9.50 per seat [net]", "So the C++ port costs $9.50 per seat [net]."),
        ("I was . . . unsure", "Well, I was . . . unsure of it."),
        ("I was...", "I was... I forget."),
        ("The seal held.", "The seal held. It was new."),
        ("the Company", "It is the Company's duty."),
        ("-5 degrees", "It fell to -5 degrees."),
        ("15,000", "He paid $15,000."),
        ("(b) the goods", "(a) the price; (b) the goods"),
        ('"Goods" means beams', 'Here "Goods" means beams.'),
        ("the price", "It was one thing—the price—that mattered."),
        ("the goods arrive", "He pays whether or not the goods arrive."),
        ("we ran it twice", "No, we ran it twice."),
        ("We ran it twice", "A. No. We ran it twice."),
        ("late but also wet", "It was not only late but also wet."),
        ("drawings and data", "Secrets, including but not limited to drawings and data."),
        ("The seal held", "Answer: no\n\nThe seal held."),
        ("Поставщик вернёт деньги", "Итак. Поставщик вернёт деньги в срок."),
        ("三十天内退款", "供应商应在三十天内退款。"),
        ("تم فحص الصمام", "وقد تم فحص الصمام في مارس."),
        ("वाल्व की जाँच", "मार्च में वाल्व की जाँच हुई।"),
    ],
)
def test_the_same_characters_are_exact(quote, text):
    result = check(quote, text)
    assert (verdict(result), result.passes) == ("exact", True)
    assert (result.matches[0].quote, result.matches[0].verbatim) == (quote, True)


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("The staff certified the effluent", "The staﬀ certiﬁed the eﬄuent."),
        ("harmless to third-party wells", "It is harm-\nless to third-\nparty wells."),
        ("harm-\nless to wells", "It is harmless to wells."),
        ("harmless to wells", "It is harm\u00adless to\u00a0we\u200blls."),
        ("The café's boiler passed. It was", "The cafe\u0301’s boiler passed.\r\nIt was new."),
        ("the 'Goods' -- all of them", "the “Goods”—all of them"),
        ("called 'Pump 7' here", "It is called “Pump 7” here."),
        ('the "Goods", which', "the “Goods,” which"),
        ("“The seal held,”", "The seal held."),
        ("The seal held.", "The seal held"),
        ("pages 10-15", "See pages 10–15."),
        ("fell to -5", "It fell to −5."),
        ("COVID-19 cases", "COVID-\n19 cases"),
        ("§4(b) applies", "§ 4 (b) applies"),
        ('(the "Goods")', "beams (the “Goods” ) arrived"),
        ("供应商应在三十天内退款", "供应商应在三\n十天内退款。"),
    ],
)
def test_typography_is_forgiven(quote, text):
    result = check(quote, text)
    assert (verdict(result), result.matches[0].verbatim) == ("typographic", True)


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("about 103 litres", "about 10³ litres"),
        ("about 10", "about 10³ litres"),
        ("She will resign today", "She will re-sign today."),
        ("She will re-sign today", "She will resign today."),
        ("sign today", "She will re-sign today."),
        ("compliant with the code", "It is non-\ncompliant with the code."),
        ("It is harm", "It is harm-\nless."),
        ("it was notable", "it was not able"),
        ("well pay", "we'll pay"),
        ("I can", "I can’t say."),
        ("able to pay", "He is unable to pay."),
        ("it fell to 5 degrees", "it fell to -5 degrees"),
        ("5 degrees", "it fell to −5 degrees"),
        ("$5 a unit", "a margin of -$5 a unit"),
        ("a loss -5 units", "a loss - 5 units"),
        ("a dose of 15 mg", "a dose of 1.5 mg"),
        ("a dose of 1. 5 mg", "a dose of 1.5 mg"),
        ("a dose of. 5 mg", "a dose of .5 mg"),
        ("5 mg", "a dose of 1.5 mg"),
        ("5 mg", "a dose of .5 mg"),
        ("a dose of 1.", "a dose of 1.5 mg"),
        ("paid 1000 euros", "paid 1 000 euros"),
        ("he paid 1", "he paid 1\u202f000 euros"),
        ("rows 1015", "rows 10-\n15"),
        ("shall refund $15", "shall refund $15,000"),
        ("shall refund $15", "shall refund $15 million"),
        ("shall refund €15", "shall refund $15"),
        ("it rose by 5", "it rose by 5%"),
        ("within twenty", "within twenty-five days"),
        ("a 5' gap", 'a 5" gap'),
        ("a gap of 5'", 'a gap of 5" was left'),
        ("the level > 5", "the level < 5"),
        ("die Masse stimmen", "die Maße stimmen"),
        ("the seal held", "The seal held."),
        ("his resume", "his résumé"),
        ("Let's eat Grandma", "Let's eat, Grandma"),
        ("Build 2.5 shipped", "Build 2x5 shipped."),
        ("the p\u0430yment", "the payment"),
        ("十天内退款", "供应商应在三十天内退款。"),
        ("वाल्व क", "वाल्व की जाँच"),
        ("froze the account … The auditor", "The auditor left. The board froze the account."),
        ("The board . . . the account", "The board met.\n\nIt froze the account."),
        ("refund $15 . . . days", "refund $15,000 in 30 days"),
        ("He was . . . able", "He was quite unable"),
        ("[t]he seal held", "A seal held."),
        ("it weigh[s] 5 tons", "it weighed < 5 tons"),
        ("The valve [sic] inspected", "The valve never inspected"),
    ],
)
def test_a_different_value_never_passes(quote, text):
    result = check(quote, text)
    assert verdict(result) in ABSENT
    assert not result.passes


@pytest.mark.parametrize(
    ("quote", "text", "omitted"),
    [
        ("[t]he board . . . froze it", "The board, meeting today, froze it.", ["meeting today"]),
        ("The board … froze it.", "The board then froze it.", ["then"]),
        ("The board [...] froze it", "The board then froze it.", ["then"]),
        ("The board * * * froze it", "The board then froze it.", ["then"]),
        ("The board met. . . . It left.", "The board met. It ate. It left.", ["It ate."]),
        ("The board met . . . .", "The board met on Monday. It did not eat.", ["on Monday."]),
        (". . . the board met", "It did not eat. On Monday the board met.", ["On Monday"]),
        ("[t]he . . . board met", "The whole board met.", ["whole"]),
        ("The board . . . vote[d]", "The board then votes on it.", ["then"]),
        ("Acme shall not . . . disclose", "Acme shall not use or disclose it.", ["use or"]),
        ("[T]he board met", "On Monday the board met.", ["On Monday"]),
        ("Acme refund[s] the price", "Acme refunded the price.", []),
        ("Acme den[ied] it", "Acme denies it.", []),
        ("Acme stop[ped] it", "Acme stops it.", []),
        ("Acme refund[] the price", "Acme refunds the price.", []),
        ("the seal [was] tight", "the seal is tight", []),
        ("[Smith] signed the log", "He signed the log.", ["He"]),
        ("Jones saw [the foreman's] log", "Jones saw his log.", ["his"]),
        ("and he [Smith] signed", "and he signed", []),
        ("[Smith] [s]igned it", "He Signed it", ["He"]),
        ("it was recieved [sic] late", "it was recieved late", []),
        ("it was recieved[sic].", "it was recieved.", []),
        ("costs $9 [net] . . . a seat", "costs $9 [net] for now a seat", ["for now"]),
        (
            "All data . . . is secret",
            "All data, including but not limited to maps, is secret.",
            None,
        ),
        ("Invoice . . . was paid", "Invoice No. 5 was paid.", ["No. 5"]),
        ("The data . . . is secret", "The data provided by Acme is secret.", ["provided by Acme"]),
        ("[п]оставщик … вернёт деньги", "Поставщик сразу вернёт деньги.", ["сразу"]),
        ("供应商……退款", "供应商应在三十天内退款。", ["应在三十天内"]),
    ],
)
def test_an_honest_alteration_passes_and_shows_what_it_left_out(quote, text, omitted):
    result = check(quote, text)
    assert (verdict(result), result.matches[0].verbatim) == ("altered", False)
    assert omitted is None or list(result.omitted) == omitted


@pytest.mark.parametrize(
    ("quote", "text", "cause"),
    [
        ("The auditor did . . . approve it", "The auditor did not approve it.", '"not"'),
        ("The auditor . . . approve it", "The auditor didn’t approve it.", "didn't"),
        ("Acme . . . deliver", "Acme failed to deliver.", "failed to"),
        ("Acme . . . pays", "Acme, if the bank agrees, pays.", '"if"'),
        ("Acme . . . pays", "Acme, provided the bank agrees, pays.", "provided"),
        ("Acme did not . . . pay", "Acme did not hesitate to pay.", "moves a negation"),
        ("Revenue rose . . . 5%", "Revenue rose less than 5%.", "less than"),
        ("The fee is . . . 10 percent", "The fee is 5 to 10 percent.", "5 to"),
        ("The pump . . . fail", "The pump may fail.", '"may"'),
        ("the valve leaked", "Nobody said the valve leaked.", "nobody"),
        ("he knew", "I can't say he knew.", "can't"),
        ("Smith . . . fell", "Smith almost fell.", "almost"),
        ("The board . . . vote[d]", "The board never votes.", "never"),
        ("The board . . . resign[ed]", "The board then votes.", "resign[ed]"),
        ("The board . . . vote[d].", "The board then votes only if asked.", "full stop"),
        ("[Staff] may resume", "If the bank consents, staff may resume.", '"if"'),
        ("It rose by five . . . %", "It rose by five units.", "%"),
        ("Acme [] pays", "Acme never pays.", "never"),
        ("Staff may resume.", "Staff may resume only if the bank consents.", "full stop"),
        ("Staff may resume[.]", "Staff may resume unless told.", "full stop"),
        ("Staff may resume.”", "Staff may resume; provided, however, that I agree.", "provided"),
        ("Staff may pay.", "Staff may pay Acme Inc. Monday, unless told.", "unless"),
        ("Staff may pay.", "Staff may pay:\n\n(a) if the bank consents.", '"if"'),
        ("Staff may resume . . . .", "Staff may resume unless told.", "unless"),
        ("… staff may resume", "If the bank consents, staff may resume.", '"if"'),
        ("[S]taff may resume", "If the bank consents, staff may resume.", '"if"'),
        ("You signed it.", "You signed it?", "question"),
        ("The auditor did [indeed] approve", "The auditor did not approve.", '"not"'),
        ("The valve was [not] inspected", "The valve was inspected.", "[not]"),
        ("shall refund [$75,000]", "Acme shall refund $15,000.", "$75,000"),
        ("shall refund [$75,000] today", "Acme shall refund it today.", "$75,000"),
        ("shall refund $[7]5,000 today", "Acme shall refund $15,000 today.", "15,000"),
        ("He was [un]able to pay", "He was able to pay.", "[un]able"),
        ("He was []able to pay", "He was unable to pay.", "unable"),
        ("It was harm[less] to us", "It was harmful to us.", "harmful"),
        ("It was not[ed] there", "It was not there.", '"not"'),
        ("Acme [may] pay", "Acme shall pay.", "shall"),
        ("[Nobody] signed the log", "He signed the log.", "Nobody"),
        ("[Smith allegedly] signed the log", "He signed the log.", "allegedly"),
        ("and [s]he signed the log", "and he signed the log.", "[s]he"),
        ("and he [reluctantly] signed", "and he signed", "reluctantly"),
        ("[Smith] signed the log", "Jones signed the log.", "Smith"),
        ("[T]he beams arrived", "None of the beams arrived.", "none"),
        ("beams had reached the site", "No beams had reached the site.", '"no"'),
        ("inspected in March", "It has not yet been\ninspected in March.", '"not"'),
        ("inspected in March", "It wasn’t inspected in March.", "wasn't"),
        ("disclose the data", "Acme shall not, without consent, disclose the data.", '"not"'),
        ("disclose the data", "Acme shall not:\n\n(a) disclose the data.", '"not"'),
        ("he signed it", "Smith denies that he signed it.", "denies"),
        ("I did", "I did not sign.", "just after"),
        ("вернёт деньги", "Поставщик не вернёт деньги.", "не"),
        ("退款", "供应商不退款。", "不"),
    ],
)
def test_words_that_may_mislead_are_held(quote, text, cause):
    result = check(quote, text)
    assert (verdict(result), result.passes) == ("needs_review", False)
    assert cause in result.cautions[0]
    assert result.cautions[0] in result.explanation


def test_only_an_unaltered_quote_is_verbatim():
    text = "No beams had reached the site by March."
    assert check("beams had reached the site", text).matches[0].verbatim
    added_stop = check("No beams had reached the site.", text)
    assert (added_stop.passes, added_stop.matches[0].verbatim) == (True, False)


def test_every_occurrence_is_listed_and_those_that_pass_come_first():
    result = check("seal held", "No seal held.\fThe seal held.\fOne seal held.")
    assert [(m.page, bool(m.cautions)) for m in result.matches] == [
        (2, False),
        (3, False),
        (1, True),
    ]


def test_a_pin_decides_which_occurrence_is_judged():
    text = "No seal held.\fThe seal held."
    assert verdict(check("seal held", text, pin="p. 1")) == "needs_review"
    assert verdict(check("seal held", text, pin="p. 2")) == "exact"


def test_a_later_place_is_tried_when_the_nearest_leads_nowhere():
    text = "The board of directors met, it ate, and it signs today."
    assert check("The board of directors . . . it sign[ed] today", text).passes


def test_testimony_is_cited_by_page_and_line():
    [match] = Record([deposition()]).check("only 14 pallets and the rest never came").matches
    assert (match.pin, match.citation) == ("7:24-8:1", "Foreman Dep. 7:24–8:1")
    assert (match.speaker, match.question) == ("Witness", False)


@pytest.mark.parametrize(
    ("quote", "expected"),
    [
        ("skip the count", "needs_review"),
        ("Did you skip the count? A.", "needs_review"),
        ("A. No. Q. What arrived?", "needs_review"),
        ("Q. Did you skip the count? A. No.", "typographic"),
    ],
)
def test_a_question_counts_only_with_its_answer(quote, expected):
    assert verdict(Record([deposition()]).check(quote)) == expected


def test_a_wrong_pin_is_given_the_right_one():
    result = Record([deposition()]).check("We received only", pin="7:21")
    assert (verdict(result), result.passes, result.matches[0].pin) == ("wrong_pin", False, "7:24")
    assert result.explanation == "the words are in Foreman Dep.txt at 7:24, not at 7:21"


def test_a_wrong_source_is_given_the_right_one():
    record = Record([document("Levels fell.", "river.txt"), document("It froze.", "lake.txt")])
    result = record.check("Levels fell", source="lake.txt")
    assert (verdict(result), result.matches[0].source) == ("wrong_source", "river.txt")
    assert record.check("Levels fell", source="river.txt").passes
    assert not record.check("Levels fell. It froze.").passes


def test_an_unknown_source_is_refused():
    with pytest.raises(ProofchartError, match=r"source: .*sea\.txt"):
        check("Levels fell", "Levels fell.", source="sea.txt")


def test_a_near_miss_says_what_the_source_says():
    source = document("Also. Payment is due in 30 days. Fine.", page=3, line=0)
    result = Record([source]).check("Payment is due in 13 days")
    assert (
        result.explanation == 'the nearest passage is on page 3 and says "30 days", not "13 days"'
    )
    assert result.matches[0].quote == "Payment is due in 30 days."
    assert [(c.typed, c.source, c.position) for c in result.diff] == [("13", "30", 4)]


@pytest.mark.parametrize(
    ("quote", "text", "diff"),
    [
        (
            "The valve was inspected in March",
            "Hi. The valve was not inspected in March.",
            [("", "not")],
        ),
        ("The valve was not inspected", "Hi. The valve was inspected in March.", [("not", "")]),
        (
            "The supplier shall refund $15",
            "The supplier shall refund $15,000 now.",
            [("$15", "$15,000")],
        ),
        ("the seal held firm", "Hi. The seal held firm.", [("the", "The")]),
        (
            "No beams had reached the site",
            "It rained. Beams had reached the site.",
            [("No", ""), ("beams", "Beams")],
        ),
        (
            "[t]he valve is harmless to ten wells",
            "The valve is harm-\nless to two wells.",
            [("ten", "two")],
        ),
        (
            "The board met . . . and froze six accounts",
            "The board met, ate and froze two accounts.",
            [("six", "two")],
        ),
        ("供应商应在五十天内退款", "供应商应在三十天内退款。", [("五", "三")]),
        ("inspekted", "It was all inspected there.", [("inspekted", "inspected")]),
    ],
)
def test_a_near_miss_shows_only_the_words_that_differ(quote, text, diff):
    result = check(quote, text)
    assert verdict(result) == "near_miss"
    assert [(change.typed, change.source) for change in result.diff] == diff


def test_absence_is_not_claimed_of_pages_that_were_not_read():
    assert verdict(check("Penguins audit ledgers", "The seal held.")) == "not_found"
    result = Record([document("The seal held.", unread_pages=[2, 3])]).check("Penguins audit")
    assert verdict(result) == "unchecked"
    assert "pages 2, 3 of source.txt could not be read" in result.explanation


@pytest.mark.parametrize("quote", ["", "  ", "...", "[]", "“”", "[Smith]", "\0"])
def test_a_quote_with_none_of_the_sources_words_never_passes(quote):
    assert verdict(check(quote, "He said... “” []")) == "not_found"


def test_an_empty_record_holds_nothing():
    for documents in ([], [document("")]):
        assert verdict(Record(documents).check("The seal held for a while")) == "not_found"


def test_a_very_common_word_lists_only_some_occurrences_yet_is_found_at_its_pin():
    record = Record([document("Yes it is.\n\n" * 3000 + "\fYes.")])
    result = record.check("Yes")
    assert (result.passes, len(result.matches), result.more_matches) == (True, MOST_MATCHES, True)
    assert record.check("Yes", pin="p. 2").matches[0].page == 2
    assert verdict(record.check("Yes", pin="p. 3")) == "wrong_pin"


def test_a_search_that_gave_up_does_not_claim_absence():
    assert verdict(check(" . . . ".join(["aa"] * 40 + ["b"]), "aa " * 5000)) == "unchecked"


def test_a_batch_gives_the_same_answers_as_single_checks():
    sentences = [
        f"Pump {n} was tested on day {n * 7} and its seal held for {n % 9} hours."
        for n in range(80)
    ]
    source = document("\n\n".join(sentences + sentences[:5]))
    quotes = sentences + [sentence.replace("held", "leaked") for sentence in sentences]
    record = Record([source])
    assert [record.check(q) for q in quotes] == [Record([source]).check(q) for q in quotes]
