"""What a host is told as their server starts: the links to hand out."""

import ipaddress
from collections.abc import Iterator
from urllib.parse import urlencode

import click
import ifaddr
import segno

from ...reports.terminal import needs_ascii
from ...server.server import Server


def announce(server: Server) -> None:
    config, (url, *others) = server.config, _addresses(server)
    click.echo(f"upcard is serving play-money tables at {server.url}")
    lobby = _link(server, url)
    quoted = lobby if lobby == url else f'"{lobby}"'
    click.echo(f"  In a browser:   {lobby}\n  In a terminal:  upcard join {quoted}")
    if others:
        click.echo(f"  Also at:        {'  '.join(others)}")
    places = dict(_places(server, url))
    for title, link in places.items():
        click.echo(f"  {title}: {link}")
    for name, code in server.unclaimed_hosts.items():
        link = f"{url.rstrip('/')}/#{urlencode({'name': name, 'signin': code})}"
        click.echo(f"  For {name} alone, to sign in as a host: {link}")
    if config.host == "127.0.0.1" and not config.public_url:
        click.echo("  For friends on your network, add --lan.")
    if not needs_ascii():
        # Where the lobby would show a newcomer nothing, the first private place is the evening's.
        public = any(not table.door.code for table in server.house.lobby.tables.values())
        title, link = ("The lobby", lobby) if public or not places else next(iter(places.items()))
        click.echo(f"{title}, for a phone's camera:")
        segno.make_qr(link, error="l").terminal(compact=True, border=2)
    click.echo(f"Balances and rounds are in {server.database}. Ctrl-C stops it.")


def lan_addresses() -> list[str]:
    """Home networks first, since 172.x is most often a container bridge."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ipaddress.IPv4Address(ip) for ip in found if isinstance(ip, str))
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def _addresses(server: Server) -> list[str]:
    config, scheme = server.config, server.url.partition(":")[0]
    if config.public_url:
        return [f"{config.public_base}/"]
    lan = lan_addresses() if config.host == "0.0.0.0" else []
    return [f"{scheme}://{address}:{server.port}" for address in lan] or [server.url]


def _places(server: Server, url: str) -> Iterator[tuple[str, str]]:
    """The configuration's own, with their codes as they are now."""
    for cup in server.house.calendar.listed():
        if not cup.door.maker:
            link = _link(server, url, tournament=cup.name, code=cup.door.code)
            yield f"The tournament {cup.name}", link
    for table in server.house.lobby.tables.values():
        if table.door.code and not table.door.maker:
            link = _link(server, url, table=table.name, code=table.door.code)
            yield f"The private table {table.name}", link


def _link(server: Server, url: str, **parts: str | None) -> str:
    parts["register"] = server.config.registration_code
    fragment = urlencode({key: value for key, value in parts.items() if value})
    return f"{url.rstrip('/')}/#{fragment}" if fragment else url
