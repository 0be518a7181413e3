"""E: an empty call over two bare grpc.aio hops, with none of Proofchart's code.

Run as a program, this is the two servers. They share a process, as the all-in-one server's do.
"""

import asyncio
import sys
from contextlib import asynccontextmanager

import grpc
import uvloop

METHOD = "/floor.Floor/Empty"


async def _listen(behavior):
    server = grpc.aio.server()
    handlers = {"Empty": grpc.unary_unary_rpc_method_handler(behavior)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("floor.Floor", handlers)])
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    return server, address


async def _serve():
    async def answer(request, context):
        return b""

    async def forward(request, context):
        return await onward(request)

    _inner, address = await _listen(answer)
    onward = grpc.aio.insecure_channel(address).unary_unary(METHOD)
    outer, address = await _listen(forward)
    print(address, flush=True)
    await outer.wait_for_termination()


@asynccontextmanager
async def empty_call():
    process = await asyncio.create_subprocess_exec(
        sys.executable, __file__, stdout=asyncio.subprocess.PIPE
    )
    try:
        address = (await process.stdout.readline()).decode().strip()
        async with grpc.aio.insecure_channel(address) as channel:
            call = channel.unary_unary(METHOD)
            yield lambda: call(b"")
    finally:
        process.kill()
        await process.wait()


if __name__ == "__main__":
    uvloop.run(_serve())
