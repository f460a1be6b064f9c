"""Cut the power at each write of the node's `save`, on a real file system in memory.

After each cut the node restarts, and the power is cut at each write of its next `save` too.
The arguments are the node's file and the class of the file system. It prints the number of cuts.
"""

import os
import sys

import vfs

BLOCK = 512
BLOCKS = 64


class Flash:
    """A block device that loses all writes after the first `writes`, and garbles none."""

    def __init__(self, image, writes):
        self.image = bytearray(image)
        self.writes = writes

    def readblocks(self, block, buffer, offset=0):
        start = block * BLOCK + offset
        buffer[:] = self.image[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        for done in range(0, len(buffer), BLOCK):
            part = buffer[done : done + BLOCK]
            start = block * BLOCK + offset + done
            if self.writes > 0:
                self.image[start : start + len(part)] = part
            self.writes -= 1

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * BLOCK)
        return {4: BLOCKS, 5: BLOCK}.get(operation, 0)


with open(sys.argv[1]) as file:
    DEFINITIONS = compile(file.read().split("\nfit = restore()")[0], "node", "exec")
FileSystem = getattr(vfs, sys.argv[2])


def boot(image, writes):
    """Restore, learn and save. Return the flash, and the states before and after learning."""
    flash = Flash(image, writes)
    vfs.mount(FileSystem(flash), "/flash")
    os.chdir("/flash")
    node = {}
    exec(DEFINITIONS, node)
    fit = node["restore"]()
    before = fit.state()
    fit.add(*node["measure"](fit.count))
    try:
        node["save"](fit)
    except OSError:  # littlefs reads back what it wrote, and so may notice the cut.
        assert flash.writes < 0
    os.chdir("/")
    vfs.umount("/flash")
    return flash, before, fit.state()


def cut_everywhere(image, depth):
    cuts = 0
    for writes in range(1000):
        flash, old, new = boot(image, writes)
        restored = boot(flash.image, 0)[1]
        if flash.writes >= 0:
            assert restored == new
            return cuts
        assert restored in (old, new), (depth, writes)
        cuts += 1 + (cut_everywhere(flash.image, depth - 1) if depth > 1 else 0)


flash = Flash(b"\xff" * BLOCK * BLOCKS, 1000)
FileSystem.mkfs(flash)
cuts = cut_everywhere(flash.image, 1)  # The first save of all
for _ in range(3):
    flash = boot(flash.image, 1000)[0]
print(cuts + cut_everywhere(flash.image, 2))
