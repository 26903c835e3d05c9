"""Manuals in many styles. Each is named for the shipped way that it words. All were made by a model."""

import io
from pathlib import Path

import docx
import pypdf
import pytest
from support import shipped

from paigow_rules.importing.ruleset import import_text

HERE = Path(__file__).parent
MANUALS = sorted((HERE / "manuals").iterdir())
MORE = sorted((HERE / "more_manuals").iterdir())


def imported(text, **options):
    return import_text(text, "Test", shipped("trump-plaza")._ruleset, {}, **options)


def way_of(path):
    return shipped(path.suffixes[0][1:])._ruleset.game.by_class


def dictionary(**entries):
    """A dictionary of a PDF, in which a string is a name."""
    name = pypdf.generic.NameObject
    return pypdf.generic.DictionaryObject(
        {name(f"/{key}"): name(value) if isinstance(value, str) else value for key, value in entries.items()}
    )


@pytest.mark.parametrize("path", MANUALS, ids=lambda path: path.name)
def test_a_whole_manual_gives_its_way_and_a_file_that_validates(path, paigow, tmp_path):
    answer = paigow("import", path, "--out", tmp_path / "new.yaml", "--json")
    assert (answer.status, answer.json["questions"]) == (0, [])
    assert (answer.json["nearest"]["id"], answer.json["nearest"]["hands"]) == (path.suffixes[0][1:], 0)
    assert paigow("validate", tmp_path / "new.yaml", "--strict").status == 0


@pytest.mark.whole_deck
@pytest.mark.parametrize("path", MORE, ids=lambda path: path.name)
def test_no_hand_is_set_wrongly_and_most_lines_are_read(path):
    result = imported(path.read_text("utf-8"))
    ours, counts = result.ruleset.game.by_class, [line.status for line in result.lines]
    assert not ((ours.split >= 0) & (ours.right & way_of(path).right == 0)).any()
    assert counts.count("read") > counts.count("unread")


def test_gaps_become_questions_and_the_file_does_not_validate(paigow, tmp_path):
    answer = paigow("import", HERE / "gaps.txt", "--out", tmp_path / "new.yaml", "--json")
    unread = [line["text"] for line in answer.json["lines"] if line["status"] == "unread"]
    assert answer.status == 1 and any("a good card" in text for text in unread)
    hands = [question["hands"] for question in answer.json["questions"]]
    assert hands == sorted(hands, reverse=True)
    asked = " ".join(question["id"] for question in answer.json["questions"])
    assert all(kind in asked for kind in ("gap-quads", "gap-five", "gap-two-trips", "run-two-pair", "choice"))
    assert paigow("validate", tmp_path / "new.yaml").status == 1


@pytest.mark.parametrize(
    ("text", "hand", "front"),
    [
        (
            "Three of a kind is not broken up. Aces are the exception: move one of them to the two-card hand "
            "along with your highest single.",
            "As Ah Ad 9c 7d 4s 2h",
            "A-9",
        ),
        (
            "Straight and flush: play the flush unless the straight gives a better front.",
            "Ah Kh 8h 7c 6h 5h 4d",
            "A-K",
        ),
        ("Two pair: split, unless A-J, A-Q or A-K can go on top.", "As Jh 7d 7c 6d 6s 2h", "A-J"),
        ("Two pair: split, unless A-J, A-Q or A-K can go on top.", "As Th 7d 7c 6d 6s 2h", "6-6"),
        (
            "Hand | Play\nTwo pair | Lower pair goes low*\n* With an ace kicker, keep them together.",
            "As Th 7d 7c 6d 6s 2h",
            "A-10",
        ),
        (
            "Four of a kind with a pair: keep it in back.\n"
            "Four of a kind: split, unless an ace with a face card can go in front.",
            "6s 6h 6d 6c 3h 2d 2c",
            "2-2",
        ),
    ],
)
def test_a_wording_that_is_easily_misread(text, hand, front, paigow, write):
    rules = write("new.yaml", imported(text, assume=True).yaml)
    assert paigow("set", rules, hand, "--json").json["front_ranks"] == front


def test_may_permits_a_second_split():
    result = imported("Two pair: split. With an ace, the dealer may keep them together.", assume=True)
    assert "play: split\n    also: top single = A and keep\n" in result.yaml
    assert "Permitted as a second split: Two pair, with a lone ace: keep" in result.lines[0].reading


def test_an_unread_line_leaves_one_question_for_each_play():
    questions = imported("Four of a kind: ask the pit boss.").questions
    assert sum("quads" in question.id for question in questions) == 3


def test_a_word_file(paigow, write):
    document, stream = docx.Document(), io.BytesIO()
    document.add_heading("Three pair", 1)
    document.add_paragraph("Put the highest pair in front.", style="List Bullet")
    document.save(stream)
    lines = paigow("import", write("way.docx", stream.getvalue()), "--json").json["lines"]
    assert [line["status"] for line in lines] == ["read", "read"]
    assert lines[1]["reading"] == "Three pair: the highest pair in front."


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("way.txt", "split " * 7000, "too-large"),
        ("way.txt", " \n", "no-text"),
        ("way.pdf", "Not a PDF", "unreadable-file"),
        ("way.docx", "Not a Word file", "unreadable-file"),
    ],
    ids=["long", "empty", "pdf", "docx"],
)
def test_a_file_that_is_refused(name, content, code, paigow, write):
    assert paigow("import", write(name, content), "--json").error[0] == code


