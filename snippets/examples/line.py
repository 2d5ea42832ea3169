import numpy as np

rng = np.random.RandomState(42)
x = rng.uniform(0, 10, 100)
y = 2 + 3 * x + rng.normal(0, 3, 100)
