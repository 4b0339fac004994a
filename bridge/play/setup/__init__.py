"""The GM's Setup window: all that is done to the data folder from Foundry. `window.py` lists its tabs."""
