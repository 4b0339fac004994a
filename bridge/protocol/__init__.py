"""The messages between the Foundry module and the daemon. docs/protocol.md tells how they follow one another."""

PROTOCOL = 1
