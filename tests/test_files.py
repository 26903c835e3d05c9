"""Bytes become text: Unicode is never misread, and any guess is reported."""

import io
import subprocess
import sys

import pytest

from paigow_rules.files import LONGEST_LINE, Decoder, decode, read_line_groups
from paigow_rules.library.batches import set_batch
from paigow_rules.library.round_files import RoundFile
from paigow_rules.library.validation import validate
from paigow_rules.problems import PaigowError
from paigow_rules.ruleset.versions import load_all, load_ruleset

HAND = "As Ks Qd Jd 9c 5h 3h"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


class Pipe(io.BytesIO):
    def __init__(self, data, size):
        super().__init__(data)
        self.size = size

    def read1(self, _):
        return self.read(self.size)


def streamed(data, size=LONGEST_LINE):
    said = []
    groups = read_line_groups(Pipe(data, size), Decoder(warn=said.append))
    return "".join(line for group in groups for line in group), said


def ruleset_text(title, parent="foxwoods"):
    return f"format: 1\nid: mine\nversion: 1.0.0\ntitle: {title}\nextends: {parent}\n"


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("word", ["é", "A♠", "上上", "Người", "e\u0301", "\ufffd", "+AGE-", "~{<:~}", "🂡"])
def test_unicode_is_never_misread(encoding, word):
    text, said = f"title: {word}\nid: a\n{word}", []
    assert (decode(text.encode(encoding), Decoder(warn=said.append)), said) == (text, [])
    assert streamed(text.encode(encoding), 4) == streamed(text.encode(encoding)) == (text, [])


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("row", ["45678,2026-04-05 06:47:58,10s 9h,8d 7d 6c 5c 4h,75.00,146.25", "1,2,3,10"])
def test_rows_of_figures_are_never_misread(encoding, row):
    text = "round,time,front,back\r\n" + f"{row}\r\n" * 3000
    assert streamed(text.encode(encoding)) == (text.replace("\r", ""), [])


@pytest.mark.parametrize("before", range(4))
def test_a_first_accent_that_comes_late_and_is_cut_by_a_read(before):
    text = ("1234567\n" * (LONGEST_LINE // 2))[: 4 * LONGEST_LINE - before] + "陳\n"
    assert streamed(text.encode()) == (text, [])


@pytest.mark.parametrize("padding", [b"\0", b"\0" * 4096, b"\x1a"], ids=["zero", "zeros", "end mark"])
def test_padding_does_not_change_the_encoding(padding):
    data = f"{HAND}\n".encode() * 4000 + padding
    assert streamed(data) == (data.decode(), [])


@pytest.mark.parametrize("word", ["José", "Muñoz", "Müller", "Dealer’s", "£5", "€5", "Café – “new”"])
def test_western_text_is_read_and_reported(word):
    text = f"round,dealer,cards\n1,{word},{HAND}\n"
    read, (warning,) = streamed(text.encode("cp1252"))
    assert read == text and warning.startswith("The file is read as Windows-125")
    assert warning.endswith(f"which gives '{word}'. If that is wrong, name its encoding with --encoding.")


def test_bytes_that_stop_fitting_are_reported():
    text, (warning,) = streamed("Zoë\n".encode() * 20_000 + "José,1\n".encode("cp1252"))
    assert text.endswith("Zoë\nJos\ufffd,1\n") and "'Jos\ufffd'" in warning


def test_vietnamese_accents_are_composed():
    data = f"1,Ngươ\u0300i chia bài ca đêm,{HAND}\n".encode("cp1258")
    for size in (1, LONGEST_LINE):
        text, (warning,) = streamed(data, size)
        assert "Người chia bài ca đêm" in text and "'Người chia bài ca đêm'" in warning


def test_a_ruleset_in_big5(write):
    path = write("a.yaml", ruleset_text("莊家規則").encode("big5"))
    guessed, told = load_ruleset(path), load_ruleset(path, encoding="big5")
    assert (guessed.title, told.title, told.warnings) == ("莊家規則", "莊家規則", ())
    (warning,) = guessed.warnings
    assert (warning.code, warning.message.remedy.option) == ("guessed-encoding", "--encoding")
    assert "Big5, which gives '莊家規則'" in warning.message
    assert warning in validate([path]).problems
    assert warning not in validate([path], encoding="big5").problems


def test_a_named_encoding_reaches_parents_and_versions_and_spares_unicode(write, tmp_path):
    write("base.yaml", (ruleset_text("a") + "source: Иванов\n").encode("koi8-r"))
    write("v1.yaml", ruleset_text("Café", "base.yaml") + "effective: 2025-01-01\n")
    (version,) = load_all(tmp_path, encoding="koi8-r").rulesets
    assert (version.title, version.warnings) == ("Café", ()) and "Иванов" in version.lineage[0]


@pytest.mark.parametrize(
    ("encoding", "code"), [("utf-8", "bad-encoding"), ("klingon", "usage"), ("hex", "usage")]
)
def test_a_wrong_encoding_is_refused(write, encoding, code):
    with pytest.raises(PaigowError, match=encoding) as caught:
        load_ruleset(write("a.yaml", ruleset_text("莊家規則").encode("big5")), encoding=encoding)
    assert caught.value.code == code


@pytest.mark.parametrize(("encoding", "count"), [(None, 1), ("big5", 0)])
def test_round_files_and_batches(encoding, count):
    game, said = load_ruleset("foxwoods").game, []
    text = f"# 莊家規則\ndealer: {HAND}\nseats: [{{seat: 1, cards: 2c 2d 4c 6d 8s 9s Jh, bet: 25}}]\n"
    file = RoundFile(io.BytesIO(text.encode("big5")), encoding)
    file.settled(game, {})
    batch = io.BytesIO(f"{HAND} # 莊家規則\n".encode("big5"))
    list(set_batch(game, batch, "hands", explained=False, encoding=encoding, warn=said.append))
    assert ["莊家規則" in warning for warning in file.warnings + said] == [True, True] * count


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_pipe_is_answered_line_by_line(encoding):
    first = f"{HAND}\n".encode(encoding)
    pipe = Pipe(f"{HAND}\n{HAND}\n".encode(encoding), len(first))
    assert (next(read_line_groups(pipe, Decoder())), pipe.tell()) == ([f"{HAND}\n"], len(first))


def test_shipped_rulesets_load_without_the_detector():
    code = "import sys, paigow_rules.library.starting as s; s.shipped_rulesets()"
    code += "; print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
