import pytest

from proofchart.v1.gateway_pb2 import CheckTextRequest

HISTORY = {"name": "history.txt", "text": "The museum opened in 1984."}


@pytest.mark.parametrize(("year", "passes"), [(1984, True), (1991, False)])
async def test_a_draft_is_checked_in_one_call(office, year, passes):
    content = f"# Origins\n\nThe museum opened in {year} [history].".encode()
    request = CheckTextRequest(name="draft.md", content=content, sources=[HISTORY])
    report = (await office.client.gateway.CheckText(request)).report
    assert (report.passes, report.summary.claims, bool(report.findings)) == (passes, 1, not passes)
