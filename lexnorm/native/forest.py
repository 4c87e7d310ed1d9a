"""Evaluate a LightGBM model from its text form, without the second that importing it takes."""

import numpy as np

from lexnorm.errors import ModelError
from lexnorm.native._native import Trees

# Bits of LightGBM's decision_type.
_CATEGORICAL, _DEFAULT_LEFT, _ZERO_IS_MISSING, _NAN_IS_MISSING = 1, 2, 4, 8
_LARGEST = float(np.finfo(np.float32).max)


class Forest:
    def __init__(self, text: str) -> None:
        self.text = text
        header, *trees = map(_fields, text.partition("end of trees")[0].split("\nTree="))
        self.feature_names = header["feature_names"].split()
        self._outputs = int(header["num_tree_per_iteration"])
        nodes: list[tuple[float, int, int, int]] = []
        values: list[float] = []
        roots, depths = [], []
        for tree in trees:
            roots.append(len(nodes))
            depths.append(_add_tree(tree, nodes, values))
        self._trees = Trees(nodes, values, roots, depths, len(self.feature_names), self._outputs)

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """Raw scores of float32 rows: one each, or one per class."""
        scores = self._trees.predict(rows)
        return scores[:, 0] if self._outputs == 1 else scores


def _fields(block: str) -> dict[str, str]:
    return dict(line.split("=", 1) for line in block.split("\n") if "=" in line)


def _add_tree(
    tree: dict[str, str], nodes: list[tuple[float, int, int, int]], values: list[float]
) -> int:
    """Append the tree's splits, then its leaves. Returns its depth."""
    features, kinds, lefts, rights = (
        list(map(int, tree[name].split()))
        for name in ("split_feature", "decision_type", "left_child", "right_child")
    )
    root, first_leaf = len(nodes), len(nodes) + len(features)
    depths = {0: 0}
    for split, threshold in enumerate(_rounded_down(tree["threshold"])):
        kind = kinds[split]
        if kind & (_CATEGORICAL | _ZERO_IS_MISSING):
            raise ModelError("categorical splits and zero_as_missing are not supported")
        # Where training met no missing value, LightGBM reads one as zero.
        missing_left = kind & _DEFAULT_LEFT if kind & _NAN_IS_MISSING else threshold >= 0
        children = lefts[split], rights[split]
        left, right = (root + child if child >= 0 else first_leaf + ~child for child in children)
        nodes.append((threshold, 2 * features[split] + (not missing_left), left, right))
        values.append(0.0)
        depths.update(dict.fromkeys(children, depths[split] + 1))
    for value in tree["leaf_value"].split():
        nodes.append((0.0, 0, len(nodes), len(nodes)))
        values.append(float(value))
    return max(depths.values())


def _rounded_down(thresholds: str) -> list[float]:
    """float32 thresholds that send every float32 value the way the float64 ones do."""
    exact = np.array(thresholds.split(), dtype=np.float64).clip(-_LARGEST, _LARGEST)
    near = exact.astype(np.float32)
    return np.where(near > exact, np.nextafter(near, -np.inf), near).tolist()
