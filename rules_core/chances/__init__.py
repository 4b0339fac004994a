"""The arithmetic of odds, from which each verb works out its own."""
