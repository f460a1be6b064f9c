"""Redraws the book's own pictures: run `python -m docs.book.draw_pictures`.

A picture takes the `room` that it has, in pixels. The site shows a phone the narrow drawings.
"""

import math
from pathlib import Path

from docs.book.sketch import Sketch, side_by_side
from pureregress import (
    KernelRidge,
    Matrix,
    Ridge,
    Vector,
    core,
    datasets,
    kernels,
    linalg,
    plot,
    posterior,
)
from pureregress.datasets.examples import DIABETES_COLUMNS
from pureregress.plot.axis_scales import Scale
from pureregress.plot.panel import CROSS, RING, WIDTH, Panel, Pen, figure
from pureregress.plot.svg import BLUE, GREY, INK, VERMILION
from pureregress.solvers.lasso import shrink

FOLDER = Path(__file__).with_name("pictures")
WIDE, NARROW = 960, 360
WEEKS = [0, 1, 2, 3]
HEIGHTS = Vector([2, 3, 3, 4])
PHI = Matrix([[1, week] for week in WEEKS])
CIRCLE = [Vector([math.cos(k * math.tau / 72), math.sin(k * math.tau / 72)]) for k in range(73)]


def combination(room=WIDE):
    s = Sketch("A matrix times (2, 1)", (-1.7, -0.5), (6.3, 3.6), min(60, room / 8)).grid()
    first, second = Vector([2, 1]), Vector([-1, 1])
    s.arrow(first, BLUE)
    s.arrow(2 * first, BLUE, first, "5 4")
    s.arrow(second, VERMILION)
    s.arrow(2 * first + second, VERMILION, 2 * first, "5 4")
    s.arrow(2 * first + second)
    s.name("column 1", (1.7, 0.35), BLUE)
    s.name("column 2", (-1, 1.25), VERMILION)
    s.name("2 × column 1 + 1 × column 2", (3, 3.25))
    return side_by_side("A combination of two columns", s, room=room)


def systems(room=WIDE):
    sketches = []
    for title, (a, b, c), words in [
        ("One solution", (1, 3, 4), "w₀ + 3w₁ = 4"),
        ("None", (1, 1, 2), "w₀ + w₁ = 2"),
        ("Many", (2, 2, 6), "2w₀ + 2w₁ = 6"),
    ]:
        s = Sketch(title, (-0.5, -0.5), (4.4, 3.7), 44).grid()
        s.line([(-1, 4), (5, -2)], BLUE)
        s.line([(x, (c - a * x) / b) for x in (-1, 5)], VERMILION, 3, "8 6")
        s.name("w₀ + w₁ = 3", (2.9, 3.3), BLUE)
        s.name(words, (2.9, 2.6), VERMILION)
        sketches.append(s)
    sketches[0].dot((2.5, 0.5))
    return side_by_side("Three kinds of system", *sketches, room=room)


def projection(room=WIDE):
    line = Sketch("On a line", (-0.6, -0.6), (4.8, 3.5), 58)
    a, b = Vector([3, 1]) * 1.4, Vector([1.8, 3])
    p = (a @ b) / (a @ a) * a
    line.line([-1 * a, 2 * a], GREY, 1)
    line.arrow(a, GREY)
    line.name("a", (4.2, 1.1))
    _shadow(line, b, p)

    plane = Sketch("On the column space", (-1.5, -0.9), (4.7, 3.2), min(58, room / 6.6))
    plane.area([(-1.4, -0.8), (3.2, -0.8), (4.6, 1.3), (0, 1.3)], BLUE, 0.12)
    b, p, q = Vector([2, 2.8]), Vector([2, 0]), Vector([3.4, 0.7])
    plane.line([b, q, p], GREY, 1.2)
    plane.dot(q, GREY)
    plane.name("q", (3.65, 0.7))
    _shadow(plane, b, p)
    return side_by_side("Projection", line, plane, room=room)


def _shadow(s, b, p):
    s.line([b, p], VERMILION, 2, "5 4")
    s.right_angle(p, b, (0, 0))
    s.arrow(b)
    s.arrow(p, BLUE)
    s.name("b", b + Vector([0, 0.22]))
    s.name("p", p + Vector([0.05, -0.3]), BLUE)
    s.name("b − p", (b + 2 * p) / 3 + Vector([0.42, 0.1]), VERMILION)
    s.name("0", (-0.1, -0.25))


def _growth(title, weeks, heights, room):
    return Panel(Scale(weeks, "week"), Scale(heights, "height in cm"), title, min(WIDTH, room), 260)


