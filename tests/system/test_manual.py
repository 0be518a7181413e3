import asyncio
import os
import re
import sys

from tests.support.cluster import EXAMPLES, Cluster


async def test_the_python_example_in_the_manual_runs(stack, tmp_path):
    cluster = Cluster(stack, tmp_path / "store")
    address = (await cluster.start("all"))["address"]
    await cluster.command("assess", EXAMPLES / "quayside/case.yaml")
    token = (await cluster.command("token", "create", "owner"))["secret"]
    [code] = re.findall(
        r"```python\n(.*?)```", (EXAMPLES / "../docs/api.md").read_text("utf-8"), re.S
    )
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", code),
        cwd=tmp_path,
        env=os.environ | {"PROOFCHART_SERVER": address, "PROOFCHART_TOKEN": token},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    assert output.decode().splitlines() == [
        "Since this review, crane_invoice.txt changed.",
        "Look again at c4",
    ]
