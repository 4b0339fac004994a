"""The project's tools that are written in Python."""
