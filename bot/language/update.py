"""Bring the catalogues up to date with the source: `python -m bot.language.update [NEW_CODE]`."""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, pofile

from bot.language import CATALOGUES, forms

_ROOT = CATALOGUES.parents[1]
_COMMENT = "# Translators:"


def template() -> Catalog:
    """Every message in the source. Babel's own reader misses calls inside other calls."""
    catalogue = Catalog()
    for path in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("cogs/*.py")]):
        source = path.read_text(encoding="utf-8")
        for call, use, texts in _calls(source):
            catalogue.add(
                texts[0] if len(texts) == 1 else texts,
                context=use,
                locations=[(path.relative_to(_ROOT).as_posix(), 0)],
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


def _write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def _code(typed: str) -> str:
    code = typed.replace("-", "_")
    if not localedata.exists(code):
        raise argparse.ArgumentTypeError("write a language's code, such as it or sv-SE")
    return code


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new_codes", metavar="NEW_CODE", nargs="*", type=_code)
    for code in parser.parse_args().new_codes:
        path = CATALOGUES / f"{code}.po"
        if not path.exists():
            _write(Catalog(code, header_comment="# Blackjack Bot", fuzzy=False), path)
    for path in sorted(CATALOGUES.glob("*.po")):
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        _write(catalogue, path)
        missing = sum(not all(forms(message.string)) for message in catalogue)
        print(f"{path.name}: {missing} to translate")


if __name__ == "__main__":
    main()
