"""A match in a link: the dialog that hands it out, and the way from the link to the desk."""

from bgcore.errors import BackgammonError
from bgcore.formats.link_codec import LONGEST_MESSAGE
from bgcore.formats.match_link import KEY, pack_match, unpacking
from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import read_moment
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.host import Host
from bgcore.ui.app.html import html
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.match.session import UNSAVED
from bgcore.ui.app.messages import Message, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.app.slicing import sliced
from bgcore.ui.app.values import Form
from bgcore.ui.shared.seating import imported
from bgcore.ui.sharing.messages import Copy, MatchLink


def offer(model: Model) -> Model:
    session = model.mode.subject()
    return model.open(MatchLink(pack_match(session.match))) if session else model


def sheet(model: Model, dialog: MatchLink) -> Sheet:
    link = f"{model.world.address}#{KEY}={dialog.packed}"
    words = _("The link holds the match so far, with its names and notes. Nothing is uploaded.")
    if len(link) > LONGEST_MESSAGE:
        words += " " + _("It is too long for some messengers. Mail it, or send a file.")
    template = (
        '<label class="stacked"><span>{}</span>'
        '<input type="text" readonly data-testid="match-link" value="{}"></label>'
    )
    body = text("p", words, "blurb") + html(template, _("Link"), link)
    copy = button(_("Copy the link"), Copy(link), style="primary", symbol="copy")
    return Sheet("match-link", _("Link to the match"), body, copy)


def follow(model: Model, form: Form) -> Model:
    async def read(host: Host) -> Message:
        try:
            match = await sliced(host, unpacking(form[KEY]))
        except BackgammonError as error:
            return Notify(str(error))
        return routes.Study(imported(UNSAVED, match), read_moment(form), form[KEY])

    return model.with_effect(Ask(read, lambda message: message))
