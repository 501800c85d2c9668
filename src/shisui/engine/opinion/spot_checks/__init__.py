"""The tables of official spot checks, as rows."""
