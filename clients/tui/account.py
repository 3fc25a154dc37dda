"""The account's own screens: sign-in links, and signing out."""

from ... import protocol as wire
from ...refusal import Refusal
from ..visit import pages
from ..visit.wording import IN_A_HAND, NO_WAY_BACK, REPLACES_LINK
from .dialogs import Dialog, Menu, are_you_sure
from .host import Host
from .links import link_page
from .widgets import Key


class Account:
    def __init__(self, host: Host) -> None:
        self._host, self._visit, self._ask = host, host.visit, host.visit.connection.ask
        self._once = Key("z", "A one-time sign-in link", lambda: self._link(False), once=True)
        self._lasting = Key("b", "A lasting link, to keep", lambda: self._link(True), once=True)

    async def menu(self) -> Dialog:
        about = f"You are {self._visit.table.me}. A sign-in link opens this account elsewhere."
        try:
            account = await self._ask(wire.GetAccount(), wire.Account)
        except Refusal as refusal:
            if refusal.code != "bad_frame":
                raise
            older = "This server is of an older release, with no lasting links or signing out."
            return Menu("Your account", f"{about} {older}", [self._once])
        about += f" {REPLACES_LINK}" * account.lasting
        out = Key("s", "Sign out", lambda: self._host.open(self._warning(account)), once=True)
        return Menu("Your account", about, [self._once, self._lasting, out])

    def _link(self, lasting: bool) -> None:
        async def page() -> Dialog:
            code = await self._ask(wire.GetSignInCode(lasting=lasting), wire.SignInCode)
            lines = pages.sign_in_page(self._visit.connection.address, self._visit.table.me, code)
            return link_page(self._host, "Sign in somewhere else", lines)

        self._host.fetch(page())

    def _warning(self, account: wire.Account) -> Menu:
        visit = self._visit
        way_back = "Your lasting link will sign you in again." if account.lasting else NO_WAY_BACK
        warnings = [way_back, IN_A_HAND if visit.table.in_round else None, visit.guest_warning()]
        go = Key("y", "Sign out and quit", lambda: self._host.attempt(visit.sign_out()), once=True)
        return are_you_sure(warnings, *[self._lasting] * (not account.lasting), go)
