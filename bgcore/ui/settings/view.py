"""The settings dialog."""

from bgcore.language import LANGUAGES, _
from bgcore.ui.app import routes
from bgcore.ui.app.markup import form, select, switch
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.shared.menu_parts import tap_to_select


def sheet(model: Model, _dialog: routes.Settings) -> Sheet:
    chosen = model.preferences
    paces = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("None")}
    homes = {"right": _("On the right"), "left": _("On the left")}
    themes = {"system": _("As the system"), "light": _("Light"), "dark": _("Dark")}
    boards = {
        "club": _("Club green"),
        "maple": _("Maple"),
        "marine": _("Marine"),
        "contrast": _("High contrast"),
    }
    languages = {"system": _("As the browser")} | LANGUAGES
    translated = _("All but English are model-translated.")
    controls = (
        select("language", _("Language"), languages, chosen.language, translated),
        switch(
            "tutor", _("Tutor"), chosen.tutor, _("Offers to think again before an error stands.")
        ),
        switch(
            "figures",
            _("Show the figures"),
            chosen.figures,
            _("Equities and chances beside each hint and result."),
        ),
        tap_to_select(model),
        switch(
            "play_forced",
            _("Play forced moves"),
            chosen.play_forced,
            _("When a roll has only one play."),
        ),
        switch(
            "auto_bear_off",
            _("Bear off automatically"),
            chosen.auto_bear_off,
            _("Once all checkers are home and none can be hit."),
        ),
        switch("show_pips", _("Show pip counts"), chosen.show_pips),
        switch("sound", _("Sound"), chosen.sound),
        switch("buzz", _("Vibration"), chosen.buzz, _("A slight buzz, on phones that allow it.")),
        switch("motion", _("Motion"), chosen.motion, _("Dice tumble and checkers glide.")),
        select("pace", _("Animation"), paces, chosen.pace, _("How fast plays are shown.")),
        select("home", _("Home board"), homes, chosen.home),
        select("theme", _("Appearance"), themes, chosen.theme),
        select("board", _("Board"), boards, chosen.board),
    )
    return Sheet("settings", _("Settings"), form(*controls, change=routes.Prefer({})))
