import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest

from lsr.ui import uploads
from lsr.ui.uploads import NotTaken, Uploads
from tests.ui.test_routes import PLAIN


def run_apart(coroutine):
    """Playwright may have a loop running in this thread."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result(60)


async def send(store, owner, name, size=10):
    async def chunks():
        yield bytes(size)

    return await store.receive(owner, name, size, chunks())


def test_a_file_is_dropped_when_its_time_is_up_though_nobody_asks():
    async def run():
        store = Uploads(seconds=0.01)
        held = store.get("ann", file := await send(store, "ann", "a"))
        assert held.content == bytes(10)
        await asyncio.sleep(0.05)
        assert (held.content, store.get("ann", file)) == (b"", None)

    run_apart(run())


def test_a_visitor_pushes_out_only_their_own_files_and_the_total_is_bounded(monkeypatch):
    for name, value in {"MAX_BYTES": 10, "BYTES_EACH": 20, "BYTES_IN_ALL": 30, "LEAST_BYTES": 5}.items():
        monkeypatch.setattr(uploads, name, value)

    async def run():
        store = Uploads()
        theirs, own = await send(store, "bo", "b"), [await send(store, "ann", name) for name in "xyz"]
        assert [bool(store.get("ann", file)) for file in own] == [False, True, True]
        with pytest.raises(NotTaken, match="as many files as it can"):
            await send(store, "cy", "c", 1)
        with pytest.raises(NotTaken, match="the limit"):
            await send(store, "ann", "large", 11)
        store.forget("ann")
        assert store.get("cy", await send(store, "cy", "c"))
        assert store.get("bo", theirs)

    run_apart(run())


def test_a_link_opens_an_upload_only_for_the_browser_that_sent_it(server):
    ann, bo = (build_opener(HTTPCookieProcessor(CookieJar())) for _ in range(2))
    base, content = f"{server.url}/lsr-any", b"age,ranking\n20,tea>gin\n70,gin>tea\n"
    file = ann.open(Request(f"{base}/upload?name=a.csv", content, method="PUT"), timeout=60).read().decode()
    bo.open(Request(f"{base}/upload?name=b.csv", b"other", method="PUT"), timeout=60).close()
    query = {"source": "upload", "file": file, "tab": "reading"}

    def state(browser):
        body = json.dumps(PLAIN | {"path": "data", "query": query, "news": True, "opening": True}).encode()
        for _ in range(30):
            if not (envelope := json.load(browser.open(f"{base}/ask", body, 60))["envelope"])["progress"]:
                return envelope["drawing"]["words"]["state"]
        raise TimeoutError

    assert (state(ann), state(bo), state(build_opener())) == ("read", "gone", "gone")
    model = f"{base}/file?{urlencode({'path': 'data', 'name': 'model.json', 'query': json.dumps(query)})}"
    assert json.load(ann.open(model, timeout=60))["labels"] == ["tea", "gin"]
    with pytest.raises(HTTPError, match="404"):
        bo.open(model, timeout=60)
    ann.open(Request(f"{base}/upload", method="DELETE"), timeout=60).close()
    assert state(ann) == "gone"
