import pytest

from tests.adjudication.requests import branch, pro, verdict


def facts(*evidence):
    return len(verdict(branch("H", *evidence)).supporting_evidence)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Disk usage reached 91%", "disk usage reached 91%."),
        ("Disk usage reached 91%", "Usage of the disk hit 91 percent"),
        ("Disk usage reached 91%", "Disk utilization was at 91% overnight"),
        ("Latency rose by 1,500 ms", "An increase in latency of 1500 milliseconds"),
        ("At 02:14 there were 3 errors on 10 hosts", "10 hosts had 3 errors at 02:14."),
        ("The query rate dropped at 9:05", "At 09:05 the rate of queries fell"),
        ("Pool exhaustion was logged", "It was logged that the pool was exhausted"),
        ("Replica B went from 5 to 50", "REPLICA b WENT FROM  5 TO 50."),
        ("Three workers crashed", "3 of the workers were crashing"),
        ("The cache was not flushed", "The cache wasn’t flushed"),
        ("Миграция удалила индекс", "Индекс удалила миграция"),
    ],
)
def test_one_finding_in_other_words_counts_once_but_only_within_a_source(one, other):
    assert facts(pro(one, 0.6), pro(other, 0.5)) == 1
    assert facts(pro(one, 0.6), pro(other, 0.5, "another source")) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Disk usage reached 91%", "Disk usage reached 19%"),
        ("Disk usage reached 91%", "CPU usage reached 91%"),
        ("The cache was flushed at night", "The cache was not flushed at night"),
        ("Latency rose by 5 ms", "Latency fell by 5 ms"),
        ("Latency went from 5 to 50", "Latency went from 50 to 5"),
        ("The clock drifted 5 s", "The clock drifted -5 s"),
        ("Replica A failed its health check", "Replica B failed its health check"),
        ("The feature flag was turned on", "The feature flag was turned off"),
        ("The node rebooted at 02:14", "The node rebooted at 14:02"),
        ("The key expired on 2026-03-04", "The key expired on 2026-04-03"),
        ("There were 3 errors on 10 hosts", "There were 10 errors on 3 hosts"),
        ("The job wrote 5 rows to disk", "The job wrote 5 million rows to disk"),
        ("The workers crashed overnight", "Half of the workers crashed overnight"),
        ("The deploy passed, tests did not run", "The deploy did not pass, tests ran"),
        ("The backup job succeeded", "The backup job hardly succeeded"),
        ("The replica failed its check", "The third replica failed its check"),
        ("The ratio was .5", "The ratio was 5"),
        ("The replica failed its health check", "Replica B failed its health check"),
        ("The queue held 10³ jobs", "The queue held 103 jobs"),
    ],
)
def test_findings_that_differ_stay_apart(one, other):
    assert facts(pro(one, 0.6), pro(other, 0.5)) == 2


def test_a_vague_finding_does_not_join_two_facts():
    findings = ["Usage reached 91%", "Disk usage reached 91%", "CPU usage reached 91%"]
    assert facts(*(pro(finding, 0.5) for finding in findings)) == 2


def test_a_named_fact_counts_once_at_its_highest_confidence():
    result = verdict(
        branch(
            "H", pro("Seen", 0.4, "a", fact="x", id="1"), pro("Heard", 0.7, "b", fact="x", id="2")
        )
    )
    (fact,) = result.supporting_evidence
    assert (fact.fact, fact.finding, fact.mentions, fact.evidence_ids) == (
        "x",
        "Heard",
        2,
        ["1", "2"],
    )
    assert result.hypotheses[0].net == 0.7


def test_overlapping_spans_count_once_and_adjacent_ones_do_not():
    long = pro("Alpha", 0.5, start=0, end=50)
    assert facts(long, pro("Beta", 0.5, start=5, end=9), pro("Gamma", 0.5, start=49, end=60)) == 1
    assert facts(long, pro("Beta", 0.5, start=50, end=60)) == 2
    assert facts(long, pro("Beta", 0.5, "another source", start=5, end=9)) == 2


def test_copies_of_a_document_are_one_source():
    assert facts(pro("Late", 0.5, "a.pdf", origin="o"), pro("Late", 0.5, "b.pdf", origin="o")) == 1


def test_a_generated_label_never_takes_the_callers():
    assert facts(pro("Alpha", 0.5), pro("Beta", 0.5, fact="F1")) == 2


def test_spans_in_two_copies_overlap_only_where_their_words_do():
    def at(start, finding, source):
        return pro(finding, 0.5, source, origin="o", start=start, end=start + len(finding))

    first = at(0, "The valve failed on Monday", "a.txt")
    assert facts(first, at(20, "Monday was wet and cold", "copy.txt")) == 1
    assert facts(first, at(20, "The pump was replaced", "rewrapped.txt")) == 2
