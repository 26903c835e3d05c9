"""Put a log's rounds together from its rows, in whatever order they come."""
