"""A node with 8 features and forgetting, which predicts each reading before it learns it."""

from pureregress import StreamingRegression, load, save

model = StreamingRegression(forgetting=0.99)
state = 1
for i in range(400):
    row = []
    for _ in range(8):
        state = state * 75 % 65537
        row.append(state / 6553.7)
    if i > 12:
        answer = model.predict_one(row), model.predict_sd(row)
    model.learn_one(row, 3 + sum(row) + i % 7 / 50)
    if i == 12:
        save(model, "node.json")
        model = load("node.json")
    if i % 100 == 99:
        save(model, "node.json")
print(*answer)
