"""The one place where services are put together and run."""
