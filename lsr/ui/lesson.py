from contextlib import contextmanager


def current():
    return None


def invite(link):
    pass


@contextmanager
def around(slot, link):
    yield
