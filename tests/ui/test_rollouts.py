"""Rollouts with settings at the desk. The plain ones are in test_desk.py."""

import json

import pytest

from bgcore.analysis.rollouts.stored import read_rollouts
from bgcore.cli.main import main
from bgcore.ui.desk import messages as m
from bgcore.ui.shared.reviews import review_of
from tests.analysis.test_stored_rollouts import SAMPLE
from tests.fixed_evaluator import fix_commands
from tests.ui.driver import Driver
from tests.ui.test_desk import ENDING, PHONE, RACE, desk, fill, played, shown

FORM = {"trials": "12", "play_plies": "2", "cube_plies": "2", "cut_off": "6", "seed": "7"}
WORDS = "2-ply plays, 2-ply cube, cut off after 6 turns, seed 7"
USUAL_WORDS = "0-ply plays, 1-ply cube, played to the end, seed 0"


def started(page, **fields):
    return page.press("Rollout settings").send(m.StartRollout(FORM | fields))


def kept(page):
    (text,) = page.texts("rollout").values()
    return read_rollouts(json.loads(text))


def test_the_settings_are_stored_and_shown_and_the_text_is_the_command_s(
    kernel, capsys, monkeypatch
):
    page = started(desk(kernel, RACE)).reloaded()
    assert f"Rollout, 12 games · Still open {WORDS}" in shown(page)
    page.press("Rollout settings", "Copy as text")
    fix_commands(monkeypatch)
    main(["rollout", RACE, *(f"--{name.replace('_', '-')}={n}" for name, n in FORM.items())])
    assert f"{page.host.copied[-1]}\n" == capsys.readouterr().out


def test_unlike_rollouts_stand_side_by_side_and_like_ones_go_on(kernel):
    page = started(desk(kernel, RACE).press("Roll out"))
    usual = kept(page)[0]
    assert WORDS in shown(page)
    assert [each.trials for each in kept(started(page, trials="20"))] == [usual.trials, 20]
    assert USUAL_WORDS in shown(page.reloaded())
    page.press("Rollout settings", "Show", "Extend")
    assert [each.trials for each in kept(page)] == [2 * usual.trials, 20]


def test_a_phone_has_the_settings_in_its_menu(kernel):
    page = desk(kernel, RACE).send(PHONE)
    assert "Rollout settings" not in page.page.html["coach"]
    fill(page.press("Menu", "Rollout settings"), "seed", "submit")
    assert (page.model.dialog, USUAL_WORDS in shown(page)) == (None, True)


def test_two_tabs_keep_each_other_s_rollouts(kernel):
    first = desk(kernel, RACE)
    second = Driver(f"position={RACE}", kernel, after=first)
    first.send(m.StartRollout(FORM), wait=False)
    started(second, seed="8")
    started(second, trials="6")
    first.settle()
    assert [(each.settings.seed, each.trials) for each in kept(first)] == [(7, 12), (8, 12)]


def test_an_earlier_release_s_rollout_opens_and_stays_when_it_is_extended(kernel):
    old = json.loads(SAMPLE.read_text())
    for line, equity in zip(old["lines"], (0.5, 0.1), strict=True):
        line[1:4] = 72, 72 * equity, 72 * equity**2
    old["lines"].append(["move 6/3 6/5", 72, 0, 0, [0] * 6])
    page = desk(kernel, old["position"]).put_elsewhere("rollout", old["position"], json.dumps(old))
    assert f"72 games · The choice is clear {USUAL_WORDS} · Earlier engine" in shown(page)
    earlier, today = kept(page.press("Extend"))
    assert "It is kept" in page.model.notice.text
    assert [earlier] == read_rollouts(old)
    assert {line.trials for line in today.lines} == {144}
    assert "Rollout, 144 games" in shown(page)


def test_stopping_before_the_first_step_brings_the_earlier_rollout_back(kernel):
    page = desk(kernel, RACE).press("Roll out")
    before = shown(page)
    assert shown(page.send(m.StartRollout(FORM), m.ToggleRollout(), wait=False).settle()) == before


def test_the_review_follows_the_most_trusted_rollout(kernel):
    page = played(kernel, "6/3", address=f"position={ENDING}&opponent=human&dice=manual")

    def loss():
        return review_of(page.model, page.session).findings[page.mode.cursor].judgement.loss

    def rolled_loss(seed):
        (rollout,) = (each for each in kept(page) if each.settings.seed == seed)
        equities = {each.label: each.equity for each in rollout.estimates}
        return pytest.approx(max(equities.values()) - equities["6/3"], abs=1e-4)

    for seed, cut_off, trusted in ((1, 4, 1), (2, 0, 2), (3, 8, 2)):
        started(page, trials="72", play_plies="0", seed=str(seed), cut_off=str(cut_off))
        assert loss() == rolled_loss(trusted)


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ({"trials": "0"}, "“Games” must be a whole number from 1 to"),
        ({"cut_off": "99"}, "“Cut off” must be a whole number from 0 to 32."),
        ({"seed": "lucky"}, "“Seed” must be"),
    ],
)
def test_a_bad_setting_is_refused_by_its_name(kernel, field, message):
    page = started(desk(kernel, RACE), **field)
    assert message in page.refusal
    assert (page.sheet, page.texts("rollout")) == ("rollouts", {})
