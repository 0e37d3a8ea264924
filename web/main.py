"""PyScript starts here. Everything else comes precompiled in app.zip."""

import sys

sys.path.insert(0, "app.zip")

from page.app import launch

launch()
