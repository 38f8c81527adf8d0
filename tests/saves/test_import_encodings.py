import pytest

from factorum_saves.decoding import decode

WESTERN = ["Zoë", "Æthel", "Þórð", "João Conceição", "D’Voke", "Müßig", "Ääkkönen", "Ó Néill", "Chloé à Paris", "Šárka"]
CYRILLIC = ["Иван", "ИВАН", "Сестра Ольга", "Vex Орлов", "Иван «Лис»"]


@pytest.fixture
def roster(campaign, tmp_path):
    def write(name, encoding):
        (path := tmp_path / f"{encoding}.csv").write_text(f"Name;Solars\n{name};100\n", encoding)
        return path

    return write


@pytest.mark.parametrize("rows", [0, 300])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", [*WESTERN, *CYRILLIC, "Ян", "播缴狼镭播缴狼镭"])
def test_unicode_is_never_taken_for_a_code_page(name, encoding, rows):
    text = "Name;Solars\n" + "Dane Korvath;90\n" * rows + f"{name};100\n"
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.guessed) == (text, False)


@pytest.mark.parametrize(
    ("name", "encoding"), [*((name, "cp1252") for name in WESTERN), *((name, "cp1251") for name in CYRILLIC)]
)
def test_a_short_roster_is_read_in_either_usual_code_page(name, encoding):
    text = f"Name;Solars\n{name};100\n"
    assert decode(text.encode(encoding)).text == text


def test_the_preview_names_the_encoding_and_owns_up_to_a_guess(cli, roster):
    guessed = cli("import", "saga", roster("Иван", "cp1251")).stdout
    assert "Иван (new)" in guessed and "Windows-1251 is a guess. If 'Иван' looks wrong" in guessed
    certain = cli("import", "saga", roster("Zoë", "utf-8")).stdout
    assert "in UTF-8" in certain and "guess" not in certain


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Paweł", "cp1250"), ("Solène", "mac-roman"), ("Vex", "utf-16-le")]
)
def test_a_file_that_would_be_garbled_points_to_naming_its_encoding(cli, roster, name, encoding):
    assert "--encoding" in cli("import", "saga", roster(name, encoding), "--dry-run").output
    assert f"{name} (new)" in cli("import", "saga", roster(name, encoding), "--encoding", encoding).stdout


def test_a_named_encoding_beats_the_guess_and_spares_utf_8(cli, roster):
    result = cli("import", "saga", roster("Dvořák", "cp1250"), roster("Zoë", "utf-8"), "--encoding", "windows-1250")
    assert "Imported Dvořák and Zoë." in result.stdout


@pytest.mark.parametrize(
    ("encoding", "message"), [("gothic", "unknown encoding"), ("hex", "unknown encoding"), ("ascii", "not text in")]
)
def test_a_wrong_encoding_is_refused(cli, roster, encoding, message):
    result = cli("import", "saga", roster("Zoë", "cp1252"), "--encoding", encoding)
    assert result.exit_code == 1 and message in result.stderr
