"""All that a node uses: a basis, forgetting, the spread, a bad reading, saving and loading."""

import sys

from pureregress import PureRegressError, StreamingRegression, bases, load, save

path = sys.argv[1] + "/node.json"
model = StreamingRegression(basis=bases.Polynomial(2, center=2048, scale=2048), forgetting=0.99)
for i in range(400):
    x = i * 1237 % 4096
    try:
        model.learn_one(x, float("nan") if i == 250 else 0.02 * x - 20 + i % 7 / 50)
    except PureRegressError:
        pass
    answer = model.predict_one(3000), model.predict_sd(3000)
    if i % 100 == 99:
        save(model, path)
        model = load(path)
print(answer[0], answer[1], model.predict_one(997), model.coef_[0])
