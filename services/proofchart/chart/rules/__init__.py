"""What a chart means, in plain functions that know nothing of gRPC or SQL."""
