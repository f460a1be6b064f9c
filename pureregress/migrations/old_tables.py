"""How a model of an earlier release remembers its table, converted to today's form."""

from __future__ import annotations

from typing import Any


def upgraded_table(table: dict[str, Any]) -> dict[str, Any]:
    """The `table` field of a saved model or a pickle, from any release.

    Earlier releases kept one decimal mark for the whole table, and now each column has its own.
    A column's other attributes may be absent. Their defaults read it as those releases did: not as
    dates, and with levels that differ in letter case kept apart.
    """
    marks = {name: table[name] for name in ("decimal", "settled") if name in table}
    columns = [dict(dict({"decimal": "."}, **marks), **column) for column in table["columns"]]
    return dict({k: v for k, v in table.items() if k not in marks}, columns=columns)
