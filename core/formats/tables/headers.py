"""What a column holds, and in which unit, going by its name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from core.formats.units import unit_named

_NAMES = {
    "x": "x xpos posx xposition positionx xcoord coordx xcoordinate coordinatex xkoordinate "
    "coordinatax coordenadax penx xaxis xvalue pointx splinex clientx offsetx pagex",
    "y": "y ypos posy yposition positiony ycoord coordy ycoordinate coordinatey ykoordinate "
    "coordinatay coordenaday peny yaxis yvalue pointy spliney clienty offsety pagey",
    "time": "time timestamp t ts elapsed elapsedtime zeit zeitstempel tempo temps tiempo tijd "
    "sensortimestamp eventtime datetime tstamp",
    "clock": "ticks seconds secs sec s milliseconds millis msec ms microseconds micros nanos",
    "step": "dt deltat deltatime timedelta timestep",
    "pressure": "pressure penpressure tippressure normalpressure force press druck pressione "
    "pression presion pressao druk sensorpressure pres p f",
    "height": "z",
    "contact": "contact pendown penstatus penstate buttonstatus tipswitch sw incontact onsurface "
    "isdown down buttons button btn tip touch touching pen state status",
    "lifted": "penup inair hover",
    "stroke": "stroke strokeid strokeno strokenumber strokeindex strokenr trace traceid strich "
    "tratto trait trazo",
    "stroke_end": "endpts endofstroke strokeend eos",
    "azimuth": "azimuth azimut az azimuthangle penazimuth sensorazimuth",
    "altitude": "altitude alt elevation altitudeangle penaltitude tilt altitudine sensoraltitude",
    "tilt_x": "tiltx xtilt",
    "tilt_y": "tilty ytilt",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_ORDER = {name: place for place, name in enumerate(_ROLES)}
_CLOCK_WORDS = re.compile(r"time|stamp|ticks|clock|zeit")
_OTHER_WORDS = re.compile(r"veloc|speed|accel|gyro|area|radius|twist|rotation|width|height|colou?r")
_LONGEST_NAME = 80
_WORD = re.compile(r"[A-Z]?[a-zµμ]+|[A-Z]+(?![a-z])|°|\d+")
_REMARK = re.compile(r"[(\[](.*?)[)\]]")


@lru_cache(maxsize=1024)
def _parsed(name: str) -> tuple[str, str]:
    """The name in lower-case letters without its unit, and that unit."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    remark = _REMARK.search(plain)
    words = [word.lower() for word in _WORD.findall(_REMARK.sub(" ", plain))]
    unit = unit_named(remark[1]) if remark else ""
    if "".join(words) not in _ROLES and len(words) > 1 and unit_named(words[-1]):
        unit = unit_named(words.pop())
        if (words[-1], unit) == ("100", "ns"):
            unit = f"{words.pop()} ns"
        if words[-1:] == ["in"]:
            words.pop()
    return "".join(words), unit


def meaning(name: str) -> tuple[str, str]:
    """The column's role and its unit. Either is empty where the name does not give it.

    The role "clock" is a name that only suggests time, so that the values have to bear it out.
    The role "other" is a measurement that is known and not needed.
    """
    key, unit = _parsed(name[:_LONGEST_NAME])
    hinted = "clock" if _CLOCK_WORDS.search(key) else "other" if _OTHER_WORDS.search(key) else ""
    role = _ROLES.get(key, hinted)
    return role, unit or (unit_named(key) if role == "clock" else "")


def preference(name: str) -> int:
    """Where two columns claim a role, the plainer name comes first: "pressure" before "f"."""
    return _ORDER.get(_parsed(name[:_LONGEST_NAME])[0], len(_ORDER))


def names_position(row: Iterable[str]) -> bool:
    """Whether the row is a header that names both x and y."""
    return {"x", "y"} <= {meaning(cell)[0] for cell in row}
