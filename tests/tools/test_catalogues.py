import pytest
from babel.messages import Catalog

from tools import catalogues as update

RUSSIAN = """\
# Our glossary.
msgid ""
msgstr ""
"Language: ru\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

# A translator's remark.
msgid "Stand"
msgstr ""
"Хва"
"тит"

#. A verb.
msgid "Hit"
msgstr "Ещё"
"""


def source(*more, note="A verb."):
    catalogue = Catalog()
    for message in more:
        catalogue.add(message)
    catalogue.add("Hit", auto_comments=[note])
    catalogue.add("Stand")
    return catalogue


def test_another_order_and_another_editors_wrapping_change_nothing():
    assert update.updated(RUSSIAN, source()) == RUSSIAN


def test_a_new_sentence_only_adds_lines_with_room_for_each_plural():
    added = update.updated(RUSSIAN, source(("card", "cards"))).removeprefix(RUSSIAN)
    assert added.split("\n")[1:3] == ['msgid "card"', 'msgid_plural "cards"']
    assert added.endswith('msgstr[2] ""\n')


def test_a_sentence_that_is_gone_is_removed():
    assert update.updated(RUSSIAN + '\nmsgid "Split"\nmsgstr "Сплит"\n', source()) == RUSSIAN


def test_a_changed_note_reaches_the_translator():
    changed = update.updated(RUSSIAN, source(note="Take a card."))
    assert changed == RUSSIAN.replace("A verb.", "Take a card.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (RUSSIAN, "complete"),
        (RUSSIAN.replace("Ещё", ""), "to translate: 'Hit'"),
        (RUSSIAN.replace("#. A verb.", "#, fuzzy"), "to translate: 'Hit'"),
        (RUSSIAN.partition("#. A verb.")[0], "to translate: 'Hit'"),
        (RUSSIAN + '\nmsgid "Split"\nmsgstr "Сплит"\n', "stale: 'Split'"),
    ],
    ids=["complete", "empty", "fuzzy", "missing", "stale"],
)
def test_the_check_names_each_gap_and_changes_nothing(tmp_path, monkeypatch, capsys, text, said):
    (tmp_path / "ru.po").write_text(text)
    monkeypatch.setattr(update, "CATALOGUES", tmp_path)
    monkeypatch.setattr(update, "template", source)
    assert update.main(["--check"]) == (said != "complete")
    assert capsys.readouterr().out == f"ru.po: {said}\n"
    assert (tmp_path / "ru.po").read_text() == text


def test_a_new_language_starts_with_every_sentence_of_the_source(tmp_path, monkeypatch):
    monkeypatch.setattr(update, "CATALOGUES", tmp_path)
    assert update.main(["it"]) == 0
    assert 'msgctxt "button"\nmsgid "Hit"\nmsgstr ""' in (tmp_path / "it.po").read_text()
