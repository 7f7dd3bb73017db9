"""Students follow links to a real JupyterHub that runs the shipped configuration."""

import json
import os
import shutil
import socket
from pathlib import Path
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from traitlets.config.loader import PyFileConfigLoader

from lessons_lib.paths import NOTEBOOKS
from lessons_lib.tools import sources
from lessons_lib.tools.copies import extra_notebooks
from tests.browser.lab import CHROMIUM, ROOT

from .classroom import PROXY, REPOSITORY, classroom, wait_for_lesson

EDITED, OTHER = "00_start_here", "04_confusion_matrix"
ANSWER = "'the answer that Ada wrote'"
CORRECTION = "A correction from the teacher."
# Each kernel answers with the path of its connection file.
START_KERNELS = """count => Promise.all(Array.from({ length: count }, async () => {
    const kernel = await jupyterapp.serviceManager.kernels.startNew();
    const user_expressions = { file: "__import__('ipykernel').get_connection_file()" };
    const { content } = await kernel.requestExecute({ code: "", user_expressions }).done;
    return content.user_expressions.file.data["text/plain"].slice(1, -1);
}))"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    for found, reason in [
        (PROXY, "configurable-http-proxy is not on PATH. docs/hub.md says how to install it."),
        (CHROMIUM, "Chromium is not on PATH. Install it, or set CHROMIUM to its path."),
    ]:
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with classroom(tmp_path_factory.mktemp("hub")) as room:
        yield room


@pytest.fixture(scope="module")
def ada(room):
    """A student who has run a lesson, answered an exercise and saved."""
    lab = wait_for_lesson(room.log_in("ada", EDITED))
    assert lab.run_all()
    stub = next(cell for cell in sources.blank(EDITED).cells if sources.exercise_in(cell))
    lab.rewrite_and_run(stub.source, "...", ANSWER)
    lab.command("docmanager:save")
    return lab


def saved(room, student, lesson):
    notebook = nbformat.read(room.folder(student) / f"{lesson}.ipynb", as_version=4)
    nbformat.validate(notebook)
    return notebook


def text(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


def test_a_link_opens_the_students_own_copy(room, ada):
    assert ada.page.url.startswith(f"{room.url}/user/ada/lab")
    assert ada.path() == f"{REPOSITORY}/{EDITED}.ipynb"
    assert ANSWER in text(saved(room, "ada", EDITED))
    assert not any(cell.get("outputs") for cell in saved(room, "ada", OTHER).cells)


def test_a_second_student_gets_a_separate_copy(room, ada):
    ben = wait_for_lesson(room.log_in("ben", EDITED))
    assert ben.page.url.startswith(f"{room.url}/user/ben/lab")
    blank = extra_notebooks.linked(sources.blank(EDITED))
    assert text(blank) == "\n".join(ben.sources()) != "\n".join(ada.sources())
    adas_file = f"{room.url}/user/ada/files/{REPOSITORY}/{EDITED}.ipynb"
    assert ben.page.goto(adas_file).status == 403
    ben.page.close()


def test_an_update_arrives_and_loses_nothing(room, ada, tmp_path, monkeypatch):
    before = saved(room, "ada", EDITED)
    course = shutil.copytree(NOTEBOOKS, tmp_path / "course")
    monkeypatch.setattr(sources, "NOTEBOOKS", course)
    for lesson in (EDITED, OTHER):
        notebook = sources.read(lesson)
        notebook.cells[0].source += f"\n\n{CORRECTION}"
        # The very line that Ada answered, so that the merge has a conflict.
        stub = next(cell for cell in notebook.cells if sources.exercise_in(cell))
        stub.source = stub.source.replace("...", "(...)")
        for cell in (notebook.cells[0], stub):
            cell.id = cell.id[::-1]  # `lessons refresh` gives a changed cell a new id
        nbformat.write(notebook, course / f"{lesson}.ipynb")
    room.publish()

    ada.page.goto(room.link(EDITED))
    shown = wait_for_lesson(ada).sources()

    after = {lesson: saved(room, "ada", lesson) for lesson in sources.lessons()}
    work = [(cell.source, cell.get("outputs")) for cell in before.cells[1:]]
    assert [(cell.source, cell.get("outputs")) for cell in after[EDITED].cells[1:]] == work
    assert any(ANSWER in source for source in shown)
    assert CORRECTION in shown[0]
    assert text(after[OTHER]) == text(sources.blank(OTHER))


def test_it_listens_only_on_loopback_and_keeps_work_private(room, ada):
    everything = [room.process, *room.process.children(recursive=True)]
    sockets = [each for process in everything for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    for path in (room.scratch / "jupyterhub.sqlite", room.folder("ada")):
        assert not path.stat().st_mode & 0o077


def test_kernels_that_start_at_once_have_private_sockets_and_no_port_to_lose(room, ada):
    name = "a-student-whose-home-is-too-long-for-a-socket"
    student = wait_for_lesson(room.log_in(name, EDITED))
    files = student.page.evaluate(START_KERNELS, 4)
    assert len(set(files)) == 4
    (folder,) = {Path(file).parent for file in files}
    assert not folder.stat().st_mode & 0o077
    for file in files:
        connection = json.loads(Path(file).read_bytes())
        assert connection["transport"] == "ipc"
        assert connection["curve_publickey"]
        shell = Path(f"{connection['ip']}-{connection['shell_port']}")
        assert shell.is_socket()
        assert shell.parent == folder
    assert Path(*ada.page.evaluate(START_KERNELS, 1)).parent != folder

    student.page.goto(f"{room.url}/hub/home")
    student.page.click("#stop")
    student.page.wait_for_selector("#stop", state="hidden")
    assert not folder.exists()


@pytest.fixture
def config(monkeypatch):
    monkeypatch.setattr(os, "umask", lambda mask: mask)
    return PyFileConfigLoader("jupyterhub_config.py", str(ROOT / "hub")).load_config()


def test_servers_that_start_at_once_get_different_ports(config):
    spawners = [SimpleNamespace() for _ in range(200)]
    for spawner in spawners:
        config.Spawner.pre_spawn_hook(spawner)
    assert len({spawner.port for spawner in spawners}) == len(spawners)
    with socket.socket() as other, pytest.raises(OSError, match="in use"):
        other.bind(("127.0.0.1", spawners[0].port))


def test_the_shipped_login_admits_only_the_class(config):
    """The hub above replaces the login, so this reads the settings."""
    assert config.JupyterHub.authenticator_class == "pam"
    assert config.JupyterHub.spawner_class == "localprocess"
    assert config.PAMAuthenticator == {"allowed_groups": {"metrics-lessons"}}
    assert config.Authenticator == {"allow_existing_users": False}
