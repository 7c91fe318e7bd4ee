import re
from string import Formatter

import pytest
from babel import Locale
from babel.messages import pofile

from bot import language
from bot.language import CATALOGUES, ENGLISH, codes, forms, language_for

TRANSLATED = [code for code in codes() if code != "en"]
each_language = pytest.mark.parametrize("code", TRANSLATED)


def catalogue(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def markup(text):
    """What a translation must keep: commands and options, links, and balanced bold."""
    return sorted(re.findall(r"`[^`]+`|\]\(\{link\}\)|^### ", text)), text.count("**") % 2


def test_the_five_languages_are_there():
    assert {"de", "es", "fr", "pt_BR", "ru"} <= set(TRANSLATED)


@each_language
def test_placeholders_and_markup_match_the_english(code):
    found = catalogue(code)
    for message in found:
        if not message.id or not any(forms(message.string)):
            continue
        english, translations = forms(message.id)[-1], forms(message.string)
        assert len(translations) == (found.num_plurals if message.pluralizable else 1), english
        for translation in translations:
            assert placeholders(translation) == placeholders(english), translation
            assert markup(translation) == markup(english), translation


@each_language
def test_button_labels_fit_a_phone(code):
    labels = [message.string for message in catalogue(code) if message.context == "button"]
    assert [label for label in labels if len(label) > 26] == []


@pytest.mark.parametrize(
    ("locale", "code"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("ru", "ru"), ("ja", "en"), ("", "en")],
)
def test_discords_locales_find_their_catalogue(locale, code):
    assert language_for(locale).code == code


def test_plurals_and_numbers_follow_the_language():
    russian = language_for("ru")
    words = [russian.plural("{count} point", "{count} points", n).split()[1] for n in (1, 2, 5, 21)]
    assert words == ["очко", "очка", "очков", "очко"]
    assert (language_for("de").number(1234.5, 1), ENGLISH.number(1234.5, 1)) == (
        "1.234,5",
        "1,234.5",
    )


def test_a_mistyped_placeholder_costs_only_its_own_message(tmp_path, monkeypatch, complaints):
    source = (CATALOGUES / "de.po").read_text().replace("Herz-{rank}", "Herz-{Rang}")
    (tmp_path / "de.po").write_text(source)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    german = language._load.__wrapped__("de")
    assert german.say("{rank} of Hearts", rank=3) == "3 of Hearts" and len(complaints.take()) == 1
    assert german.say("{rank} of Spades", rank=3) == "Pik-3"


def spoil_plurals(text):
    return lambda source: re.sub(r"nplurals=2; plural=\(n != 1\);", text, source).encode()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (spoil_plurals("nplurals=2; plural=(n !! 1);"), "Plural-Forms"),
        (spoil_plurals("nplurals=2; plural=(n != 1;"), "Plural-Forms"),
        (spoil_plurals("nplurals=2; plural=(1 / n);"), "Plural-Forms"),
        (spoil_plurals("nplurals=2; plural=n;"), "Plural-Forms"),
        (spoil_plurals("nplurals=INTEGER; plural=EXPRESSION;"), "INTEGER"),
        (lambda source: source.encode("cp1252", "replace"), "UTF-8"),
        (lambda source: source.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_broken_catalogue_is_named_and_gives_english(
    tmp_path, monkeypatch, complaints, spoil, cause
):
    (tmp_path / "de.po").write_bytes(spoil((CATALOGUES / "de.po").read_text()))
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    monkeypatch.setattr(language, "_load", language._load.__wrapped__)
    assert language.codes.__wrapped__() == ("en",)
    [line] = complaints.take()
    assert line.startswith("de.po") and cause in line
    assert language.language_for.__wrapped__("de") is ENGLISH and complaints.take()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_byte_order_mark_and_any_line_ending_are_read(newline, tmp_path, monkeypatch, capsys):
    (tmp_path / "de.po").write_text((CATALOGUES / "de.po").read_text(), "utf-8-sig", None, newline)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    assert language._load.__wrapped__("de").say("Day") == "Tag" and not capsys.readouterr().out


def test_every_catalogue_can_be_read():
    assert language.unreadable() == []


def test_each_language_is_called_what_it_calls_itself():
    assert language.names() == {
        code: Locale.parse(code).language_name.capitalize() for code in language.codes()
    }
