"""What a double click starts: it installs the module, runs the daemon, and shows both in a small window.

It opens no socket of its own, so no web page can read the pairing code from it, or make it quit.
"""
