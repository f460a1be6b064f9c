"""A node with a quadratic in 3 inputs, which predicts each reading before it learns it."""

from pureregress import StreamingRegression, bases, load, save

model = StreamingRegression(basis=bases.Polynomial(2), forgetting=0.99)
state = 1
for i in range(400):
    row = []
    for _ in range(3):
        state = state * 75 % 65537
        row.append(state / 6553.7)
    if i > 12:
        answer = model.predict_one(row), model.predict_sd(row)
    model.learn_one(row, 3 + row[0] * row[1] - row[2] + i % 7 / 50)
    if i == 12:
        save(model, "node.json")
        model = load("node.json")
    if i % 100 == 99:
        save(model, "node.json")
print(*answer)
