"""One reading's cost, in times that of a recursive least squares filter, and in bytes allocated."""

import gc
import time

from pureregress import StreamingRegression, bases

READINGS, ROUNDS = 8, 150  # A short round can run undisturbed on a busy machine.


class Filter:
    """A quadratic in one input, as one would write it for a board."""

    def __init__(self, forgetting):
        self.forgetting = forgetting
        self.w = [0.0, 0.0, 0.0]
        self.P = [[1e4, 0.0, 0.0], [0.0, 1e4, 0.0], [0.0, 0.0, 1e4]]

    def learn_one(self, x, y):
        w, P, forgetting = self.w, self.P, self.forgetting
        u = (x - 2048) / 2048
        phi, gain = [1.0, u, u * u], [0.0, 0.0, 0.0]
        spread, error = forgetting, y
        for i in range(3):
            for j in range(3):
                gain[i] += P[i][j] * phi[j]
            spread += phi[i] * gain[i]
            error -= w[i] * phi[i]
        for i in range(3):
            w[i] += gain[i] * error / spread
            for j in range(3):
                P[i][j] = (P[i][j] - gain[i] * gain[j] / spread) / forgetting

    def predict_one(self, x):
        u = (x - 2048) / 2048
        phi, total = [1.0, u, u * u], 0.0
        for i in range(3):
            total += self.w[i] * phi[i]
        return total


def learn(model):
    for x, y in readings:
        model.learn_one(x, y)


def predict(model):
    for x, _ in readings:
        model.predict_one(x)


def both(model):
    for x, y in readings:
        model.learn_one(x, y)
        model.predict_one(x)


def cost(task, model):
    """Microseconds and bytes for each reading. The heap is large enough to need no collection."""
    model.predict_one(0)
    gc.collect()
    before, start = gc.mem_alloc(), time.ticks_us()
    task(model)
    elapsed = time.ticks_diff(time.ticks_us(), start)
    return elapsed / READINGS, (gc.mem_alloc() - before) // READINGS


counts = [i * 1237 % 4096 for i in range(READINGS)]
readings = [(x, 0.02 * x + 1e-6 * x * x - 20 + x % 7 / 50) for x in counts]
for forgetting in (1, 0.99):
    basis = bases.Polynomial(2, center=2048, scale=2048)
    models = StreamingRegression(basis=basis, forgetting=forgetting), Filter(forgetting)
    for model in models * 30:
        learn(model)
    for task in (learn, predict, both):
        rounds = [[cost(task, model) for model in models] for _ in range(ROUNDS)]
        (ours, our_bytes), (theirs, their_bytes) = map(min, zip(*rounds))
        line = "forgetting={:<4} {:7} {:5.1f} times the filter's {:4.1f} us, {:5} bytes to its {}"
        print(line.format(forgetting, task.__name__, ours / theirs, theirs, our_bytes, their_bytes))