def test_a_pdf(paigow, write):
    writer, stream = pypdf.PdfWriter(), io.BytesIO()
    page, text = writer.add_blank_page(600, 200), pypdf.generic.StreamObject()
    text.set_data(b"BT /F 12 Tf 20 150 Td (Three pair: put the highest) Tj 0 -14 Td (pair in front.) Tj ET")
    page.replace_contents(text)
    font = dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    page.update(dictionary(Resources=dictionary(Font=dictionary(F=font))))
    writer.write(stream)
    lines = paigow("import", write("way.pdf", stream.getvalue()), "--json").json["lines"]
    assert [line["reading"] for line in lines] == ["Three pair: the highest pair in front."] * 2


def test_a_reading_says_what_it_passed_over_and_what_no_shipped_way_does():
    usual, odd = imported("Full house: split. Smile at the guest.\nThree pair: lowest pair in front.").lines
    assert usual.reading.endswith("Passed over: “Smile at the guest”.")
    assert "no shipped way does" in odd.reading


def test_a_line_that_other_lines_overrule_for_every_hand_is_doubted():
    text = "Quads, 2s to 6s: keep.\nQuads, 7s to aces: keep.\nQuads: split.\nQuads, 2s to 10s: keep."
    assert ["overrule it" in line.caution for line in imported(text).lines] == [False, False, True, False]


def test_a_line_is_not_overruled_while_its_hands_wait_for_an_answer():
    text = (
        "Two pair: wibble the wobble, or split.\n  Both pairs 6s or lower: keep.\n"
        "Two pair with a straight or flush: split."
    )
    assert not any("overrule it" in line.caution for line in imported(text).lines)


@pytest.mark.parametrize(
    ("old", "new"),
    [(": ", ":\xa0"), ("pair", "pa\xadir"), ("the ", "the\u200b\x07"), ("\n", "\n\n")],
    ids=["no-break spaces", "soft hyphens", "hidden marks", "double spacing"],
)
def test_what_pasting_adds_changes_nothing(old, new):
    path = HERE / "manuals" / "procedures.trump-plaza.txt"
    result = imported(path.read_text("utf-8").replace(old, new))
    assert not result.questions and (result.ruleset.game.by_class.right & way_of(path).right).all()


def test_common_practice_is_written_as_plainly_as_a_manuals_own_line():
    rule = imported("Three pair: highest pair in front.", assume=True).ruleset.game.way.rules[0]
    assert (rule.when.source, rule.play.source) == (
        "quints = 1 and high pair = K",
        "front is pair of high pair",
    )


def test_a_caution_stands_apart_from_its_reading(paigow, write):
    way = write("way.txt", "Full house: split. Smile at the guest.\nThree pair: highest pair in front.")
    said = paigow("import", way).out
    assert (
        "CAUTION      Passed over: “Smile at the guest”." in said and said.count("Smile at the guest”") == 1
    )
    assert "Check line 1 with care." in said and "A run is a straight" in said


def test_a_question_behind_an_unread_line_is_asked_too_and_each_shows_a_plain_hand():
    text = (
        "Straights and flushes\n  With no pair, play it in back.\n"
        "  With one pair, play the pair in front if the straight or flush can be kept.\n"
        "  Use good judgment with six-card straights."
    )
    questions = {question.id: question for question in imported(text).questions}
    assert {"unread-4", "run-one-pair"} <= set(questions)
    assert all("Jk" not in one.cards for one in questions.values() if not one.about.startswith("Five aces"))
    result = import_text(text, "Test", shipped("trump-plaza")._ruleset, {"unread-4": "common"}, assume=True)
    assert not result.questions and (result.ruleset.game.by_class.split >= 0).all()


def test_a_front_that_keeps_a_hand_together_is_said_plainly():
    result = imported(
        "Full house: split, unless the pair is deuces and you have A-K to play in front.\n"
        "Four of a kind: split unless an ace can be played in front."
    )
    assert "with a pair of 2s and a lone ace and king: keep" in result.lines[0].reading
    assert "can play (keep" not in result.yaml and "can play (back is four of a kind and" in result.yaml


def test_a_text_that_contradicts_its_rule_is_warned_of(paigow, child):
    rule = "{id: three-pair, text: 'Three pair: the lowest pair in front.', when: pairs = 3, play: %s}"
    wrong = child("house_way:\n  replace:\n    - " + rule % "front is pair of high pair", parent="foxwoods")
    codes = [problem["code"] for problem in paigow("validate", wrong, "--json").json["problems"]]
    assert codes == ["no-example", "words-disagree"]
