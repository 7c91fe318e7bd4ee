"""Bring the catalogues up to date with the source: `python -m tools.catalogues [NEW_CODE]`."""

import argparse
import ast
import io
import sys
from collections.abc import Iterator

from babel import localedata
from babel.messages import Catalog, Message, pofile

from bot.language import CATALOGUES, forms

_ROOT = CATALOGUES.parents[1]
_COMMENT = "# Translators:"


def template() -> Catalog:
    """Every message in the source. Babel's own reader misses calls inside other calls."""
    catalogue = Catalog()
    for path in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("cogs/**/*.py")]):
        source = path.read_text(encoding="utf-8")
        for call, use, texts in _calls(source):
            catalogue.add(
                texts[0] if len(texts) == 1 else texts,
                context=use,
                auto_comments=_comments(source.splitlines(), call),
            )
    return catalogue


def _calls(source: str) -> Iterator[tuple[ast.Call, str | None, tuple[str, ...]]]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        texts = [str(arg.value) for arg in call.args if isinstance(arg, ast.Constant)]
        is_ours = isinstance(call.func, ast.Attribute)  # The terminal has a `say` of its own.
        if function == "translatable" or (function in ("say", "plural") and is_ours and texts):
            yield call, None, tuple(texts)
        elif function == "say_as":
            yield call, texts[0], (texts[1],)


def _comments(lines: list[str], call: ast.Call) -> list[str]:
    """A comment applies to the statement or the argument on the line below it."""
    above = lines[call.lineno - 2].strip()
    return [above.removeprefix(_COMMENT).strip()] if above.startswith(_COMMENT) else []


def updated(text: str, source: Catalog) -> str:
    """A catalogue without its stale entries, and with the new ones at its end.

    Babel would reorder and rewrap the whole file, so every other entry is kept as it was written.
    """
    header, *entries = text.strip().split("\n\n")
    before, after = _read(text), _read(text)
    after.update(source, no_fuzzy_matching=True)
    kept = [header]
    for entry in entries:
        for old in _messages(_read(f"{header}\n\n{entry}")):
            if new := after.get(old.id, old.context):
                kept.append(entry if _gist(old) == _gist(new) else _entry(new, after))
    added = [_entry(m, after) for m in _messages(after) if not before.get(m.id, m.context)]
    return "\n\n".join([*dict.fromkeys(kept), *added]) + "\n"


def faults(text: str, source: Catalog) -> list[str]:
    """What keeps a catalogue from being complete."""
    catalogue = _read(text)
    found = [f"stale: {m.id!r}" for m in _messages(catalogue) if not source.get(m.id, m.context)]
    for wanted in _messages(source):
        message = catalogue.get(wanted.id, wanted.context)
        is_there = message and forms(message.id) == forms(wanted.id) and not message.fuzzy
        if not (message and is_there and all(forms(message.string))):
            found.append(f"to translate: {wanted.id!r}")
    return found


def _read(text: str) -> Catalog:
    return pofile.read_po(io.StringIO(text))


def _messages(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id]


def _gist(message: Message) -> tuple[object, ...]:
    """All that the source decides about an entry."""
    return forms(message.id), " ".join(message.auto_comments).split(), message.locations


def _entry(message: Message, catalogue: Catalog) -> str:
    alone = Catalog(catalogue.locale)
    alone.mime_headers = catalogue.mime_headers
    alone[message.id] = message
    return "".join(pofile.generate_po(alone, width=100, omit_header=True)).strip()


def _code(typed: str) -> str:
    code = typed.replace("-", "_")
    if not localedata.exists(code):
        raise argparse.ArgumentTypeError("write a language's code, such as it or sv-SE")
    return code


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new_codes", metavar="NEW_CODE", nargs="*", type=_code)
    parser.add_argument(
        "--check", action="store_true", help="change nothing, and fail unless all are complete"
    )
    options, source, is_complete = parser.parse_args(arguments), template(), True
    for code in options.new_codes:
        path = CATALOGUES / f"{code}.po"
        if not path.exists() and not options.check:
            with path.open("wb") as file:
                pofile.write_po(file, Catalog(code, header_comment="# Blackjack Bot", fuzzy=False))
    for path in sorted(CATALOGUES.glob("*.po")):
        if not options.check:
            path.write_text(updated(path.read_text("utf-8-sig"), source), "utf-8")
        found = faults(path.read_text("utf-8-sig"), source)
        is_complete &= not found
        if options.check:
            print(*(f"{path.name}: {fault}" for fault in found or ["complete"]), sep="\n")
        else:
            print(f"{path.name}: {len(found)} to translate")
    return 1 if options.check and not is_complete else 0


if __name__ == "__main__":
    sys.exit(main())
