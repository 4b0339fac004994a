"""The one error that users are meant to see."""


class UserError(Exception):
    """Something that the user can put right. Its message is one sentence naming the file, place and remedy."""
