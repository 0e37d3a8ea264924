"""Wires bgcore.ui to the browser. Only this package imports PyScript."""
