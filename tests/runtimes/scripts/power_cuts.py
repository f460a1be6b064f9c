"""Cut the power after each write to the flash, on MicroPython's own FAT and littlefs code.

The arguments are a check, a file system, a folder on it, the `.new` file of an earlier release,
and then how many other files to put in the folder, for each run. It prints the number of cuts.
"""

import os
import sys

import vfs

from pureregress import StreamingRegression, load, save

CHECK, SYSTEM, FOLDER, EARLIER = sys.argv[1:5]
PATH = FOLDER + "/calibration.json"
BLOCK = 512
BLOCKS = 256
FileSystem = getattr(vfs, SYSTEM)


class Flash:
    """A block device in memory, which remembers what it held after each write."""

    def __init__(self, blocks):
        self.blocks = list(blocks)
        self.history = []
        self.good_reads = -1  # After this many, one read fails.

    def readblocks(self, first, buffer, offset=0):
        self.good_reads -= 1
        if self.good_reads == -1:
            return -5
        for i in range(0, len(buffer), BLOCK):
            size = min(BLOCK, len(buffer) - i)
            buffer[i : i + size] = self.blocks[first + i // BLOCK][offset : offset + size]

    def writeblocks(self, first, buffer, offset=0):
        for i in range(0, len(buffer), BLOCK):
            part = bytes(buffer[i : i + BLOCK])
            old = self.blocks[first + i // BLOCK]
            self.put(first + i // BLOCK, old[:offset] + part + old[offset + len(part) :])

    def put(self, number, block):
        self.blocks[number] = block
        self.history.append(list(self.blocks))

    def ioctl(self, request, number):
        if request == 6:
            self.put(number, b"\xff" * BLOCK)
        return {4: BLOCKS, 5: BLOCK}.get(request, 0)


def boot(blocks):
    vfs.umount("/flash")
    flash = Flash(blocks)
    vfs.mount(FileSystem(flash), "/flash")
    return flash


def text_of(number):
    return "file " + str(number) + "." * 300


def add_file(number):
    with open(FOLDER + "/F" + str(number), "w") as file:
        file.write(text_of(number))


def new_flash(others):
    flash = Flash([b"\xff" * BLOCK] * BLOCKS)
    FileSystem.mkfs(flash)
    flash = boot(flash.blocks)
    if FOLDER != "/flash":
        os.mkdir(FOLDER)
    for number in range(others):
        add_file(number)
    return flash


def saved_rows():
    """The number of rows in the model that loads, which tells the models apart. 0 if none does."""
    try:
        return load(PATH).n_samples_seen_
    except OSError as error:
        assert error.errno == 2, error
        return 0


def check_files(count):
    for number in range(count):
        with open(FOLDER + "/F" + str(number)) as file:
            assert file.read() == text_of(number), number


def cut_saves(blocks, others, models):
    """Cut the save of the first model at every point, and go on from each cut with the others.

    A file is added before each save, to take any blocks that were wrongly freed. The last save is
    not cut. The one before it is cut at one point, which moves on each time.
    """
    global cuts
    flash = boot(blocks)
    old, new = saved_rows(), models[0].n_samples_seen_
    add_file(others)
    flash.history.clear()
    save(models[0], PATH)
    assert saved_rows() == new
    check_files(others + 1)
    if len(models) == 1:
        return
    states = flash.history
    for state in states if len(models) > 2 else [states[cuts % len(states)]]:
        cuts += 1
        boot(state)
        assert saved_rows() in (old, new)
        cut_saves(state, others + 1, models[1:])


def one_cut(others):
    flash = new_flash(others)
    save(MODELS[0], PATH)
    cut_saves(flash.blocks, others, MODELS[1:4])


def three_cuts(others):
    flash = new_flash(others)
    save(MODELS[0], PATH)
    cut_saves(flash.blocks, others, MODELS[1:])


def first_save(others):
    cut_saves(new_flash(others).blocks, others, MODELS[:3])


def earlier_release(others):
    """Cut the renames by which release 0.1.0 saved, and go on with today's `save`."""
    flash = new_flash(others)
    save(MODELS[0], PATH)
    with open(EARLIER) as source, open(PATH + ".tmp", "w") as file:
        file.write(source.read())
    flash.history.clear()
    os.rename(PATH + ".tmp", PATH + ".new")
    os.rename(PATH + ".new", PATH)
    for state in flash.history:
        boot(state)
        assert saved_rows() in (MODELS[0].n_samples_seen_, load(EARLIER).n_samples_seen_)
        cut_saves(state, others, MODELS[1:4])


def read_errors(others):
    """Fail each read in turn. That never looks like a missing file, or loses the model."""
    global cuts
    flash = new_flash(others)
    save(MODELS[0], PATH)
    flash.history.clear()
    save(MODELS[1], PATH)
    for state in flash.history:
        for good_reads in range(12):
            cuts += 1
            boot(state).good_reads = good_reads
            try:
                assert load(PATH).n_samples_seen_ in (1, 2)
            except OSError as error:
                assert error.errno != 2


MODELS = [
    StreamingRegression().partial_fit(list(range(n)), [i / 7 for i in range(n)])
    for n in range(1, 6)
]
cuts = 0
vfs.mount(vfs.VfsPosix(), "/flash")
for count in sys.argv[5:]:
    globals()[CHECK](int(count))
print(cuts)
