"""The module and a real daemon, played in Chromium on the stand-in."""
