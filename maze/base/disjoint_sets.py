"""Which things are connected so far."""


class DisjointSets:
    """Union-find, with path halving."""

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def find(self, item: int) -> int:
        parent = self._parent
        while (above := parent[item]) != item:
            parent[item] = parent[above]
            item = parent[item]
        return item

    def join(self, a: int, b: int) -> bool:
        """False if they were in one set already."""
        a, b = self.find(a), self.find(b)
        self._parent[max(a, b)] = min(a, b)
        return a != b
