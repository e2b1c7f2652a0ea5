from lsr.noise import NOISE_MODELS
from lsr.ui import page, sample_file

request = page.request()
page.lead(
    "*Bounded* means that at any x, any pair is flipped with a chance of at most [η](#eta) < ½. "
    "**Raise N until the dots settle on the exact rates, then change the model.**"
)
figure = page.show(request)

model = NOISE_MODELS[request.values.noise]
page.prose(f"""
    ### {model.title} noise
    {model.description}

    Every model here is calibrated so that η is its largest flip chance (Definition 1). A pair's
    *average* rate can be well below η, because the pair is not at its most fragile everywhere. The
    *exact* rate is that average, over the points of this sample. About one interval in twenty misses it.
""")
page.remember("The bound limits each pair, not the whole ranking. Each pair is right more often than wrong.")
page.show_code(figure)
sample_file.offer(request)
