"""Words that rule one another out: a sentence with the wrong one of a set is false."""

from codeattn_hook.english.inflection import third_person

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


def _sets(table: str) -> list[list[str]]:
    return [group.split() for line in table.splitlines() for group in line.split("|")]


def _rivals() -> dict[str, set[str]]:
    verbs = _sets(_VERBS)
    rivals: dict[str, set[str]] = {}
    for group in [*_sets(_WORDS), *verbs, *([*map(third_person, group)] for group in verbs)]:
        for word in group:
            rivals.setdefault(word, set()).update(set(group) - {word})
    return rivals


RIVALS = _rivals()
"""Every word of the tables above, with those that it rules out."""

_PLAIN_OPPOSITES = """
first last | minimum maximum | smallest largest | lowest highest | lower upper | left right
top bottom | previous next | ascending descending | above below | less greater | oldest newest
earliest latest | width height | horizontal vertical | row column | x y z | red green blue
north south | east west | latitude longitude | head tail | start end | prefix suffix | even odd
leading trailing | input output | source target | source destination | local remote | sine cosine
request response | public private | positive negative | inner outer | incoming outgoing
inbound outbound | forward backward | lowercase uppercase | floor ceiling | absolute relative
success failure | encrypt decrypt | upload download | import export
"""
_PLAIN_OPPOSITE_VERBS = """
add remove | add subtract | multiply divide | increment decrement | increase decrease | open close
start stop | pause resume | enable disable | show hide | lock unlock | read write | load save
encode decode | encrypt decrypt | push pop | compress decompress | serialize deserialize
connect disconnect | attach detach | register unregister | register deregister
subscribe unsubscribe | include exclude | import export | upload download | append prepend
wrap unwrap | expand collapse | escape unescape | activate deactivate | grant revoke | bind unbind
install uninstall | marshal unmarshal | pack unpack | add delete | load unload | select deselect
"""
OPPOSITE_WORDS = _sets(_PLAIN_OPPOSITES)
"""The sets that are so plain that one word in place of another is a mistake."""
OPPOSITE_VERBS = _sets(_PLAIN_OPPOSITE_VERBS)

NEAR_SYNONYMS = _sets("""
target destination | remove delete erase clear | count size length amount total | start begin
end finish stop | create new make build | add insert append put | find search lookup query fetch
run start | execute invoke call | error failure exception
maximum largest highest greatest limit | minimum smallest lowest least
identifier id key | name label title | url uri link address | time date timestamp | type kind class
equals compare | list collection
""")
"""Words of which a comment may well use one where a name uses another."""
