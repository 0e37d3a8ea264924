import html
import random
import re
from copy import deepcopy
from io import BytesIO
from string import Formatter

import pytest
from babel.messages import mofile
from babel.numbers import format_percent

from bgcore.analysis.reasons import wording
from bgcore.analysis.reasons.reason import reason
from bgcore.language import LANGUAGES, _, figure, speak
from bgcore.learning.collections.answers import Answer
from bgcore.rules import VARIANTS
from bgcore.ui.app import routes
from bgcore.ui.exercise.wording import source
from bgcore.ui.shell.messages import Menu
from bgcore.ui.transcription.state import Transcribing
from tests.ui.driver import Driver
from tests.ui.monkey import PLACES, press_something
from tools.site import catalogues

MARKED = catalogues.template()
COMMANDS = "roll|move|choose|double|take|pass|beaver|accept|reject|resign|next|wins"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", catalogues.FILES)
def test_a_catalogue_has_every_text_with_its_fields(code):
    """After a change of text, run `python3 build.py translate` and fill in what is new."""
    catalogue = catalogues.catalogue(code)
    assert "Model-translated" in catalogue.header_comment
    assert len(catalogue) == len(MARKED)
    for message in filter(lambda message: message.id, MARKED):
        found = catalogue.get(message.id, message.context)
        assert not found.fuzzy
        for translation in forms(found.string):
            assert translation, message.id
            assert fields(translation) == fields(forms(message.id)[-1])


def test_no_word_on_the_page_bypasses_the_catalogue(kernel):
    dotted, compiled = deepcopy(MARKED), BytesIO()
    for message in filter(lambda message: message.id, dotted):
        kept = [" ".join(["·", *re.findall("{.*?}", form)]) for form in forms(message.id)]
        message.string = tuple(kept) if message.pluralizable else kept[0]
    dotted.locale, dotted.fuzzy = "de", False
    mofile.write_mo(compiled, dotted)
    speak("dotted", compiled.getvalue())
    chance, page, words = random.Random(3), Driver(kernel=kernel), set()

    def read():
        markup = re.sub(r"<(kbd|code).*?</\1>", "", page.markup)
        labels = re.findall(r'(?:aria-label|title|placeholder)="([^"]*)', markup)
        labels += [text for (_, name), text in page.page.attributes.items() if name == "aria-label"]
        shown = " ".join([re.sub("<[^>]*>", " ", markup), *labels, page.status])
        # A refusal and a transcription may quote commands, which are the same in every language.
        quotes = page.refusal or isinstance(page.mode, Transcribing)
        shown = re.sub(COMMANDS, "", shown) if quotes else shown
        words.update(re.findall(r"\b[^\W\d]{3,}\b", html.unescape(shown)))

    for _press in range(600):
        press_something(page, chance)
        read()
    # So that no screen is left to the monkey's luck.
    for place in PLACES:
        page.go(place)
        read()
    page.go("play=standard&length=3&clock=on")
    for _names, entry in page.open(Menu()).buttons():
        page.send(entry)
        read()
        page.go("play=standard&length=3&clock=on")
    notation = {"bar", "hand", "off", *(word for name in VARIANTS for word in name.split("-"))}
    # Other programs' names.
    notation |= {"XGID", "GNU", "Anki"}
    # What the monkey itself has typed or reported.
    notation |= {"Ann", "full", "dotted"}
    assert words - notation == set(LANGUAGES.values())


def test_a_change_of_language_fetches_it_and_redraws_what_was_cached():
    page = (
        Driver("play=standard&dice=manual").type("roll 3 1", "8/5 6/5").open(routes.Rules("dutch"))
    )
    page.prefer(language="de")
    assert page.page.attributes["root", "lang"] == "de"
    assert "Spiel 1" in page.page.html["moves"]
    assert "Stein" in page.page.html["sheet"]
    assert "to roll" not in page.status


def test_the_openings_table_heads_its_columns_with_nouns():
    table = Driver("openings").prefer(language="de").page.html["moves"]
    assert re.findall('<th scope="col">([^<]*)', table) == ["Wurf", "Zug", "Equity"]


@pytest.mark.parametrize("code", catalogues.FILES)
def test_undo_and_back_have_different_names(code):
    catalogue = catalogues.catalogue(code)
    assert catalogue["Undo"].string != catalogue["Back"].string


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("share", [0.125, -0.125])
def test_the_percent_sign_stands_where_the_language_puts_it(code, share):
    speak(code)
    written = format_percent(share, locale=code, decimal_quantization=False)
    written = written.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}").replace("-", "−")
    spec = "+.1%" if share < 0 else ".1%"
    assert figure(share, spec) == _("{share:" + spec + "}").format(share=share) == written


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_figure_has_the_same_minus_by_itself_and_in_a_sentence(code):
    speak(code)
    assert figure(-9, "+d") == _("{change:+d}").format(change=-9) == "−9"


def test_a_count_of_one_has_no_plural():
    assert source(Answer((), trials=1)) == "Rollout, 1 trial"
    level = wording.words([reason("race-level", mine=1, theirs=1)], "", "")
    assert level == "The race is level, with a pip count of 1 to 1."
