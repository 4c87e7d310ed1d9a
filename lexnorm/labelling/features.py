"""A block's position, pronunciation and context, as features for the CRF."""

from collections.abc import Sequence

# In blocks. Greater values share one feature; saved models depend on both.
_FARTHEST, _LONGEST = 3, 7


def block_features(
    blocks: Sequence[str], phones: Sequence[str] | None, word_feature: bool = True
) -> list[list[str]]:
    word = "".join(blocks)
    spelled = ["^", "^", *blocks, "$", "$"]
    spoken = ["^", *phones, "$"] if phones else None
    items = []
    for at, block in enumerate(blocks):
        far_left, left, _, right, far_right = spelled[at : at + 5]
        from_start, from_end = min(at, _FARTHEST), min(len(blocks) - 1 - at, _FARTHEST)
        features = [
            "bias",
            f"from start {from_start}",
            f"from end {from_end}",
            f"length {min(len(blocks), _LONGEST)}",
            f"letters {len(block)} {block[0] == block[-1]}",
            f"block {block}",
            f"block, from start {block} {from_start}",
            f"block, from end {block} {from_end}",
            f"left {left}",
            f"right {right}",
            f"left pair {left} {block}",
            f"right pair {block} {right}",
            f"between {left} {block} {right}",
            f"left triple {far_left} {left} {block}",
            f"right triple {block} {right} {far_right}",
        ]
        if word_feature:
            features.append(f"word {word} {at}")
        if spoken:
            before, phone, after = spoken[at : at + 3]
            features += [
                f"phone {phone}",
                f"block, phone {block} {phone}",
                f"left phones {before} {phone}",
                f"right phones {phone} {after}",
            ]
        items.append(features)
    return items