def seedling(room=WIDE):
    panel = _growth("The line with the least squared residuals", [0, 3], [1.8, 4.2], room)
    w = core.normal_equation(PHI, HEIGHTS)
    panel.line([(x, w @ Vector([1, x])) for x in (-1, 4)], Pen(VERMILION), "2.1 + 0.6x")
    for x, y, fitted in zip(WEEKS, HEIGHTS, PHI @ w):
        panel.line([(x, y), (x, fitted)], Pen(INK, 2, "3 2"), "" if x else "residuals")
    panel.dots(zip(WEEKS, HEIGHTS), BLUE, "data", 4.5)
    return figure([panel], "The seedling's line and residuals")


def qr(room=WIDE):
    left = Sketch("Gram-Schmidt", (-1.6, -0.7), (4, 4.6), 50)
    first, second = Vector([3.6, 1.2]), Vector([1, 3.6])
    along = (first @ second) / (first @ first) * first
    left.line([along, second, second - along], GREY, 1.2, "5 4")
    left.right_angle((0, 0), first, second - along)
    left.arrow(first, BLUE)
    left.arrow(second)
    left.arrow(second - along, VERMILION)
    left.name("a₁", (3.6, 0.85), BLUE)
    left.name("a₂", (1.1, 3.9))
    left.name("what is left", (-0.8, 3.65), VERMILION)

    right = Sketch("A reflection", (-5.8, -1.4), (4.2, 5.3), min(40, room / 10)).grid()
    right.line([(1, -2), (-3, 6)], BLUE, 3)
    right.line([(3, 4), (-5, 0)], GREY, 1.2, "5 4")
    right.right_angle((-1, 2), (3, 4), (-3, 6))
    right.arrow((3, 4))
    right.arrow((-5, 0), VERMILION)
    right.arrow(Vector([2, 1]) / math.sqrt(5), BLUE)
    right.name("x = (3, 4)", (3, 4.45))
    right.name("(−5, 0)", (-4.8, -0.5), VERMILION)
    right.name("mirror", (-3.1, 4.5), BLUE)
    right.name("v", (1.2, 0.55), BLUE)
    return side_by_side("Two ways to QR", left, right, room=room)


def _image(title, A, arrows, reach, unit):
    """What A makes of the unit circle, and of two arrows in it."""
    s = Sketch(title, (-reach[0], -reach[1]), reach, unit).grid()
    s.area([A @ point for point in CIRCLE], BLUE, 0.12)
    for arrow, colour in zip(arrows, (VERMILION, BLUE)):
        s.arrow(A @ arrow, colour)
    return s


def eigenvectors(room=WIDE):
    arrows = [Vector([1, 1]) / math.sqrt(2), Vector([-1, 1]) / math.sqrt(2)]
    sketches = []
    for title, A in [("Before", Matrix.identity(2)), ("After A", Matrix([[2, 1], [1, 2]]))]:
        s = _image(title, A, arrows, (2.7, 2.5), 56)
        s.arrow(A[:, 0], INK, dashes="3 3")
        sketches.append(s)
    before, after = sketches
    before.name("(1, 0)", (1.45, 0.2))
    after.name("turned", (2.25, 0.6))
    after.name("λ = 3", (2.1, 2.36), VERMILION)
    after.name("λ = 1", (-1.1, 0.9), BLUE)
    return side_by_side("Eigenvectors keep their lines", before, after, room=room)


def svd(room=WIDE):
    """The factors of [[2, 3], [0, 2]], with the signs that need no mirror."""
    U, Vt = Matrix([[2, -1], [1, 2]]) / math.sqrt(5), Matrix([[1, 2], [-2, 1]]) / math.sqrt(5)
    S, arrows = Matrix.diagonal([4, 1]), list(Vt)
    return side_by_side(
        "Turn, stretch and turn",
        _image("v₁ and v₂", Matrix.identity(2), arrows, (1.4, 2.4), 34),
        _image("Vᵀ turns", Vt, arrows, (1.4, 2.4), 34),
        _image("S stretches", S @ Vt, arrows, (4.2, 2.4), 34),
        _image("U turns", U @ S @ Vt, arrows, (3.9, 2.4), 34),
        room=room,
    )


