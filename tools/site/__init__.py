"""Builds the static site. build.py and the wheel's build hook both call `build.build_site`."""
