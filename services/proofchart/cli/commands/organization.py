import click

from proofchart.cli import views
from proofchart.cli.session import Session, on_store
from proofchart.v1.access_pb2 import CreateOrganizationRequest


@click.group()
def organization() -> None:
    """Create an organization. Organizations share a server, and nothing else."""


@organization.command()
@click.argument("name")
@click.option("--admin", required=True, metavar="NAME", help="Its first administrator.")
@on_store()
async def create(session: Session, name: str, admin: str) -> None:
    """Create an organization, and print its administrator's token."""
    request = CreateOrganizationRequest(name=name, admin=admin)
    response = await session.client.access.CreateOrganization(request)
    holder = f"{response.admin.name}, administrator of {name}"
    session.show(response, lambda: views.access.secret(holder, response.secret))
