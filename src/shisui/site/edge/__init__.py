"""What every request passes before a view, and what is said about it afterwards."""
