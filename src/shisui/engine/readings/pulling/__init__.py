"""Reaches the folders, servers and tables that loggers write to."""
