from lsr.ui import page, sample_file

request = page.request()
page.lead(
    "At each [point x](#x), a hidden [matrix W\\*](#matrix) ranks [k](#k) labels. We must learn it from "
    "[N](#n) noisy rankings. **Drag a lettered row of W\\*, or slide [η](#eta) and N.**"
)
figure = page.show(request)
page.show_code(figure)
sample_file.offer(request)
