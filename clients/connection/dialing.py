"""Opens a socket and says hello. Whatever goes wrong is a refusal that a person can act on."""

import asyncio
import socket
import ssl

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from ... import protocol as wire
from ...refusal import Refusal
from .address import Address

_SECONDS = 10


async def dial(address: Address, hello: wire.Hello) -> tuple[ClientConnection, list[wire.Message]]:
    """Returns the socket, and the first frame from its `Welcome` on. `no_server` may pass."""
    try:
        async with asyncio.timeout(_SECONDS):
            link = await connect(
                address.socket_url,
                compression=None,
                proxy=None if address.loopback else True,
                max_size=2**23,
                ping_interval=5,
                ping_timeout=_SECONDS,
                close_timeout=1,
            )
            try:
                return link, await _greet(link, hello)
            except BaseException:
                link.transport.abort()
                raise
    except Refusal:
        raise
    except (OSError, ValueError, ImportError, WebSocketException) as error:
        raise Refusal("no_server", _explain(address, error)) from None


async def _greet(link: ClientConnection, hello: wire.Hello) -> list[wire.Message]:
    await link.send(wire.encode(hello), text=True)
    frame = wire.decode_frame(await link.recv())
    for index, message in enumerate(frame):
        if isinstance(message, wire.Welcome):
            return frame[index:]
        if isinstance(message, wire.Goodbye) and message.retry:
            raise Refusal("no_server", message.message)
        if isinstance(message, wire.Refused | wire.Goodbye):
            raise Refusal(message.code, message.message)
    raise ValueError("no welcome")


def _explain(address: Address, error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            fix = "If the host made it themselves, set SSL_CERT_FILE to a copy of it."
            return f"The certificate of {address} is not trusted: {error.verify_message}. {fix}"
        case ssl.SSLError():
            return f"{address} does not speak TLS. Try http:// in place of https://."
        case socket.gaierror():
            return f"There is no host called {address.host}. Check the address."
        case TimeoutError():
            return f"No server at {address} answered in {_SECONDS} s. Check the address and port."
        case InvalidStatus():
            said = bytes(error.response.body or b"").decode(errors="replace").strip()
            reason = said if 0 < len(said) < 200 and said.isprintable() else "Check the address."
            return f"{address} refused the connection (HTTP {error.response.status_code}). {reason}"
        case OSError() if not isinstance(error, ConnectionResetError):
            fix = "Check the address, or start one with `upcard serve`."
            return f"Cannot connect: there is no server at {address}. {fix}"
        case _:
            other = "http://" if address.tls else "https://"
            return f"{address} did not answer as an upcard server. Check the port, or try {other}."
