"""The short forms that code uses for words."""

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
_IN_NAMES = dict(
    pair.split(":")
    for pair in (
        "msg:message ctx:context idx:index buf:buffer len:length str:string obj:object val:value "
        "cfg:configuration conf:configuration config:configuration attr:attribute attrs:attributes "
        "param:parameter params:parameters arg:argument args:arguments conn:connection req:request "
        "resp:response err:error pos:position prop:property props:properties cnt:count num:number "
        "expr:expression elem:element img:image pkg:package cmd:command db:database clazz:class "
        "klass:class cls:class env:environment stmt:statement pwd:password addr:address "
        "evt:event txt:text tx:transaction fn:function func:function lst:list arr:array"
        " ex:exception "
        "min:minimum max:maximum prev:previous src:source dest:destination dst:destination "
        "millis:milliseconds nanos:nanoseconds secs:seconds lat:latitude lon:longitude "
        "lng:longitude col:column cols:columns char:character chars:characters int:integer"
    ).split()
)
"""The abbreviations that have one meaning in a name, and that read better spelt out."""
UNITS = frozenset(
    "nanoseconds microseconds milliseconds seconds minutes hours days weeks months years bits "
    "bytes kilobytes megabytes degrees radians meters kilometers miles feet inches pixels celsius "
    "fahrenheit kelvin".split()
)


def in_prose(word: str) -> str:
    """Returns a word of a name as a sentence would have it: `msg` gives "message"."""
    return _IN_NAMES.get(word, word)


def spelt_out(word: str) -> str:
    """Returns the full form of a word such as `ms` or `prev`, and any other word as it is."""
    return _SHORT_FORMS.get(word) or in_prose(word)
