"""Estoc's speed against its floors: see docs/speed.md. It is no part of the product or of the tests."""
