#!/usr/bin/python3
"""Cuts the bundled fonts from Noto Sans CJK SC. Needs Debian's fonts-noto-cjk and python3-fonttools."""

from pathlib import Path
from typing import Iterable

from fontTools import subset

SOURCE = Path("/usr/share/fonts/opentype/noto")
SIMPLIFIED_CHINESE = 2  # its index in the collection
RANGES = [(0x20, 0x17F), (0x391, 0x3C9), (0x2010, 0x203B), (0x2070, 0x208E), (0x2190, 0x21E9),
          (0x2200, 0x22BF), (0x2318, 0x2318), (0x25A0, 0x25EF), (0x2713, 0x2713), (0x3000, 0x301F),
          (0xFF01, 0xFF5E)]
RARE_IN_OFFICERS_NAMES = "彧郃惇傕汜儁詡翊琰璝叡顗骘祎劭韪喆玠昱暹嶷瓒晔"


def characters(encoding: str, leads: Iterable[int]) -> set[int]:
    """Every two-byte character of an encoding with one of these lead bytes."""
    pairs = (bytes([lead, trail]) for lead in leads for trail in range(0x40, 0xFF))
    texts = (pair.decode(encoding, "replace") for pair in pairs)
    return {ord(text) for text in texts if len(text) == 1 and text != "\ufffd"}


def main() -> None:
    wanted = characters("gb2312", range(0xA1, 0xF8)) | characters("big5", range(0xA4, 0xC7))
    wanted |= {code for first, last in RANGES for code in range(first, last + 1)}
    wanted |= set(map(ord, RARE_IN_OFFICERS_NAMES))
    for weight in ("Regular", "Bold"):
        subset.main([
            str(SOURCE / f"NotoSansCJK-{weight}.ttc"), f"--font-number={SIMPLIFIED_CHINESE}",
            "--unicodes=" + ",".join(f"{code:x}" for code in sorted(wanted)),
            "--layout-features=kern", "--no-hinting", "--notdef-outline",
            f"--output-file={Path(__file__).parent / f'NotoSansCJKsc-{weight}.otf'}"])


if __name__ == "__main__":
    main()
