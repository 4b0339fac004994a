"""The intent `stop_job`: ending a window's background job, which keeps what it has."""

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.protocol.intents import StopJob
from bridge.protocol.outbound import Reply, Show


def stop_job(context: RequestContext, changes: Changes, intent: StopJob) -> Reply:
    context.jobs.stop(context.job_key(intent.window))
    changes.notices.append(Show("", gms=True, only=intent.window))
    return context.reply()
