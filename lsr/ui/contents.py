"""The pages, in reading order."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    path: str
    title: str
    question: str

    @property
    def script(self) -> str:
        return f"pages/{self.path.replace('-', '_') or 'home'}.py"


PAGES = (
    Entry("", "Overview", "What is learned, and from what?"),
    Entry("noise", "Noise", "What does bounded noise do to a ranking?"),
    Entry("halfspaces", "Halfspaces", "How is one pair learned, and why not by logistic regression?"),
    Entry("tournament", "Tournament", "What if the pairs contradict each other?"),
    Entry("proper", "Proper", "How do k² vectors become one matrix?"),
    Entry("samples", "Samples", "How much data does it take?"),
    Entry("cones", "Cones", "How much mass moves when a cone turns?"),
    Entry("top-r", "Top-r", "Why kr and not k²?"),
    Entry("lower-bound", "Lower bound", "Why can nobody do with fewer than dk?"),
    Entry("data", "Your data", "Does it work on my rankings?"),
    Entry("notes", "Notes", "Where is each result of the paper?"),
)
