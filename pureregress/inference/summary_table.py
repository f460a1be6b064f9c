"""A summary as a table, for a terminal and for a notebook."""

from __future__ import annotations

from html import escape
from typing import Protocol

from ..core.vector import Vector
from ..text_output import aligned

HEADER = ["term", "coef", "std err", "t", "p", "95% low", "95% high"]


class Statistics(Protocol):
    """What the table shows of a `Summary`."""

    terms: list[str]
    coef: Vector[float]
    stderr: Vector[float]
    t: Vector[float]
    pvalues: Vector[float]
    r_squared: float
    adjusted_r_squared: float
    f_statistic: float
    f_pvalue: float
    residual_sd: float
    rows: int
    df_model: int
    df_residual: int
    centered: bool

    def conf_int(self) -> list[tuple[float, float]]: ...


def as_text(s: Statistics) -> str:
    """The table in aligned columns, and then the figures of the whole fit."""
    return "\n".join([aligned([HEADER] + _cells(s)), ""] + _footer(s))


def as_html(s: Statistics) -> str:
    """The same in HTML."""
    head = _html_row(HEADER, "th")
    body = "".join(_html_row(row, "td") for row in _cells(s))
    footer = "<br>".join(map(_escaped, _footer(s))).replace("R^2", "R&sup2;")
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table><p>{footer}</p>"


def _cells(s: Statistics) -> list[list[str]]:
    columns = zip(s.terms, s.coef, s.stderr, s.t, s.pvalues, s.conf_int())
    return [
        [term, f"{float(w):.6g}", f"{error:.4g}", f"{t:.4g}", _p(p), f"{low:.6g}", f"{high:.6g}"]
        for term, w, error, t, p, (low, high) in columns
    ]


def _p(p: float) -> str:
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


def _share(value: float) -> str:
    """Six digits, or as many more as it takes not to look like 1."""
    return next((t for n in range(6, 17) if (t := f"{value:.{n}g}") != "1"), "1")


def _footer(s: Statistics) -> list[str]:
    label = "R^2" if s.centered else "R^2 (uncentred)"
    return [
        f"{s.rows} rows; residual SD {s.residual_sd:.6g} on {s.df_residual} degrees of freedom",
        f"{label} {_share(s.r_squared)}, adjusted {_share(s.adjusted_r_squared)}; "
        f"F({s.df_model}, {s.df_residual}) {s.f_statistic:.6g}, p {_p(s.f_pvalue)}",
    ]


def _html_row(cells: list[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{_escaped(cell)}</{tag}>" for cell in cells) + "</tr>"


def _escaped(text: str) -> str:
    # A notebook typesets what stands between two dollar signs, unless an element separates them.
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
