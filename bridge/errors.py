"""What users are told of things that are wrong: an error, or a finding of `estoc doctor`."""

from typing import Literal, NamedTuple


class UserError(Exception):
    """Something that the user can put right. Its message is one sentence naming the file, place and remedy."""


class Diagnosis(NamedTuple):
    """What one of `estoc doctor`'s checks found."""

    state: Literal["ok", "note", "problem"]
    subject: str
    text: str

    @property
    def line(self) -> str:
        return f"{self.state:<8} {self.subject}: {self.text}"
