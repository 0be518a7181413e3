"""The entry point. It imports only click, so that help is instant; a command loads when it runs."""

from importlib import import_module
from typing import Any

import click

# Each name is a module of `commands`, and the click command within it.
COMMANDS = {
    "assess": "Load a case file, then score, argue and weigh its charts.",
    "read": "Show what can be read from files, and what cannot.",
    "quote": "Check that quotes are in the record, word for word.",
    "check": "Check a draft's claims and quotations against its sources.",
    "find": "Find the evidence for and against a statement.",
    "search": "Find passages in a case's sources.",
    "suggest": "Propose evidence on both sides of a chart's claims.",
    "article": "Take an article from plan and research to draft and approval.",
    "deliberate": "Hear what the other side will attack, and what would answer it.",
    "adjudicate": "Weigh competing causes, and say what to test next.",
    "review": "Sign off a chart as it stands.",
    "chart": "Show, list, create, update or delete charts.",
    "claim": "Add, reword, back, rate, move or remove a chart's claims.",
    "evidence": "Cite, list, rate, judge, re-anchor or remove evidence.",
    "gap": "Record or remove proof that is known to be missing.",
    "critique": "File or withdraw an attack on a claim.",
    "defense": "File or withdraw an answer to a critique.",
    "source": "Add, read, restrict or remove a case's documents.",
    "case": "Create, list, show or update cases.",
    "activity": "List what happened in a case.",
    "watch": "Follow a case's events as they happen.",
    "score": "Score the evidence in a JSON or YAML file.",
    "serve": "Run the server, or one of its services.",
    "token": "Create, list or revoke tokens.",
    "member": "Add, list or update people and agents.",
    "grant": "Say who may open a case.",
    "organization": "Create an organization.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        if name is None:
            return None, None, rest
        return name, getattr(import_module(f"proofchart.cli.commands.{name}"), name), rest

    def invoke(self, ctx: click.Context) -> Any:
        from proofchart.cli.failures import exit_status_on_failure

        with exit_status_on_failure():
            return super().invoke(ctx)


@click.group(
    cls=LazyGroup,
    commands=[click.Command(name, short_help=summary) for name, summary in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start with: proofchart assess CASE.yaml",
)
@click.version_option(package_name="proofchart", prog_name="proofchart")
def main() -> None:
    """What in the record supports a claim, how well it survives challenge, and whether the
    sign-off on it still holds.

    Options follow the command. Every command takes --json and --help.
    """
