"""Cut lsr/topics/text/math.woff2 from the STIX Two Math that the ziamath package ships: `make font`."""

from importlib.resources import files

from fontTools import subset
from fontTools.ttLib import TTFont

from lsr.figures.contract import PACKAGE

# Latin, accents, Greek, punctuation, letterlike symbols, arrows, operators and brackets; then the mathematical
# alphabets: bold, italic, bold italic, script, blackboard, sans-serif capitals, Greek and digits.
_CHARACTERS = (
    "20-7E,A0-FF,131,237,2C6-2DC,300-30C,332,338,391-3F5,2010-2064,20D6-20D7,2100-214F,2190-21A6,21C4,21D0-21D5,"
    "2200-22FF,2308-230B,239B-23B3,23DE-23DF,25A0-25B3,2713,27C2,27E8-27E9,27F5-27FC,2A00-2A06,2A7D-2A7E,2AAF-2AB0,"
    "1D400-1D4B5,1D538-1D56B,1D5A0-1D5B9,1D6A8-1D755,1D7CE-1D7E1"
)

if __name__ == "__main__":
    font = TTFont(str(files("ziamath") / "fonts/STIXTwoMath-Regular.ttf"))
    # A prime is set as a superscript, and browsers do not pick the larger form that the font has for that.
    primes = {code: f"{font.getBestCmap()[code]}.ssty" for code in (0x2032, 0x2033, 0x2034)}
    for table in font["cmap"].tables:
        table.cmap |= primes if table.isUnicode() else {}
    options = subset.Options(
        layout_features=["dtls", "flac", "kern"], hinting=False, name_IDs=[0, 1, 2, 13, 14]
    )
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(_CHARACTERS))
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(PACKAGE / "topics/text/math.woff2")
