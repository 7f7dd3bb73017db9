"""A JupyterHub for one class on one Linux machine. docs/hub.md says how to run it."""

import os
import socket
import sys

from jupyterhub.spawner import Spawner
from traitlets.config import Config

from lessons_lib.tools.launch import lab

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821 (JupyterHub supplies it)

# The hub's database, and everything that a student saves, is private to its owner.
os.umask(0o077)

# Passwords cross this port unencrypted, so publish it only through an HTTPS proxy.
port = int(os.environ.get("LESSONS_HUB_PORT", "8000"))
c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{port + 1}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{port + 2}"

# Members of one Unix group log in with their own passwords, and run under their own accounts.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"metrics-lessons"}
# Otherwise someone who has logged in once could stay after leaving the group.
c.Authenticator.allow_existing_users = False
c.JupyterHub.spawner_class = "localprocess"

# A student's server, with a private folder for its kernels' sockets. That is not in their home,
# because a socket's path can have only 107 bytes, of which Jupyter's name for it takes 50.
SERVER = """
import fcntl, os, tempfile
with tempfile.TemporaryDirectory(prefix="kernels-", dir="/tmp") as folder:
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # systemd spares a locked folder
    os.environ["JUPYTER_RUNTIME_DIR"] = folder
    from jupyterhub.singleuser import main
    main()
"""


def reserve_a_port(spawner: Spawner) -> None:
    """JupyterHub would let go of the port, and could give it to a second server that is starting.

    The server can still listen on it, as this socket allows reuse and does not listen.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    spawner.port, spawner.reservation = reservation.getsockname()[1], reservation


c.Spawner.pre_spawn_hook = reserve_a_port
# nbgitpuller installs nothing, so students use the hub's environment, which has the course.
# -P, or a random.py in a home folder would stop that student's server from starting.
c.Spawner.cmd = [sys.executable, "-P", "-c", SERVER]
c.Spawner.default_url = "/lab"
c.Spawner.args = [
    f"--LabApp.app_settings_dir={lab.SETTINGS}",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    # Kernels that start together can pick the same TCP port, and then one of them dies.
    "--KernelManager.transport=ipc",
    "--MappingKernelManager.transport_encryption=auto",
]
# A whole class starts at once, and each kernel would otherwise take a thread for every core.
c.Spawner.http_timeout = 120
c.Spawner.environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
