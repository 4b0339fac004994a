"""Building the self-contained program, trying it, and the files of a release."""
