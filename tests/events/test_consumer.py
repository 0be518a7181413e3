import asyncio

import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.events.consumer import Consumer
from proofchart.events.stream import FIELD, open_stream
from proofchart.v1.event_pb2 import EVENT_KIND_CHART_SAVED, EVENT_KIND_SOURCE_CHANGED, Event
from tests.support.office import refused, until


def numbered(*sequences, kind=EVENT_KIND_SOURCE_CHANGED):
    return [Event(case_id="case", kind=kind, sequence=each) for each in sequences]


class Member:
    """Consumes a group, and fails on the events that `fault` gives an exception for."""

    def __init__(self, stack, stream, group="group", fault=lambda event: None):
        self.stream, self.group, self.fault = stream, group, fault
        self.batches, self.tries, self.joins = [], 0, 0
        consumer = Consumer(
            stream, group, self.handle, self.join, reclaim_seconds=0.05, max_deliveries=3
        )
        self.task = asyncio.create_task(consumer.run())
        stack.push_async_callback(self.stop)

    def join(self):
        self.joins += 1

    async def handle(self, events):
        self.tries += 1
        for event in events:
            if fault := self.fault(event):
                raise fault
        self.batches.append([event.sequence for event in events])

    async def has_settled(self, *sequences):
        async def probe():
            handled = {sequence for batch in self.batches for sequence in batch}
            if handled >= set(sequences):
                pending = await self.stream.redis.xpending(self.stream.name, self.group)
                return not pending["pending"]
            return False

        await until(probe)

    async def stop(self):
        while not self.task.done():
            self.task.cancel()
            await asyncio.wait([self.task], timeout=0.1)


@pytest.fixture
async def stream(stack, redis):
    return await stack.enter_async_context(open_stream(redis.url, "test"))


async def test_each_group_gets_every_event_even_those_from_before_it_joined(stack, stream):
    await stream.redis.xgroup_create(stream.name, "two", "0", mkstream=True)
    await stream.publish(numbered(1, 2))
    one, two = Member(stack, stream, "one"), Member(stack, stream, "two")
    await stream.publish(numbered(3))
    for member in (one, two):
        await member.has_settled(1, 2, 3)
        assert [sequence for batch in member.batches for sequence in batch] == [1, 2, 3]


async def test_what_a_dead_member_left_unacknowledged_is_reclaimed(stack, stream):
    await stream.redis.xgroup_create(stream.name, "group", "0", mkstream=True)
    await stream.publish(numbered(*range(1, 251)))
    taken = await stream.redis.xreadgroup("group", "dead", {stream.name: ">"})
    assert len(taken[0][1]) == 250
    await Member(stack, stream).has_settled(*range(1, 251))


async def test_a_poison_event_is_set_aside_and_holds_up_no_other(stack, stream):
    await stream.publish(numbered(1, 2, 3))
    await stream.redis.xadd(stream.name, {FIELD: b"\xff not protobuf"})
    member = Member(stack, stream, fault=lambda event: event.sequence == 2 and ValueError())
    await member.has_settled(1, 3)
    dead = [fields for _, fields in await stream.redis.xrange(stream.dead_letters)]
    assert [fields[FIELD] for fields in dead] == [
        numbered(2)[0].SerializeToString(),
        b"\xff not protobuf",
    ]
    assert dead[0][b"group"] == b"group"


async def test_an_outage_of_a_dependency_is_not_poison(stack, stream):
    down = ProofchartError(Reason.UNAVAILABLE, "the scoring service cannot be reached")
    member = Member(stack, stream, fault=lambda event: member.tries <= 4 and down)
    await stream.publish(numbered(1))
    await member.has_settled(1)
    assert await stream.redis.xlen(stream.dead_letters) == 0


async def test_the_group_is_made_again_when_redis_comes_back_empty(stack, stream, redis):
    member = Member(stack, stream)
    await stream.publish(numbered(1))
    await member.has_settled(1)
    await redis.stop()
    with refused(Reason.UNAVAILABLE, "Redis"):
        await stream.publish(numbered(2))
    await redis.start()
    await stream.publish(numbered(2))
    await member.has_settled(2)
    assert member.joins >= 2


async def test_trimming_keeps_what_any_group_has_yet_to_acknowledge(stream):
    for group in ("quick", "slow"):
        await stream.redis.xgroup_create(stream.name, group, "0", mkstream=True)
    await stream.publish(numbered(1, 2, 3, 4))
    for group, acknowledged in (("quick", 4), ("slow", 2)):
        [(_, entries)] = await stream.redis.xreadgroup(group, "member", {stream.name: ">"})
        await stream.redis.xack(stream.name, group, *(id_ for id_, _ in entries[:acknowledged]))
    await stream.trim()
    kept = [Event.FromString(fields[FIELD]) for _, fields in await stream.redis.xrange(stream.name)]
    assert [event.sequence for event in kept] == [3, 4]


async def test_a_burst_of_edits_is_handled_together(stack, stream):
    member = Member(stack, stream)
    for event in numbered(*range(1, 101), kind=EVENT_KIND_CHART_SAVED):
        await stream.publish([event])
    await member.has_settled(*range(1, 101))
    assert len(member.batches) <= 5


async def test_a_redis_url_that_is_none_is_refused_by_its_setting():
    with refused(Reason.INVALID_FIELD, "PROOFCHART_REDIS_URL"):
        async with open_stream("127.0.0.1:6379", "test"):
            pass
