"""Cut board.ttf, the few glyphs that the pictures use, from LXGW WenKai Bold.

    apt-get install fonts-lxgw-wenkai python3-fonttools
    python3 render/font/cut.py /usr/share/fonts/truetype/lxgw-wenkai/LXGWWenKai-Bold.ttf
"""

import argparse
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

CHARACTERS = (
    "帅仕相马车炮兵将士象卒帥將馬車俥傌砲"
    "楚河汉漢界一二三四五六七八九"
)

# The licence reserves the original's names, so a subset must go by another.
NAMES = {
    1: "Xiangqibot Board",
    2: "Bold",
    3: "XiangqibotBoard-Bold",
    4: "Xiangqibot Board Bold",
    6: "XiangqibotBoard-Bold",
}
COPYRIGHT_AND_LICENCE = [0, 13, 14]


def cut(source: Path, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(
        subset.Options(hinting=False, layout_features=[], name_IDs=COPYRIGHT_AND_LICENCE)
    )
    subsetter.populate(text=CHARACTERS)
    subsetter.subset(font)
    for name_id, name in NAMES.items():
        font["name"].setName(name, name_id, platformID=3, platEncID=1, langID=0x409)
    font.save(target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Cut board.ttf from LXGW WenKai Bold.")
    parser.add_argument("source", type=Path, help="LXGWWenKai-Bold.ttf")
    cut(parser.parse_args().source, Path(__file__).with_name("board.ttf"))
