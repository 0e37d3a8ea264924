"""Hatch's build hook: a wheel holds the finished site. An editable install uses dist/."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from tools import compiler
        from tools.site.build import build_site

        # Lives until the hook does, which is until the wheel is written.
        self.folder = tempfile.TemporaryDirectory()
        site = Path(self.folder.name, "site")
        build_site(site)
        build_data["force_include"][str(site)] = "bgcore/site"
        build_data["force_include"][str(compiler.wasm())] = "bgcore/engine/kernel.wasm"
