"""The app as it is installed and served: from a wheel, after a restart, and behind nginx."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tools.harness import ROOT, Visitor, free_port, running, serve


def test_a_wheel_starts_elsewhere_on_loopback_with_its_theme(browser, tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--target", tmp_path / "site", ROOT], check=True)
    port = free_port()
    start = f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r}); from lsr.cli import main; main()"
    with running(
        [sys.executable, "-c", start, f"--server.port={port}", "--server.headless=true"], port, tmp_path
    ) as server:
        visitor = Visitor(browser, server.url).open("tournament")  # a subpage first, straight after the start
        assert visitor.numbers
        assert visitor.figure.evaluate("node => getComputedStyle(node).color") == "rgb(28, 36, 48)"
        listening = [
            each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
        ]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        assert "smallest" in visitor.open("proper", k=4).numbers  # from a worker process
        assert visitor.faults == []
        visitor.page.close()
    assert {each.name for each in (tmp_path / "site/lsr/data/tasters").iterdir()} == {
        "README.md",
        "tasters.csv",
    }


@pytest.mark.long
def test_a_reload_after_a_restart_restores_the_view(browser):
    with serve() as server:
        visitor = Visitor(browser, server.url).open("tournament").set("k", 7).drag("x", (50, -70))
        before = visitor.data
    with serve(port=server.port):
        visitor.page.reload()
        expect(visitor.handle("x")).to_be_visible(timeout=30_000)
        assert visitor.settle().data == before
        visitor.page.close()


@pytest.mark.long
def test_the_nginx_recipe_spreads_visitors_under_a_sub_path(browser, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    flag, port = "--server.baseUrlPath=ranking", free_port()
    with serve(flag) as first, serve(flag) as second:
        recipe = (ROOT / "docs/nginx.conf").read_text("utf-8")
        for old, new in [
            (":8501", f":{first.port}"),
            (":8502", f":{second.port}"),
            ("8080", f"127.0.0.1:{port}"),
            ("access_log off;", ""),
        ]:
            recipe = recipe.replace(old, new)
        folders = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        log = "log_format copies '$ranking_visitor $upstream_addr'; access_log log copies;"
        alone = "daemon off; master_process off; pid pid; events {}"
        (tmp_path / "conf").write_text(f"{alone} http {{ {folders} {log} {recipe} }}")
        with running([nginx, "-p", str(tmp_path), "-c", "conf", "-e", "stderr"], port) as proxy:
            visitor = Visitor(browser, f"{proxy.url}/ranking").open("proper", k=4)
            assert "smallest" in visitor.numbers  # the later stages have arrived too
            assert len(visitor.go("Story and overview").set("k", 5).data["rows"]) == 5
            visitor.figure.get_by_label("Figure menu").click()
            with visitor.page.expect_download() as download:
                visitor.figure.locator("a[download]").first.click()
            assert (download.value.failure(), visitor.faults) == (None, [])
            visitor.open("data", source="iris").page.locator("input[type=file]").first.set_input_files(
                ROOT / "tests/data/cases/arena.csv"
            )
            visitor.wait_for(source="upload").page.reload()
            assert visitor.settle().numbers["rows"] == 12
            for _ in range(30):
                visitor.page.context.clear_cookies()
                visitor.page.request.get(f"{proxy.url}/ranking/_stcore/health")
            visitor.page.close()
    visits = {tuple(line.split()) for line in (tmp_path / "log").read_text().splitlines()}
    assert len({copy for _, copy in visits}) == 2
    assert len({name for name, _ in visits}) == len(visits)
