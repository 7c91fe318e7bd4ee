import asyncio
import os
from contextlib import suppress

import pytest
from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, page_at
from tests.support.process import BLACKJACK

COUNT_BROKEN_PICTURES = """() => {
    window.broken = 0;
    const look = () => {
        const waiting = [...document.querySelectorAll("img.gallery-image:not([src])")];
        window.broken += waiting.filter((image) => image.checkVisibility()).length;
        requestAnimationFrame(look);
    };
    look();
}"""


async def as_if_a_refresh_had_crossed_it(route):
    await route.continue_(post_data=route.request.post_data_json | {"published_revision": 0})


@pytest.mark.skipif(not CHROMIUM and not os.getenv("CI"), reason="Chromium is not installed")
async def test_one_person_plays_both_games_in_a_browser(tmp_path):
    pipes = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.PIPE)
    demo = await asyncio.create_subprocess_exec(
        BLACKJACK, "demo", "--no-browser", cwd=tmp_path, **pipes
    )
    expect.set_options(timeout=30_000)
    try:
        async with page_at((await demo.stdout.readline()).decode().split()[-1]) as page:
            channel = page.locator("#channel-timeline")

            async def press(label, then):
                await channel.get_by_role(
                    "button", name=label, exact=True, disabled=False
                ).first.click()
                await expect(channel).to_contain_text(then)

            async def move(label, then):
                """A move in a message's first second is ignored, so press until it is played."""
                button = channel.get_by_role("button", name=label, exact=True, disabled=False)
                async with asyncio.timeout(30):
                    while then not in await channel.inner_text():
                        with suppress(PlaywrightTimeout):
                            await button.first.click(timeout=1000)

            async def type_command(name, then):
                await page.locator("#channel-composer-input").press_sequentially(name)
                await page.get_by_role("option").filter(has_text=name).first.click()
                await page.locator("#send-message").click()
                await expect(channel).to_contain_text(then)

            await expect(channel).to_contain_text("Blackjack is here")
            await type_command("/solitaire", then="Place the")
            await expect(channel.locator("img.gallery-image").last).to_be_visible()
            await page.evaluate(COUNT_BROKEN_PICTURES)
            await press("Hint", then="Use a hint?")
            await page.route("**/api/action", as_if_a_refresh_had_crossed_it, times=1)
            await press("Show hint", then="Best: slot")
            await type_command("/duel", then="invites anyone")
            await expect(channel.get_by_role("button", name="Accept")).to_be_in_viewport()
            await page.locator("#viewer-picker").select_option(label="Spades")
            await press("Accept", then="Waiting for")
            await page.locator("#viewer-picker").select_option(label="Hearts")
            await expect(channel).to_contain_text("Your turn")
            await move("Stand", then="Waiting for")
            await page.locator("#viewer-picker").select_option(label="Spades")
            await expect(channel).to_contain_text("Your turn")
            await move("Stand", then="It's a draw")
            assert await page.evaluate("window.broken") == 0
            await page.locator("#viewer-picker").select_option(label="Hearts")
            await expect(channel).to_contain_text("Solitaire · Hearts")
            await type_command("/selftest", then="Self-test, 1 of 3")
            await page.locator("#viewer-picker").select_option(label="Clubs")
            await expect(channel).not_to_contain_text("Only you can see this")
            await press("Set up", then="Manage Server")
    finally:
        demo.terminate()
        _, errors = await demo.communicate()
    assert (demo.returncode, errors) == (0, b"") and not list(tmp_path.iterdir())
