"""The app's pages, in reading order. A page's figures are the `TOPIC` of the folder named after it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    section: str
    path: str
    title: str
    question: str

    @property
    def name(self) -> str:
        """The name of the page's folder in lsr/topics/, and of its script in pages/ if it needs its own."""
        return self.path.replace("-", "_") or "home"


START, HOW, WHY, TRY, LOOK = "Start", "How it learns", "Why it works", "Try it", "Look up"
PAGES = (
    Entry(START, "", "Story and overview", "What is learned, and from what?"),
    Entry(START, "course", "Course", "A course on learning rankings"),
    Entry(HOW, "noise", "Noise", "How wrong can a report be?"),
    Entry(HOW, "halfspaces", "Halfspaces", "How is the line between two drinks learned?"),
    Entry(HOW, "tournament", "Tournament", "What if the pairs contradict each other?"),
    Entry(HOW, "proper", "Proper", "How do the lines become one arrow for each drink?"),
    Entry(HOW, "samples", "Samples", "How much data does it take?"),
    Entry(WHY, "cones", "Wrong favourites", "If the lines are a little off, who gets the wrong favourite?"),
    Entry(WHY, "top-r", "The first few places", "What if only the first few drinks matter?"),
    Entry(WHY, "lower-bound", "Difficult customers", "Can some customers be too hard to guess?"),
    Entry(WHY, "proof", "Proofs", "Why are the theorems true?"),
    Entry(TRY, "lab", "Laboratory", "What if the assumptions fail?"),
    Entry(TRY, "data", "Your data", "Does it work on real rankings?"),
    Entry(TRY, "rewards", "Reward models", "Do reward models use the wrong loss?"),
    Entry(TRY, "classroom", "Your class", "Can it learn the tastes of a class?"),
    Entry(LOOK, "notes", "Notes", "Where is each result of the paper?"),
)
ENTRIES = {entry.path: entry for entry in PAGES}
