"""Two small data sets, and a seeded split into training and test rows."""

from .examples import diabetes, diabetes_split, noisy_sine
from .split import train_test_split

__all__ = ["diabetes", "diabetes_split", "noisy_sine", "train_test_split"]
