"""One of each browser for all the tests, which therefore share an event loop."""

import contextlib
import inspect
import re
import shutil

import live
import pytest
import pytest_asyncio
from fakes import FakeClock
from playwright.async_api import async_playwright, expect

PATIENCE_MS = 45_000
"""Enough for the solver's first compile, on a busy machine."""

ARMING_MS = 400

LAN_HOST = "tables.test"
"""Leads to loopback, but the browser treats it as any plain-HTTP address on a home network."""

# The first two would draw an unseen address bar for each profile, at a second apiece.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("MediaRouter", "DialMediaRouteProvider", "OptimizationHints", "Translate"),
    *("HttpsUpgrades", "PaintHolding", "AutofillServerCommunication"),
)
FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update"),
    f"--disable-features={','.join(UNWANTED)}",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
)
PREFERENCES = {
    "network.dns.localDomains": LAN_HOST,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    "ui.prefersReducedMotion": 1,
}

expect.set_options(timeout=PATIENCE_MS)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def driver():
    async with async_playwright() as playwright:
        yield playwright


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"This test needs {names[0]} on PATH.")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(driver):
    path = installed("chromium", "chromium-browser")
    return await driver.chromium.launch(executable_path=path, args=FLAGS)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def firefox(driver):
    """Mozilla's own build, rather than Playwright's patched one."""
    path = installed("firefox", "firefox-esr")
    return await driver.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=PREFERENCES
    )


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox_too"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest_asyncio.fixture(loop_scope="session")
async def serve(tmp_path):
    """The usual fixture, on the browser's loop."""
    async with contextlib.asynccontextmanager(inspect.unwrap(live.serve))(tmp_path) as start:
        yield start


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, serve):
    """`await visit(server, "Ada")` seats Ada at table `t`, in a browser profile of her own.

    `prepare` gets the page before it loads. Other keys go to Playwright's `new_context`. A script
    error, or a breach of the Content-Security-Policy, fails the test.
    """
    faults = []

    def note(text):
        # A server that is stopped drops the socket, and any script that is on its way.
        if not re.search("ws://|net::", text):
            faults.append(text)

    async with contextlib.AsyncExitStack() as stack:

        async def start(server, name=None, path="/#table=t", prepare=None, **options):
            # Drawing animations without a GPU would take most of the tests' time.
            if browser.browser_type.name == "chromium":
                options.setdefault("reduced_motion", "reduce")
            else:
                options["has_touch"] = False  # Playwright cannot tap in Firefox.
            context = await stack.enter_async_context(await browser.new_context(**options))
            context.set_default_timeout(PATIENCE_MS)
            await context.clock.install(time=FakeClock().now() / 1000)
            page = await context.new_page()
            page.on("pageerror", lambda error: note(str(error)))
            page.on("console", lambda said: said.type == "error" and note(said.text))
            if prepare:
                await prepare(page)
            await page.goto(f"http://{LAN_HOST}:{server.port}{path}")
            player = Player(page, touch=options.get("has_touch", False))
            if name:
                await player.sign_in(name)
            return player

        yield start
    assert not faults


class Player:
    """Someone at the page, who finds things by what they say."""

    def __init__(self, page, touch):
        self.page, self._touch = page, touch

    def button(self, name):
        named = re.compile(rf"^{re.escape(name)}\b")
        return self.page.get_by_role("button", name=named).last

    async def press(self, name):
        """Never so soon after the last press as to be the second half of a double tap."""
        await self.page.clock.fast_forward(ARMING_MS)
        await (self.button(name).tap() if self._touch else self.button(name).click())

    async def sees(self, where, text):
        await expect(self.page.locator(where)).to_contain_text(text)

    async def cards(self, where):
        cards = self.page.locator(f"{where} .cards .card")
        return await cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    async def sign_in(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.page.keyboard.press("Enter")

    async def is_asked(self, prompt):
        """Waits for a prompt, and then for as long as it takes to read it."""
        await self.sees("#prompt", prompt)
        await self.page.clock.fast_forward(ARMING_MS)

    async def answer(self, prompt, button):
        await self.is_asked(prompt)
        await self.press(button)

    async def bet(self, chips=None):
        await self.is_asked("Place your bet")
        if chips:
            await self.page.locator("input[name=bet]").fill(str(chips))
        await self.press("Bet")

    async def play_out(self):
        """Stands, keeps or declines until the round is over."""
        meek = self.page.locator(".action:is(.stand, .keep, .decline)")
        while True:
            await expect(meek.or_(self.page.locator("#felt .outcome")).first).to_be_visible()
            if not await meek.count():
                return
            button = await meek.element_handle()
            await self.page.clock.fast_forward(ARMING_MS)
            await button.click()
            await button.wait_for_element_state("hidden")

    async def double_tap(self, name, gap_ms=100):
        """Both halves land on one spot, whatever the first has put there."""
        await self.page.clock.fast_forward(ARMING_MS)
        await self.button(name).hover()
        await self.page.clock.pause_at(await self.page.evaluate("Date.now() / 1000 + 2"))
        for count in (1, 2):
            await self.page.mouse.down(click_count=count)
            await self.page.mouse.up(click_count=count)
            await self.page.clock.run_for(gap_ms)
        await self.page.clock.resume()

    async def follow(self, link):
        await self.page.evaluate("(link) => { location.href = link; }", link)

    async def choose(self, item):
        await self.press("Menu")
        await expect(self.page.locator(".menu")).to_be_visible()
        await self.press(item)

    async def link(self, label):
        """The part of a link on show that follows the server's address."""
        link = await self.page.get_by_role("textbox", name=label).input_value()
        return link[link.index("/#") :]