def diverging(room=WIDE):
    def run(rate):
        """The loop is written out, since `core.gradient_descent` refuses to diverge."""
        path = [Vector([0, 1.5])]
        for _ in range(33):
            path.append(path[-1] - rate * PHI.T @ (PHI @ path[-1] - HEIGHTS) / len(HEIGHTS))
        return path

    up = Scale([-1.7, 1], "loss (log scale)", log=True)
    losses = Panel(Scale([0, 33], "epoch"), up, "Loss by epoch", min(470, room))
    for rate, pen in [(0.5, Pen(VERMILION, 1.6)), (0.44, Pen(BLUE, 1.6, "8 4"))]:
        heights = [math.log10((HEIGHTS - PHI @ w).norm() ** 2 / 8) for w in run(rate)]
        losses.line(enumerate(heights), pen, f"rate {rate}")

    across, up = Scale([-0.2, 3.2], "intercept"), Scale([-1.2, 2.4], "slope")
    path = Panel(across, up, "Path of the weights, at rate 0.5", min(470, room))
    best = core.normal_equation(PHI, HEIGHTS)
    to_contour = linalg.cholesky(PHI.T @ PHI).T.inverse()
    for k in range(1, 10):
        ring = [best + k * to_contour @ point for point in CIRCLE]
        path.line(ring, Pen("#b4b4b4", 0.8), "loss contours" if k == 1 else "")
    path.line(run(0.5), Pen(VERMILION, 1.2), "")
    path.line(run(0.5)[:1], Pen(INK, 0, shape=RING, fill="none"), "start")
    path.line([best], Pen(INK, 0, shape=CROSS), "minimum")
    return figure([losses, path], "A descent that diverges", columns=room // path.outer_width)


def ridge_path():
    X, y = datasets.diabetes()
    named, alphas = dict(zip(DIABETES_COLUMNS, zip(*X))), [10 ** (k / 6) for k in range(-24, 13)]
    return plot.path(Ridge(), named, y, alphas, title="Ridge on the diabetes data")


def shrinking(room=WIDE):
    across, up = Scale([-3, 3], "weight with no penalty"), Scale([-3, 3], "weight with a penalty")
    panel = Panel(across, up, "Two ways to shrink one weight", min(480, room), 280)
    values = range(-4, 5)
    panel.line([(v, v) for v in values], Pen(GREY, 1.4, "2 3"), "no penalty")
    panel.line([(v, v / 2) for v in values], Pen(BLUE, 2, "8 4"), "ridge")
    panel.line([(v, shrink(v, 1)) for v in values], Pen(VERMILION, 2.4), "lasso")
    return figure([panel], "Ridge and the lasso, on one weight")


def bumps(room=WIDE):
    panel = _growth("An RBF fit, with gamma 1 and alpha 0.1", [-2, 5], [0, 4.2], room)
    k, grid = kernels.RBF(1), [step / 16 for step in range(-40, 89)]
    model = KernelRidge(0.1, kernel=k).fit(WEEKS, HEIGHTS)
    for week, a in zip(WEEKS, model.dual_coef_):
        bump = [(x, a * k(week, x)) for x in grid]
        panel.line(bump, Pen(INK, 1.2, "4 3"), "" if week else "a bump for each row")
    panel.line(zip(grid, model.predict(grid)), Pen(VERMILION), "their sum")
    panel.dots(zip(WEEKS, HEIGHTS), BLUE, "data", 4.5)
    return figure([panel], "A kernel fit is a sum of bumps")


def draws(room=WIDE):
    panel = _growth("Probable lines, with alpha 5 and sigma 1", [-3, 6], [-1, 7], room)
    model, grid = Ridge(5).fit(WEEKS, HEIGHTS), [step / 4 for step in range(-16, 29)]
    p = posterior(model, WEEKS, HEIGHTS, noise_sd=1)
    panel.band([(x, *ends) for x, ends in zip(grid, p.mean_interval(grid))], "#fae6d7", "95% band")
    for k, line in enumerate(p.sample([-4, 7], 20)):
        panel.line(zip([-4, 7], line), Pen(GREY, 0.8), "" if k else "draws")
    panel.line(zip(grid, model.predict(grid)), Pen(VERMILION, 2.4), "ridge")
    panel.dots(zip(WEEKS, HEIGHTS), BLUE, "data", 4.5)
    return figure([panel], "Lines drawn from the posterior")


def floats(room=WIDE):
    unit = min(40, room / 17)
    s = Sketch("Every three-bit float from 1 to 16", (0.5, -36 / unit), (16.5, 0.5), unit)
    s.line([(0.5, 0), (16.5, 0)], GREY, 1)
    for value in [whole * 2**power / 4 for power in range(4) for whole in range(4, 8)] + [16]:
        s.line([(value, -0.2), (value, 0.2)], BLUE)
    for value in (1, 2, 4, 5, 6, 7, 8, 10, 12, 14, 16):
        s.name(str(value), (value, -22 / unit))
    return side_by_side("The gaps between floats", s, room=room)


PICTURES = {
    draw.__name__: draw
    for draw in (
        *(combination, systems, projection, seedling, qr, eigenvectors, svd),
        *(diverging, ridge_path, shrinking, bumps, draws, floats),
    )
}
NARROW_PICTURES = {name: draw for name, draw in PICTURES.items() if draw is not ridge_path}

if __name__ == "__main__":
    for name, draw in PICTURES.items():
        draw().save(FOLDER / f"{name}.svg")
    for name, draw in NARROW_PICTURES.items():
        draw(NARROW).save(FOLDER / "narrow" / f"{name}.svg")
