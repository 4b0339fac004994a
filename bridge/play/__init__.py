"""One request, from its facts to its answer, with no socket. `serving.serve` is the way in.

A function that takes only a `RequestContext` reads; one that also takes `Changes` may change the fight.
"""
