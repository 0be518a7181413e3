"""The `proofchart` command, a client of the gateway."""
