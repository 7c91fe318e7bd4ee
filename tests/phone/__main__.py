"""Photograph and measure sample screens: `python -m tests.phone --help`."""

import argparse
import asyncio
from fnmatch import fnmatch
from pathlib import Path

from PIL import Image

from bot.language import codes, language_for
from tests.phone.faults import faults, is_played_on, survey
from tests.phone.page import DESKTOP, MEMBERS, PHONE, open_page
from tests.samples import samples


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.phone", description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="samples, such as Board or 'Duel*'")
    parser.add_argument("--lang", default="en", choices=[*codes(), "all"])
    parser.add_argument("--out", type=Path, help="write them side by side in this PNG")
    parser.add_argument("--desktop", action="store_true", help="photograph at a desktop's width")
    parser.add_argument("--text", action="store_true", help="photograph in text mode")
    return parser.parse_args()


async def main(given):
    photographs, is_faulty = [], False
    async with open_page() as page:
        for code in codes() if given.lang == "all" else [given.lang]:
            lang = language_for(code)
            screens = {
                name: screen
                for name, screen in samples(lang, MEMBERS).items()
                if any(fnmatch(name.lower(), pattern.lower()) for pattern in given.names)
            }
            if not screens:
                raise SystemExit("No such sample. There are: " + ", ".join(samples(lang)))
            drawings = await survey(page, lang)
            found = [(name, fault) for name, fault in faults(drawings) if name in screens]
            is_faulty |= bool(found)
            for name, screen in screens.items():
                print(f"{code} {name}: {_heights(drawings, name)}")
                print(*(f"  FAULT {f}\n" for of, f in found if of == name), sep="", end="")
                if given.out:
                    as_text, width = (
                        given.text or screen.as_text,
                        DESKTOP if given.desktop else PHONE,
                    )
                    photographs.append(await page.photograph(screen, lang, as_text, width))
    if given.out:
        _sheet(photographs, 2 if given.desktop else 5).save(given.out)
    return is_faulty


def _heights(drawings, wanted):
    return ", ".join(
        f"{drawn.height:.0f} px" + " as text" * as_text + " (played on)" * is_played_on(drawn)
        for (name, as_text), drawn in drawings.items()
        if name == wanted
    )


def _sheet(photographs, across):
    width, height = photographs[0].width, max(image.height for image in photographs) + 10
    rows = -(-len(photographs) // across)
    sheet = Image.new("RGB", (width * min(across, len(photographs)), height * rows), "#313338")
    for number, image in enumerate(photographs):
        sheet.paste(image, (number % across * width, number // across * height))
    return sheet


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main(_arguments())))
