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


def spelt_out(word: str) -> str:
    """Returns the full form of a word such as `ms` or `prev`, and any other word as it is."""
    return _SHORT_FORMS.get(word, word)
