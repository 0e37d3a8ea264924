"""A value that each device keeps for itself once it has set it, such as a setting."""

from collections.abc import Mapping
from typing import NamedTuple

from bgcore.formats.documents import Document, checked, member


class PerDevice(NamedTuple):
    values: Mapping[str, tuple[int, str]] = {}
    """By device: when it set the value, and the value."""

    @classmethod
    def read(cls, stored: object) -> "PerDevice":
        """Raises FormatError."""
        values = {}
        for device, entry in checked(stored, dict, "devices").items():
            fields = checked(entry, dict, "devices")
            values[device] = member(fields, "time", int), member(fields, "value", str)
        return cls(values)

    def document(self) -> Document:
        entries = sorted(self.values.items())
        return {device: {"time": time, "value": value} for device, (time, value) in entries}

    def on(self, device: str) -> str:
        """The device's own value, or else the one that was set last."""
        return (self.values.get(device) or max(self.values.values(), default=(0, "")))[1]

    def set(self, device: str, time: int, value: str) -> "PerDevice":
        # The clock may have been put back.
        earlier, _value = self.values.get(device, (-1, ""))
        return PerDevice({**self.values, device: (max(time, earlier + 1), value)})

    def merged(self, other: "PerDevice") -> "PerDevice":
        entries = sorted((*self.values.items(), *other.values.items()))
        return PerDevice(dict(entries))
