"""The chronicle: a fight told round by round, in a window, as a journal entry or as a Markdown file."""
