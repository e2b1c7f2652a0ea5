from lsr.noise import NOISE_MODELS
from lsr.ui import page, sample_file

LEADS = {
    "rates": "The café's customers sometimes swapped two drinks. The chance of such a flip may depend on the "
    "customer [x](#x) in any way, so long as it never exceeds a limit [η](#eta) below ½: that is *Massart "
    "noise*. **Change the noise, and watch the map.**",
    "adversary": "Now you choose which customers may swap Bubble tea and Cocoa, with chance [η](#eta). "
    "[Logistic regression](#logistic), the usual way to fit a line, competes with the story's "
    "[Massart learner](#massart-learner). **Paint on the plane, and try to fool them.** A stroke that "
    "starts on paint rubs it out.",
}

request = page.request()
page.lead(LEADS[request.view])
figure = page.show(request)

if request.view == "adversary":
    page.prose("""
        ### Why one is fooled, and the other is not
        Logistic regression gives every customer a say. With [bell-curve](#gaussian) tastes, its line ends up
        at right angles to the arrow from the average Cocoa dot to the average Bubble tea dot. Lopsided flips
        move those averages sideways, and more customers only measure the wrong line more exactly.

        Paint on exactly opposite sides of the centre pulls the same way, so two opposite wedges do most harm.
        An even coat does none, and nor does painting one half of the disc.

        A Massart learner listens ever more to the customers close to its own line. If that line is off,
        then most reports between it and the true line speak against it, whatever you paint, because η is
        below ½. So it keeps turning towards the truth. You can slow it down, and as η nears ½ it may
        need far more customers than this page offers.

        The paper needs such a learner for each pair, and takes it from earlier work.
        [Watch one learn](halfspaces). The comparison with logistic regression is ours, and so is the most that
        it can be tilted, arcsin(η / (1 − η)).
    """)
    page.remember("More data cures random error, but not a tilt. Bounded noise needs a learner built for it.")
    page.show_code(figure)
else:
    model = NOISE_MODELS[request.values.noise]
    bounded = (
        "Every built-in model is calibrated so that η is its largest flip chance (Definition 1)."
        if model.exact
        else "This model is a plugin's. Its chances are estimated from repeated calls, and η need not bound them."
    )
    page.prose(f"""
        ### {page.as_text(model.title)} noise
        {page.as_text(model.description)}

        The map shows η(x), one pair's chance of a flip at each point. The paper calls the noise *bounded*,
        and for a single pair it is known as Massart noise. {bounded}

        The charts count flips in a sample of [N](#n) rankings of [k](#k) [labels](#label). A pair's
        *average* rate can be well below η, because the pair is not at its most fragile everywhere. The
        dashes are that average, over the points of this sample. Raise N and the dots settle on them; about
        one [interval](#interval) in twenty misses.

        A learner is not told η(x), and must cope with the worst. [Be the adversary](?view=adversary), and
        paint one yourself.
    """)
    page.remember(
        "The bound limits each pair, not the whole ranking. Each pair is right more often than wrong."
    )
    page.show_code(figure)
    sample_file.offer(request)
