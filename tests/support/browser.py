"""Driving simcord's preview page in Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@asynccontextmanager
async def page_at(url, width=1100, height=1200, **options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await browser.new_page(viewport={"width": width, "height": height}, **options)
        await page.goto(url)
        yield page
        await browser.close()
