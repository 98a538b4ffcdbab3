"""Restricts webhook deliveries to public addresses, and keeps webhooks usable if their encryption key was lost.

MLflow validates a webhook's URL, but then follows redirects and resolves the host name again.
"""

import ipaddress
import logging
import socket

import requests
from cryptography.fernet import InvalidToken
from mlflow.environment_variables import _MLFLOW_WEBHOOK_ALLOW_PRIVATE_IPS
from mlflow.store.model_registry.dbmodels.models import EncryptedString
from mlflow.webhooks import delivery
from sqlalchemy import Dialect
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection

NAT64_NETWORK = ipaddress.ip_network("64:ff9b::/96")

logger = logging.getLogger("mlflow.dais")


def is_public_address(text: str) -> bool:
    """Reports whether text is a global unicast address. An IPv6 address that embeds an IPv4 address is judged by the latter."""
    address = ipaddress.ip_address(text)
    if address.version == 6:
        nat64_address = ipaddress.IPv4Address(address.packed[-4:]) if address in NAT64_NETWORK else None
        address = address.ipv4_mapped or address.sixtofour or nat64_address or address
    return address.is_global and not address.is_multicast and not address.is_reserved


class PublicAddressMixin:
    """Resolves the host once, and connects only to the validated addresses."""

    def _new_conn(self) -> socket.socket:
        addresses = [entry[4][0] for entry in socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)]
        if not all(map(is_public_address, addresses)):
            raise ValueError(f"webhook host {self.host!r} resolves to a non-public address")
        for address in addresses[:-1]:
            try:
                return socket.create_connection((address, self.port), self.timeout)
            except OSError as error:
                logger.info("Cannot connect to address %s of webhook host %s: %s", address, self.host, error)
        return socket.create_connection((addresses[-1], self.port), self.timeout)


class PublicHTTPConnection(PublicAddressMixin, HTTPConnection):
    pass


class PublicHTTPSConnection(PublicAddressMixin, HTTPSConnection):
    pass


class PublicHTTPConnectionPool(HTTPConnectionPool):
    ConnectionCls = PublicHTTPConnection


class PublicHTTPSConnectionPool(HTTPSConnectionPool):
    ConnectionCls = PublicHTTPSConnection


def restrict_webhook_connections() -> None:
    session: requests.Session = delivery._get_or_create_webhook_session()
    session.get_redirect_target = lambda _response: None
    if _MLFLOW_WEBHOOK_ALLOW_PRIVATE_IPS.get():
        return
    # Requests through an HTTP proxy use other pools, so the proxy itself may have a private address.
    for adapter in session.adapters.values():
        adapter.poolmanager.pool_classes_by_scheme = {"http": PublicHTTPConnectionPool, "https": PublicHTTPSConnectionPool}


def ignore_undecryptable_secrets() -> None:
    """Reads a secret that another key encrypted as unset. Otherwise, one such row fails every webhook query and delivery."""
    decrypt_secret = EncryptedString.process_result_value

    def decrypt_secret_or_ignore(column_type: EncryptedString, value: str | None, dialect: Dialect) -> str | None:
        try:
            return decrypt_secret(column_type, value, dialect)
        except InvalidToken:
            logger.warning("A webhook's secret was encrypted with another key; its deliveries are unsigned until it is set again")
            return None

    EncryptedString.process_result_value = decrypt_secret_or_ignore
