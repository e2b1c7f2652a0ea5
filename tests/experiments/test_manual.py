import re
from pathlib import Path


def test_the_examples_in_the_manual_run():
    manual = (Path(__file__).parents[2] / "docs" / "lab.md").read_text("utf-8")
    names = {"__name__": "manual"}  # so the cluster, which another test covers, is not started
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert names["table"].failure.isna().all()
    assert names["case"].ratio.low > 0.2
