"""Who and what a report names."""
