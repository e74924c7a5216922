"""Words that rule one another out: a sentence with the wrong one of a set is false."""

from codeattn_hook.model.text import third_person

_WORDS = """
first last | min max | minimum maximum | smallest largest | lowest highest | lower upper
left right | top bottom | before after | previous next | ascending descending | above below
inclusive exclusive | less greater | smaller larger | oldest newest | earliest latest
width height depth | horizontal vertical | horizontally vertically | row column | rows columns
x y z | red green blue alpha | north south east west | latitude longitude | head tail
front back | start end | beginning end | prefix suffix | leading trailing | input output
source target | source destination | local remote | client server | request response
parent child | key value | keys values | public private | positive negative | even odd
enabled disabled | visible hidden | valid invalid | empty full | signed unsigned | true false
absolute relative | inner outer | inside outside | incoming outgoing | inbound outbound
forward backward | clockwise counterclockwise | lowercase uppercase | sensitive insensitive
synchronous asynchronous | synchronously asynchronously | mutable immutable | shallow deep
modifiable unmodifiable | success failure | union intersection difference | floor ceiling
sum product average | up down | all any none | with without | required optional
sent received | added removed | opened closed | read written | started stopped
nanoseconds microseconds milliseconds seconds minutes hours days weeks months years
bits bytes kilobytes megabytes | degrees radians | meters kilometers miles feet inches pixels
celsius fahrenheit kelvin | zero one two three four | int long float double short boolean
"""
_VERBS = """
add remove | add subtract | multiply divide | increment decrement | increase decrease
open close | start stop | pause resume | enable disable | show hide | lock unlock
acquire release | read write | load save | encode decode | encrypt decrypt | push pop
compress decompress | serialize deserialize | connect disconnect | attach detach | get set
register unregister | subscribe unsubscribe | include exclude | allow deny | accept reject
send receive | import export | upload download | append prepend | create delete | wrap unwrap
expand collapse | commit rollback | escape unescape | activate deactivate | grant revoke
"""


def _rivals() -> dict[str, set[str]]:
    def sets(table: str) -> list[list[str]]:
        return [group.split() for line in table.splitlines() for group in line.split("|")]

    verbs = sets(_VERBS)
    rivals: dict[str, set[str]] = {}
    for group in [*sets(_WORDS), *verbs, *([*map(third_person, group)] for group in verbs)]:
        for word in group:
            rivals.setdefault(word, set()).update(set(group) - {word})
    return rivals


RIVALS = _rivals()

_SHORT_FORMS = {
    short: full
    for full, shorts in {
        "nanoseconds": "ns nano nanos nanosecond",
        "microseconds": "micro micros microsecond",
        "milliseconds": "ms msec msecs milli millis millisecond",
        "seconds": "sec secs",
        "minutes": "mins minute",
        "hours": "hour hrs",
        "days": "day",
        "weeks": "week",
        "months": "month",
        "years": "year",
        "bits": "bit",
        "bytes": "byte",
        "kilobytes": "kb",
        "megabytes": "mb",
        "degrees": "deg degree",
        "radians": "rad radian",
        "meters": "meter metre metres",
        "kilometers": "km",
        "pixels": "px pixel",
        "minimum": "min",
        "maximum": "max",
        "previous": "prev",
        "ascending": "asc",
        "descending": "desc",
        "source": "src",
        "destination": "dest dst",
        "column": "col",
        "latitude": "lat",
        "longitude": "lon lng",
        "asynchronous": "async asynchronously",
        "synchronous": "sync synchronously",
    }.items()
    for short in shorts.split()
}


def standard(word: str) -> str:
    """Spells out the short forms that code uses, such as `ms` and `prev`."""
    return _SHORT_FORMS.get(word, word)
