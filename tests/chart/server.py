"""A gateway with no worker, which several tests can share."""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from proofchart.client import Client
from proofchart.settings.environment import Settings
from proofchart.v1.access_pb2 import CreateOrganizationRequest
from proofchart.wiring.assembly import ENGINES, Assembly
from proofchart.wiring.folder import Folder
from tests.support.office import Office

SERVICE_KEY = "a key for tests"


@dataclass
class Server:
    address: str
    internal_address: str
    owner_token: str
    database: Path
    store: object

    async def new_organization(self, stack, folder):
        """Return a case of a new organization, as its administrator "ada" sees it."""
        async with Client(self.address, self.owner_token) as owner:
            request = CreateOrganizationRequest(name="A firm", admin="ada")
            created = await owner.access.CreateOrganization(request)
        return await Office.open(stack, self.address, created.secret, folder)


@asynccontextmanager
async def running(path, **settings):
    folder = Folder(path)
    folder.prepare(create=True)
    async with AsyncExitStack() as stack:
        assembly = Assembly(stack, Settings(service_key=SERVICE_KEY, models=False, **settings))
        store = await assembly.store(folder)
        internal = await assembly.internal(ENGINES, store)
        address = await assembly.gateway(await assembly.backends())
        yield Server(address, internal, assembly.owner_token, folder.database, store)
