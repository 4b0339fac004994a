"""The Foundry module as Estoc ships it, where it is installed, and the checks of `estoc doctor`."""
