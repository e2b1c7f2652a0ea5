"""The paper's proofs, and ours, as steps whose two sides can be evaluated.

`outline` holds the text and what each step rests on. The other modules compute the sides, each side by
a route of its own, and `search` looks for the settings that bring them nearest.
"""
