def test_a_stroke_paints_the_features_into_the_link(visit):
    visitor = visit("lab", features="painted", k=3, seeds=1, sizes="20_40")
    x, y = visitor.centre(visitor.figure.locator("canvas").first)
    visitor.page.mouse.move(x + 40, y - 40)
    visitor.page.mouse.down()
    visitor.page.mouse.move(x + 120, y - 40, steps=8)
    visitor.page.mouse.up()
    assert len(visitor.settle().settings["dabs"].split("_")) >= 6
    assert min(across for across, _ in visitor.data["points"]) > 0
    assert "dabs" not in visitor.click("Paint your own").settings
