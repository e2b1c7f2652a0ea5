"""The bundler keeps a module's meaning, or refuses it."""

import pytest

from lsr.figures.bundle import bundle


def bundled(folder, **sources):
    (folder / "figures/web").mkdir(parents=True)
    (folder / "figures/web/style.js").write_text("export function addStyle() {}\n")
    for name, source in sources.items():
        (folder / f"{name}.js").write_text(source + "\n")
    return bundle(["main.js"], folder)


@pytest.mark.parametrize(
    ("main", "says"),
    [
        ("export const A = 1, B = 2;", "one constant at a time"),
        ('export const A = f(1, ";"),\n  B = [2];', "one constant at a time"),
        ('import { B } from "./other.js";', "other.js does not export B"),
        ('import whole from "./other.js";', "does not export default"),
        ('import { A } from "./absent.js";', "absent.js: there is no such file"),
        ('import * as all from "./other.js";', "cannot read"),
        ('import "./other.js";', "cannot read"),
        ("export let A = 1;", "cannot read"),
        ("export const { A, B } = {};", "cannot read"),
        ("const A = 1;\nexport { A };", "cannot read"),
        ('import { A } from "./main.js";\nexport const B = A;', "in a circle"),
    ],
)
def test_what_it_cannot_handle_is_refused(tmp_path, main, says):
    with pytest.raises(SyntaxError, match=says):
        bundled(tmp_path, main=main, other="export const A = 1;")


def test_text_and_commas_in_brackets_are_kept(tmp_path):
    text = "`first\n    // indented\n  last`"
    script = bundled(tmp_path, main=f'export const A = [1, 2].join(", ");\nexport const B = {text};')
    assert (text in script, "return { A: A, B: B }" in script) == (True, True)
