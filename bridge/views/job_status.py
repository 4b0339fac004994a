"""The line at the head of a window that shows a background job: how it is going, and a button to stop it."""

from typing import Literal

from bridge.protocol.description import Box, Button, Node, Text
from bridge.protocol.intents import StopJob
from bridge.text import Speaker
from bridge.views.intents import carry

JobState = Literal["running", "done", "stopped", "failed"]


def job_status(voice: Speaker, window: str, state: JobState, doing: str) -> tuple[Node, ...]:
    """`doing` says what it is busy with, while it runs. One that is done has nothing to say."""
    if state == "running":
        stop = Button("stop", voice.say("job.stop"), carry(StopJob(window)))
        return (Box((stop, Text(doing, "quiet")), "row"),)
    if state == "failed":
        return (Text(voice.say("job.failed"), "bad"),)
    return (Text(voice.say("job.stopped"), "warning"),) if state == "stopped" else ()
