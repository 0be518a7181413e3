"""The public door: authenticates, routes, and composes the services."""
