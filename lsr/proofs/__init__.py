"""The paper's proofs, and ours, as steps whose two sides can be evaluated.

`outline` holds the text and what each step rests on. The other modules compute the sides, each side by
a route of its own, and `search` looks for the settings that bring them nearest.
"""

PAPER_URL = (
    "https://papers.nips.cc/paper_files/paper/2022/hash/"
    "64792f7bd5d400c9ac310c6fef97ef2d-Abstract-Conference.html"
)
