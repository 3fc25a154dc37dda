"""The pages that hand a link on: an invitation with its QR code, and a sign-in link."""

from collections.abc import Iterable

from rich.text import Text
from textual.app import ComposeResult

from ...reports.layout import note
from .dialogs import Dialog, Page
from .drawing.blocks import Block
from .drawing.tournament import draw_invitation
from .host import Host
from .widgets import Drawing, Key

_HOW_TO_COPY = "If your terminal will not copy it, hold Shift and drag over it."


class InvitePage(Dialog):
    def __init__(self, host: Host) -> None:
        self._invitation, self._with_qr = host.visit.invitation(), not host.visit.prefers.ascii_only
        super().__init__("Invite", [copy_key(host, self._invitation.link)])

    def body(self) -> ComposeResult:
        yield Drawing(self._draw, "invitation")

    def _draw(self, width: int, height: int) -> Block:
        lead, _, *notes = self._invitation.page()
        about = [lead[:-1] + ".", *notes, note(_HOW_TO_COPY)]
        return draw_invitation(self._invitation, about, width, height, with_qr=self._with_qr)


def link_page(host: Host, title: str, page: Iterable[Text]) -> Page:
    """The link is the second line."""
    lines = [*page, note(_HOW_TO_COPY)]
    return Page(title, lines, keys=[copy_key(host, lines[1].plain)])


def copy_key(host: Host, link: str) -> Key:
    return Key("c", "Copy the link", lambda: host.copy_to_clipboard(link))
