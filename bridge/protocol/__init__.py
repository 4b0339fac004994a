"""The messages between the Foundry module and the daemon. docs/protocol.md tells how they follow one another."""

PROTOCOL = 1
PRACTICE_SCENE = "EstocPractice000"  # its id in every world, so that a copy which the GM makes is not taken for it
