"""The Redis stream that carries evidence-updated events."""
