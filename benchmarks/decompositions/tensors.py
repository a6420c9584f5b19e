"""The default tensors, which are made on first use.

Each is like a record of events: a few topics each favour their own indices in every mode, some
indices are far more popular than others, and the numbering tells nothing of either.
"""

from pathlib import Path

import numpy as np

# The extents, and the entries that are drawn. Some coincide.
TENSORS = {
    "ratings3": ((8_000, 5_000, 20_000), 1_500_000),
    "links3": ((100_000, 500_000, 400_000), 1_500_000),
    "events4": ((600, 800, 900, 150), 1_500_000),
    "small3": ((60, 50, 40), 5_000),
}
TOPICS = 40


def draw_indices(extent: int, topics: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Popularity falls off as a power of the distance from the topic's own place."""
    distances = (extent * rng.random(len(topics)) ** 6).astype(np.int64)
    return rng.permutation(extent)[(rng.integers(extent, size=TOPICS)[topics] + distances) % extent]


def generate(name: str, folder: Path) -> Path:
    path = folder / f"{name}.tns"
    if path.exists():
        return path
    extents, count = TENSORS[name]
    rng = np.random.default_rng(0)
    topics = rng.integers(TOPICS, size=count)
    drawn = tuple(draw_indices(extent, topics, rng) for extent in extents)
    places = np.unique(np.ravel_multi_index(drawn, extents))
    columns = [indices + 1 for indices in np.unravel_index(places, extents)]
    columns.append(rng.integers(1, 6, len(places)))
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / "partial"
    np.savetxt(partial, np.column_stack(columns), fmt="%d")
    return partial.rename(path)
