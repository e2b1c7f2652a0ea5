from tests.ui.driver import Shown


def test_x():
    Shown("").check_code()
    Shown("noise", k=3).check_code()
