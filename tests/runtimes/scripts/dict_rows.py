"""The shortest program that learns from dicts."""

from pureregress import StreamingRegression

model = StreamingRegression()
for i in range(50):
    model.learn_one({"volts": i % 7 / 2, "temp": i % 5}, i % 7 + 3 * (i % 5))
print(model.predict_one({"volts": 1, "temp": 10}))
