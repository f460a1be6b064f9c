import math
import re
import struct
import subprocess

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    PureRegressError,
    Ridge,
    bases,
    kernels,
    to_c,
)
from tests.export.export_cases import LARGE, LEVELS, MODELS, ROWS, predictions
from tests.support import assert_close, caught, program

STRICT = "-O2 -Wall -Wextra -pedantic -Wconversion -Wshadow -Wdouble-promotion -Werror"
C99 = f"-std=c99 -Wmissing-prototypes {STRICT}"
AVR, ARM = "-mmcu=atmega1284p", "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"
either_dtype = pytest.mark.parametrize("dtype", ["double", "float"])


def run(command, folder):
    name, *arguments = command.split()
    done = subprocess.run([program(name), *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def write_models(dtype, folder):
    """Every model in a file of its own, and all of them in all.c. Gives the files' names."""
    with caught() as warnings:
        sources = {f"{k}.c": to_c(model, name=k, dtype=dtype) for k, model in MODELS.items()}
    assert not warnings
    for name, source in {**sources, "all.c": "".join(sources.values())}.items():
        (folder / name).write_text(source, encoding="ascii")
    return " ".join(sources)


def calls(dtype, show, linkage=""):
    """A function that hands `show` each model's prediction at each row."""
    rows = ", ".join("{" + ", ".join(f"({dtype}){v}" for v in row) + "}" for row in ROWS)
    source = "".join(f"{linkage} {dtype} {name}(const {dtype} *x);\n" for name in MODELS)
    source += f"static const {dtype} rows[][3] = {{{rows}}};\nstatic void calls(void) {{\n"
    for name in MODELS:
        source += f"for (int i = 0; i < {len(ROWS)}; i++) {show}({name}(rows[i]));\n"
    return source + "}\n"


def assert_agreement(values, tolerance):
    assert len(values) == len(MODELS) * len(ROWS)
    for i, model in enumerate(MODELS.values()):
        assert_close(values[i * len(ROWS) : (i + 1) * len(ROWS)], predictions(model), tolerance)


@either_dtype
@pytest.mark.parametrize("build", ["apart", "together", "as_cpp"])
def test_models_compile_without_a_warning_link_from_cpp_and_agree(dtype, build, tmp_path):
    files = write_models(dtype, tmp_path)
    compile_models = {
        "apart": f"gcc {C99} -c {files}",
        "together": f"gcc {C99} -c all.c",
        "as_cpp": f"g++ {STRICT} -x c++ -c all.c",
    }
    run(compile_models[build], tmp_path)
    (tmp_path / "main.cpp").write_text(
        '#include <stdio.h>\nstatic void show(double v) { printf("%.17g ", v); }\n'
        + calls(dtype, "show", 'extern "C"')
        + "int main() { calls(); }\n"
    )
    run("g++ main.cpp " + " ".join(path.name for path in tmp_path.glob("*.o")), tmp_path)
    printed = subprocess.check_output([tmp_path / "a.out"])
    assert_agreement(list(map(float, printed.split())), 1e-12 if dtype == "double" else 1e-4)


@either_dtype
@pytest.mark.parametrize(
    "compiler",
    [f"avr-gcc {AVR} {C99}", f"avr-g++ {AVR} {STRICT} -x c++", f"arm-none-eabi-gcc {ARM} {C99}"],
    ids=lambda command: command.split()[0],
)
def test_models_compile_for_boards_without_a_warning(dtype, compiler, tmp_path):
    write_models(dtype, tmp_path)
    assert run(f"{compiler} -c all.c", tmp_path) == ""


def test_the_float_form_needs_no_double_arithmetic(tmp_path):
    write_models("float", tmp_path)
    run(f"arm-none-eabi-gcc {ARM} -c all.c", tmp_path)
    needed = set(run("arm-none-eabi-nm -u all.o", tmp_path).split()) - {"U", "memset"}
    assert needed <= {"cosf", "expf", "floorf", "fmodf", "powf", "sinf", "tanhf"}


@either_dtype
def test_models_agree_on_a_simulated_avr(dtype, tmp_path):
    write_models(dtype, tmp_path)
    (tmp_path / "main.c").write_text(
        r"""
        #include <avr/io.h>
        #include <avr/sleep.h>
        #include <stdio.h>
        static void show(float v) {
            union { float value; unsigned long bits; } both = {v};
            char text[12];
            sprintf(text, "<%08lx>\n", both.bits);
            for (char *c = text; *c; c++) { while (!(UCSR0A & 1 << UDRE0)); UDR0 = *c; }
        }
        """
        + calls(dtype, "show")
        + "int main(void) { UCSR0B = 1 << TXEN0; calls(); sleep_mode(); }\n"
    )
    run(f"avr-gcc {AVR} -std=gnu99 -Os main.c all.c -lm -o main.elf", tmp_path)
    found = re.findall(r"<(\w{8})>", run("simavr -m atmega1284p -f 16000000 main.elf", tmp_path))
    assert_agreement([struct.unpack(">f", bytes.fromhex(bits))[0] for bits in found], 1e-4)


TENTHS = [i / 14 for i in range(15)]
ON_YEARS = {"uncentred", "linear_kernel", "polynomial_kernel"}


@pytest.mark.parametrize("name", sorted(set(LARGE) - ON_YEARS))
def test_floats_are_refused_for_unix_times(name):
    with pytest.raises(PureRegressError, match="float32.*x is too large.*Subtract an origin"):
        to_c(LARGE[name][0], dtype="float")


def test_floats_are_refused_for_weights_that_cancel():
    model = KernelRidge(1e-6, kernel=kernels.RBF(0.01)).fit(range(15), LEVELS)
    with pytest.raises(PureRegressError, match="float32.*cancel.*larger alpha"):
        to_c(model, dtype="float")


@pytest.mark.parametrize(
    ("basis", "x"),
    [
        (None, range(2000, 2015)),
        (bases.Polynomial(2), range(0, 4096, 280)),
        (bases.Polynomial(3, center=101325, scale=700), range(100600, 102100, 100)),
        (bases.Heaviside([101325]), range(100600, 102100, 100)),
        (bases.Gaussian([2000, 2005, 2010], 4), range(2000, 2015)),
    ],
)
def test_the_float_form_of_a_sound_model_is_quiet(basis, x):
    model = Ridge(0.01, basis=basis).fit(x, [20 + 5 * math.sin(2 * t) for t in TENTHS])
    with caught() as warnings:
        to_c(model, dtype="float")
    assert not warnings


def test_the_double_form_is_an_error_only_where_a_double_has_32_bits(tmp_path):
    with caught() as warnings:
        (tmp_path / "line.c").write_text(to_c(LARGE["line"][0]))
    assert not warnings
    assert run(f"gcc {C99} -c line.c", tmp_path) == ""
    assert run(f"arm-none-eabi-gcc {ARM} {C99} -c line.c", tmp_path) == ""
    command = [program("avr-gcc"), AVR, "-c", "line.c"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode and "#error" in done.stderr and "Subtract an origin" in done.stderr


def test_a_wave_far_past_its_data_is_nan_in_floats_alone(tmp_path):
    model = Ridge(0.1, basis=bases.Fourier([1 / 50, 1 / 30])).fit(range(15), LEVELS)
    row = LARGE["fourier"][1][0]
    (tmp_path / "main.c").write_text(
        to_c(model, name="wide")
        + to_c(model, name="narrow", dtype="float")
        + f"#include <stdio.h>\nint main(void) {{ double x = {row[0]}; float z = x;"
        + 'printf("%.17g %g", wide(&x), narrow(&z)); }'
    )
    run("gcc main.c -lm", tmp_path)
    wide, narrow = map(float, subprocess.check_output([tmp_path / "a.out"]).split())
    assert_close([wide], predictions(model, [row]))
    assert math.isnan(narrow)


def test_names_clash_with_nothing_that_the_source_uses(tmp_path):
    names = ["a", "a_square", "a_weights", "weights", "points", "x", "f", "t", "total", "i", "step"]
    sources = [to_c(MODELS["rbf_kernel"], name=name) for name in names]
    (tmp_path / "all.c").write_text("".join(sources))
    assert run(f"gcc {C99} -c all.c", tmp_path) == ""


@pytest.mark.parametrize(
    "name",
    ["", "2x", "a-b", "a b", "f\n", "é", "f(){}", None, "int", "class", "expf", "square", "main"],
)
def test_a_name_that_c_cannot_take_is_refused(name):
    with pytest.raises(PureRegressError, match="identifier"):
        to_c(MODELS["linear"], name=name)


def test_a_dtype_that_cannot_hold_the_model_is_refused():
    with pytest.raises(PureRegressError, match="'double' or 'float'"):
        to_c(MODELS["linear"], dtype="float32")
    with pytest.raises(PureRegressError, match="too large for a float"):
        to_c(LinearRegression().fit([0, 1], [0, 1e50]), dtype="float")
