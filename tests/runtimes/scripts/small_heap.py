"""Stream 5,000 rows of 4 features, one at a time, and solve."""

from pureregress import StreamingRegression

model, state = StreamingRegression(), 1
for _ in range(5000):
    row = []
    for _ in range(4):
        state = state * 75 % 65537
        row.append(state / 6553.7)
    model.partial_fit([row], [3 + row[0] - 2 * row[1] + 0.5 * row[2] + 4 * row[3]])
print(model.intercept_, *model.coef_)
print(model.predict([[1, 1, 1, 1]])[0])
