"""What one visitor has on the data page. An upload stays in their session, and ends with it.

How a file is read is in the URL, so it outlasts a reload, a cut connection and a restart. The file does not.
"""

import gc
import hashlib
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lsr.data.options import Options, ReadError
from lsr.topics.data import FIRST, OF_ONE_FILE, OF_ONE_READING, UPLOAD
from lsr.topics.data.corrections import link_of, options_of
from lsr.topics.data.study import File, Study, example, example_file
from lsr.figures.request import Request
from lsr.ui import page

UNWATCHED_SECONDS = 3  # then the fits pause, until the page asks again


@dataclass(frozen=True)
class Refusal:
    """`over` is the source that was showing. The message goes when that changes."""

    file: File
    options: Options
    message: str
    columns: tuple[str, ...]
    cell: str
    over: str


class Desk:
    def __init__(self) -> None:
        self.upload: Study | None = None
        self.waiting: tuple[File, Options | None] | None = None
        self.refusal: Refusal | None = None
        self.serial = 0  # in widget keys, so that widgets start afresh with each reading
        self._working: tuple[Study, threading.Thread] | None = None
        self._watched = 0.0
        self._forgetting: threading.Timer | None = None

    def receive(self, name: str, content: bytes) -> None:
        self.waiting = File(name, content), None
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_session_files(
                context.session_id
            )  # or Streamlit would keep a copy

    def open(self, request: Request) -> tuple[Request, Study]:
        """Read whatever is waiting, or whatever the link asks for. What cannot be read changes nothing."""
        if self.refusal and self.refusal.over != request.values.source:
            self.dismiss()
        if waiting := self.waiting:
            (file, options), self.waiting = waiting, None
            if options is None:  # a file that is chosen again gets its corrections back
                again = request.values.file == _fingerprint(file)
                options = options_of(request.values) if again else Options()
            if study := self._read(file, options, request):
                self.dismiss()
                same = request.values.file == _fingerprint(file) and options == options_of(request.values)
                return _showing(request, study, {} if same else dict.fromkeys(OF_ONE_READING)), study
        source, curved, upload = request.values.source, request.values.curved, self.upload
        if source != UPLOAD:
            study = self._read(example_file(source), options_of(request.values), request)
            return (
                (request, study)
                if study
                else (page.corrected(request, link_of(Options())), example(source, Options(), curved))
            )
        if upload is None:
            return request, example(FIRST, Options(), curved)
        options = (
            options_of(request.values) if request.values.file == _fingerprint(upload.file) else upload.options
        )
        study = self._read(upload.file, options, request) or upload
        return _showing(request, study, {}), study

    def _read(self, file: File, options: Options, request: Request) -> Study | None:
        curved, last = request.values.curved, self.upload
        try:
            if file.example:
                return example(file.example, options, curved)
            if not (last and last.file is file and (last.options, last.curved) == (options, curved)):
                with st.spinner("Reading the file…", show_time=True):
                    self.upload = Study(file, options, curved)
            return self.upload
        except ReadError as error:
            self.refusal = Refusal(
                file, options, str(error), error.columns, error.cell, request.values.source
            )
            self.serial += 1
            return None

    def work_on(self, study: Study) -> None:
        """Go on fitting in a thread, for as long as the page keeps calling this."""
        self._watched = time.monotonic()
        if study.progress and not (
            self._working and self._working[0] is study and self._working[1].is_alive()
        ):
            self._working = study, threading.Thread(target=self._work, args=(study,), daemon=True)
            self._working[1].start()

    def _work(self, study: Study) -> None:
        while (
            self._working
            and self._working[0] is study
            and time.monotonic() < self._watched + UNWATCHED_SECONDS
            and study.step()
        ):
            pass

    def pause(self) -> None:
        self._working = None

    def dismiss(self) -> None:
        self.refusal = None
        self.serial += 1

    def forget(self) -> None:
        self.upload = self.waiting = self.refusal = self._working = None
        gc.collect()  # a study and its unfinished work refer to each other

    def forget_soon(self) -> None:
        """Streamlit drops an expired session only when another visitor comes or goes, which may be never."""
        self.stay()
        self._forgetting = threading.Timer(st.get_option("server.disconnectedSessionTTL"), self.forget)
        self._forgetting.daemon = True
        self._forgetting.start()

    def stay(self) -> None:
        if self._forgetting:
            self._forgetting.cancel()


def current() -> Desk:
    desk: Desk = st.session_state.setdefault("data-desk", Desk())
    desk.stay()
    _while_connected(desk)
    _run_again_on_reconnecting()
    return desk


@st.cache_resource(scope="session", on_release=Desk.forget_soon, show_spinner=False)
def _while_connected(_desk: Desk) -> Desk:
    return _desk


@st.fragment(run_every=3600)
def _run_again_on_reconnecting() -> None:
    """Streamlit reruns a reconnected page only if it has a timed fragment. Without that, a page whose session
    has ended would look alive, while its downloads and uploads failed."""


def _fingerprint(file: File) -> str:
    return hashlib.sha256(file.name.encode(errors="replace")).hexdigest()[:8]


def _showing(request: Request, study: Study, changes: Mapping[str, None]) -> Request:
    """The request whose link names this study's file and reading."""
    source = study.file.example or UPLOAD
    wanted = {
        "file": None if study.file.example else _fingerprint(study.file),
        **link_of(study.options),
        **changes,
    }
    if source != request.values.source:
        wanted = {**dict.fromkeys(OF_ONE_FILE), **wanted, "source": source}
    elif not (wanted := {name: text for name, text in wanted.items() if request.query.get(name) != text}):
        return request
    return page.corrected(request, wanted)
