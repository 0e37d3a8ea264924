"""One browser profile for many tests, in which Python starts in half the time.

Chromium keeps the code that it has compiled for Pyodide for as long as a page of the same process
holds the module. Each test still has empty storage, since its own port makes it another origin.
"""

import shutil

from tools.browser import DIST, OFFLINE_ON_REQUEST, Site

ONE_PROCESS = "--process-per-site"
BLANK_PAGE = '<link rel="icon" href="data:,">'
_HOLD = "async path => { window.held = await WebAssembly.compileStreaming(fetch(path)) }"


def _refuse(*_given, **_named):
    raise TypeError("This would last into later tests. Use the page, or take `context`.")


class WarmProfile:
    def __init__(self, context, folder):
        self.context, self.holder = context, context.new_page()
        context.add_init_script(OFFLINE_ON_REQUEST)
        context.add_init_script = context.route = _refuse
        (runtime,) = DIST.glob("pyodide-*/*.wasm")
        shutil.copy(runtime, folder)
        (folder / "index.html").write_text(BLANK_PAGE)
        site = Site(folder)
        self.holder.goto(site.url)
        self.holder.evaluate(_HOLD, runtime.name)
        site.stop()
        self.devtools = context.new_cdp_session(self.holder)

    def clear(self, origin):
        """Removes what a test has left, since a later one may be given the same port."""
        for page in self.context.pages:
            if page != self.holder:
                page.close()
        self.context.clear_permissions()
        self.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
