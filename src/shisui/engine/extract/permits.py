"""The shapes of licence and approval numbers. A right shape does not show that a number was ever issued."""

import re
import unicodedata
from enum import Enum

from shisui.engine.text.folding import fold

_PROVINCE = "[京津冀晋蒙辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝川蜀贵黔云滇藏陕秦甘陇青宁新]"
_YEAR = r"\((?:19|20)\d\d\)"
_IMPORTED_FEED = rf"{_YEAR}外饲准字第?\d{{3,4}}号?"
_IMPORTED_DRUG = rf"{_YEAR}外兽药证字第?\d{{1,4}}号?"
_DRUG_MAKER = rf"(?:{_YEAR})?兽药生产证字第?\d{{5}}号?"
_LOCAL = r"[\w():-]{0,20}"
_BRACKETS = str.maketrans("[]【】〔〕", "()()()")


class Permit(Enum):
    """A pattern, and a made-up number that fits it."""

    FEED_LICENCE = (rf"{_PROVINCE}饲[证预添]{_YEAR}[TH]?\d{{5}}号?|{_IMPORTED_FEED}", "鲁饲证(2025)00001")
    ADDITIVE_APPROVAL = (rf"{_PROVINCE}饲[添预]字{_YEAR}\d{{6}}号?|{_IMPORTED_FEED}", "鲁饲添字(2025)000001")
    # Dealers' and breeders' licences are numbered locally, each place in its own way, so little can be asked of them.
    DRUG_LICENCE = (
        rf"{_DRUG_MAKER}|{_LOCAL}兽药(?!生产|[生添原临]?字){_LOCAL}\d{{3}}号?",
        "(2025)兽药生产证字00001号",
    )
    BREEDING_LICENCE = (rf"{_LOCAL}\d{{3}}{_LOCAL}", "(2025)鲁A000001")
    # Numbers issued before May 2016 hold a year.
    DRUG_APPROVAL = (rf"兽药(?:添|原|临)?字(?:{_YEAR})?\d{{9}}号?|{_IMPORTED_DRUG}", "兽药字000010001")
    VACCINE_APPROVAL = (rf"兽药[生临]字(?:{_YEAR})?\d{{9}}号?|{_IMPORTED_DRUG}", "兽药生字000010001")

    def __init__(self, pattern: str, example: str) -> None:
        self.pattern, self.example = pattern, example

    def fits(self, typed: str) -> bool:
        return re.fullmatch(self.pattern, standard_number(typed)) is not None


def standard_number(typed: str) -> str:
    """One spelling, whatever the spaces, brackets and script."""
    kept = (each for each in fold(typed) if not each.isspace() and unicodedata.category(each) != "Cf")
    return "".join(kept).translate(_BRACKETS).upper()


def approval_key(typed: str) -> str:
    """What stays the same when an approval number is written with or without its optional parts."""
    number = re.sub("[第号]", "", standard_number(typed))
    return re.sub(_YEAR, "", number) if number.startswith("兽药") else number


_NATIONAL = (Permit.FEED_LICENCE, Permit.ADDITIVE_APPROVAL, Permit.DRUG_APPROVAL, Permit.VACCINE_APPROVAL)
_IN_TEXT = "|".join([*(permit.pattern for permit in _NATIONAL), _DRUG_MAKER])


def numbers_in(text: str) -> list[str]:
    """The numbers of a national shape that a text gives, each once and in the standard spelling."""
    # Spaces within a number are dropped, but those after a long run of digits part it from the next figure.
    parted = re.sub(r"(?<=\d{5})\s+(?=\d)", ",", text)
    lines = [
        line
        for line in re.split("[。，；]", parted)
        if re.search("[饲飼]|[兽獸][药藥]", line) and re.search(r"\d", line)
    ]
    found = re.findall(rf"(?:{_IN_TEXT})(?!\d)", standard_number(",".join(lines)))
    return list({approval_key(number): number for number in found}.values())


def is_approval(number: str) -> bool:
    """Whether it stands for one product, where a licence stands for a firm."""
    return any(permit.fits(number) for permit in _NATIONAL[1:])
