import asyncio
import stat
from dataclasses import replace

from proofchart.errors import Reason
from proofchart.rpc.channel import Connection
from proofchart.settings.environment import Settings
from proofchart.v1.case_pb2 import CreateCaseRequest, ListCasesRequest
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreItem
from proofchart.v1.scoring_pb2_grpc import ScoringServiceStub
from proofchart.wiring.local import local_store
from proofchart.wiring.roles import serve
from tests.support.office import refused


async def case_names(data):
    async with local_store(data, Settings()) as client:
        return [case.name for case in (await client.cases.ListCases(ListCasesRequest())).cases]


async def test_a_folder_with_no_store_is_not_given_one_by_a_read(tmp_path):
    with refused(Reason.INVALID_FIELD, "holds no store"):
        await case_names(tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


async def test_commands_at_the_same_time_take_turns(tmp_path):
    async def create(name):
        async with local_store(tmp_path, Settings(), create=True) as client:
            await client.cases.CreateCase(CreateCaseRequest(name=name))

    await asyncio.gather(*map(create, "abc"))
    assert await case_names(tmp_path) == ["a", "b", "c"]


async def test_a_served_store_is_reached_through_its_server_and_has_only_one(
    live_office, server_settings, tmp_path
):
    assert await case_names(tmp_path / "store") == ["Quayside v. Northmill"]
    with refused(Reason.UNAVAILABLE, "another process has the store"):
        async with serve("all", server_settings, data=tmp_path / "store"):
            pass
    assert await case_names(tmp_path / "store") == ["Quayside v. Northmill"]


async def test_only_its_user_can_read_a_store(live_office, tmp_path):
    for path in [tmp_path / "store", *(tmp_path / "store").iterdir()]:
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path.name


async def test_a_role_needs_the_service_key_unless_it_is_an_opened_engine(stack, tmp_path):
    keyless = Settings(listen="127.0.0.1:0")
    opened = replace(keyless, open_engine=True)
    for role, settings in (("scoring", keyless), ("chart", opened)):
        with refused(Reason.INVALID_FIELD, "PROOFCHART_SERVICE_KEY"):
            await stack.enter_async_context(serve(role, settings, data=tmp_path))
    running = await stack.enter_async_context(serve("scoring", opened, data=tmp_path))
    async with Connection(running.address, peer="scoring") as connection:
        request = ScoreEvidenceRequest(items=[ScoreItem(claim="c", source_doc="letter.pdf")])
        scored = await connection.stub(ScoringServiceStub).ScoreEvidence(request)
    assert scored.items[0].strength_score == 30
