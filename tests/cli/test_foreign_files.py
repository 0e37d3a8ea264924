"""The commands on files as other programs write them."""

import json

from bgcore.cli.main import main
from bgcore.formats.files import read_file

TWO_MATCHES = """(;GM[6]MI[length:1]PW[Ann]PB[Bob]RE[W+1R];W[31hefe](;B[42qusu])(;B[42acae]))
(;GM[6]MI[length:1]PW[Cleo]PB[Dirk]RE[W+1R];W[61mghg])"""
VARIATIONS = "Variations are left out. Only the main line is read."


def test_the_cases_of_the_reference_data(reference, monkeypatch, capsys):
    monkeypatch.chdir(reference / "inputs")
    cases = json.loads((reference / "inputs" / "cases.json").read_text(encoding="utf-8"))
    failed = []
    for case in cases:
        status = main(case["run"])
        output = capsys.readouterr().out.replace(" ", "")
        has, lacks = (
            [text.replace(" ", "") in output for text in case.get(key, [])]
            for key in ("has", "lacks")
        )
        if status or not all(has) or any(lacks):
            failed.append(case["name"])
    assert cases
    assert failed == []


def test_every_command_takes_all_matches_of_a_file(tmp_path, capsys):
    file = tmp_path / "two.sgf"
    file.write_text(TWO_MATCHES, encoding="utf-8")
    for command, place in (("info", ""), ("review --level expert --jobs 1", f"{file}: ")):
        assert main([*command.split(), str(file), "--json"]) == 0
        output, errors = capsys.readouterr()
        assert ["Cleo" in line for line in output.splitlines()] == [False, True]
        assert errors == f"bgcore: {place}{VARIATIONS}\n"
    assert main(["convert", str(file), "--to", "mat"]) == 0
    output, errors = capsys.readouterr()
    assert [match.players[0] for match in read_file(output).matches] == ["Ann", "Cleo"]
    assert errors == f"bgcore: {VARIATIONS}\n"


def test_stats_names_once_what_many_files_leave_out(tmp_path, capsys):
    for name in "ab":
        (tmp_path / name).write_text(TWO_MATCHES, encoding="utf-8")
    options = ["--player", "Cleo", "--level", "expert", "--jobs", "1", "--json"]
    assert main(["stats", str(tmp_path), *options]) == 0
    output, errors = capsys.readouterr()
    assert json.loads(output)["matches"] == 1
    assert errors == f"bgcore: {tmp_path / 'a'} and 1 more: {VARIATIONS}\n"


def test_a_list_of_positions_converts_to_one_a_line(tmp_path, capsys):
    file = tmp_path / "list.txt"
    file.write_text("Standard:2,5:1:13\n\nstandard:6:6\n", encoding="utf-8")
    assert main(["convert", str(file), "--to", "text"]) == 0
    assert capsys.readouterr() == ("standard:5,2:1:31\nstandard:6:6\n", "")
