"""Experiments: sweeps of rankers over settings, broken assumptions, and the paper's open questions."""
