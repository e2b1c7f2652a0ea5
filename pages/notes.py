from itertools import groupby

from lsr.topics.notes import notes
from lsr.proofs import PAPER_URL
from lsr.ui import page

request = page.request()
page.lead(
    f"The paper is [*Linear Label Ranking with Bounded Noise*]({PAPER_URL}), by Fotakis, Kalavasis, Kontonis "
    "and Tzamos (NeurIPS 2022). **Each link opens a figure that shows the point.**"
)
page.show(request)

if request.view == "departures":
    page.prose(
        "The main theorems stand. Turning a proof into a program meets details that a reader passes over, "
        "and these are the ones that we met. [Our own proofs](proof?step=our-faces) are not peer reviewed."
    )
for part, group in groupby(notes(request.view), key=lambda note: note.part):
    if part:
        page.prose(f"### {part}")
    entries = [
        f"- **{page.as_text(note.name)}.** {page.as_text(note.says)} "
        + " · ".join(f"[{title} →]({link})" for title, link in note.links.items())
        for note in group
    ]
    page.prose("\n\n".join(entries))
