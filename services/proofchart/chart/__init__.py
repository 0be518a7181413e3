"""The service that owns all stored state: cases, sources, charts and reviews."""
