"""A node with a basis, forgetting and the spread, which first predicts after 10 readings."""

from pureregress import StreamingRegression, bases

model = StreamingRegression(basis=bases.Polynomial(2, center=2048, scale=2048), forgetting=0.99)
for i in range(400):
    x = i * 1237 % 4096
    model.learn_one(x, 0.02 * x - 20 + i % 7 / 50)
    if i > 8:
        print(model.predict_one(3000), model.predict_sd(3000))
