"""Configures JupyterLab for the notebook controller. Mount this file in /usr/local/etc/jupyter."""

from __future__ import annotations

import os
from collections.abc import Awaitable

from jupyter_server.auth import PasswordIdentityProvider, User
from jupyter_server.base.handlers import JupyterHandler


class IdleCheckIdentityProvider(PasswordIdentityProvider):
    """Requires the token for every request except GET api/kernels.

    The controller sends no token and treats a rejected request as inactivity, so it would stop a busy notebook.
    The response contains each kernel's ID, name and activity, and grants no access to a kernel.
    """

    def get_user(self, handler: JupyterHandler) -> User | Awaitable[User | None] | None:
        request = handler.request
        if request.method == "GET" and request.path == handler.base_url + "api/kernels":
            return User("notebook-controller")
        return super().get_user(handler)


c.ServerApp.identity_provider_class = IdleCheckIdentityProvider
c.ServerApp.base_url = os.environ["NB_PREFIX"]
c.ServerApp.ip = "0.0.0.0"
c.ServerApp.port = 8888
c.ServerApp.open_browser = False
