"""Where the times and values stand in a vendor's file, and reading them from there."""
