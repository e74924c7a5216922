"""What the methods of the JDK and of a few well-known libraries promise.

Every entry is keyed by a class's full name, so a project's own `Map` or `Validate` never matches.
"""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from codeattn_hook.facts.behaviour import Usage

T = TypeVar("T")
Table = dict[str, dict[str, T]]
"""By class, and then by method."""

COLLECTION, MAP = "java.util.Collection", "java.util.Map"
LIST, SET, STRING = "java.util.List", "java.util.Set", "java.lang.String"
COLLECTION_KINDS = {LIST: "list", SET: "set", MAP: "map", COLLECTION: "collection"}
NULL_POINTER = "java.lang.NullPointerException"
ILLEGAL_ARGUMENT = "java.lang.IllegalArgumentException"
ILLEGAL_STATE = "java.lang.IllegalStateException"
NOT_NULL_ANNOTATIONS = frozenset({"NonNull", "NotNull", "Nonnull"})
_GUAVA = "com.google.common"


def _each(names: str, value: T) -> dict[str, T]:
    return dict.fromkeys(names.split(), value)


def look_up(table: Table[T], owners: tuple[str, ...], name: str) -> T | None:
    return next((table[one][name] for one in owners if name in table.get(one, ())), None)


LOGGERS = frozenset(
    "java.io.PrintStream java.util.logging.Logger java.lang.System.Logger org.slf4j.Logger "
    "org.apache.log4j.Logger org.apache.logging.log4j.Logger org.apache.commons.logging.Log".split()
)
TRACING = frozenset("trace debug fine finer finest isDebugEnabled isTraceEnabled".split())
REPORTING = TRACING | frozenset(
    "info warn warning error severe log print println printf printStackTrace".split()
)


class Test(Enum):
    """What a library's predicate or validator finds wrong with its first argument."""

    NULL = auto()
    NOT_NULL = auto()
    FALSE = auto()
    EMPTY = auto()
    BLANK = auto()


_Checks = tuple[tuple[Test, str], ...]
_NEEDS_VALUE: _Checks = ((Test.NULL, NULL_POINTER),)
_NULL_IS_ILLEGAL: _Checks = ((Test.NULL, ILLEGAL_ARGUMENT),)
_FALSE_IS_ILLEGAL: _Checks = ((Test.FALSE, ILLEGAL_ARGUMENT),)
_NEEDS_STATE: _Checks = ((Test.FALSE, ILLEGAL_STATE),)
_EMPTY_IS_ILLEGAL: _Checks = ((Test.EMPTY, ILLEGAL_ARGUMENT),)
_BLANK_IS_ILLEGAL: _Checks = ((Test.BLANK, ILLEGAL_ARGUMENT),)
VALIDATORS: Table[_Checks] = {
    "java.util.Objects": {"requireNonNull": _NEEDS_VALUE},
    f"{_GUAVA}.base.Preconditions": {
        "checkNotNull": _NEEDS_VALUE,
        "checkArgument": _FALSE_IS_ILLEGAL,
        "checkState": _NEEDS_STATE,
    },
    "org.apache.commons.lang3.Validate": {
        "notNull": _NEEDS_VALUE,
        "isTrue": _FALSE_IS_ILLEGAL,
        "validState": _NEEDS_STATE,
        "notEmpty": _NEEDS_VALUE + _EMPTY_IS_ILLEGAL,
        "notBlank": _NEEDS_VALUE + _BLANK_IS_ILLEGAL,
    },
    "org.apache.commons.lang.Validate": {
        "notNull": _NULL_IS_ILLEGAL,
        "isTrue": _FALSE_IS_ILLEGAL,
        "notEmpty": _NULL_IS_ILLEGAL + _EMPTY_IS_ILLEGAL,
    },
    "org.springframework.util.Assert": {
        "notNull": _NULL_IS_ILLEGAL,
        "isTrue": _FALSE_IS_ILLEGAL,
        "state": _NEEDS_STATE,
        **_each("hasLength notEmpty", _NULL_IS_ILLEGAL + _EMPTY_IS_ILLEGAL),
        "hasText": _NULL_IS_ILLEGAL + _BLANK_IS_ILLEGAL,
    },
}


class Predicate(NamedTuple):
    tests: tuple[Test, ...]
    is_negated: bool = False


_NO_CONTENT, _NO_TEXT = (Test.NULL, Test.EMPTY), (Test.NULL, Test.BLANK)
_STRING_UTILS = {
    "isEmpty": Predicate(_NO_CONTENT),
    "isNotEmpty": Predicate(_NO_CONTENT, is_negated=True),
    "isBlank": Predicate(_NO_TEXT),
    "isNotBlank": Predicate(_NO_TEXT, is_negated=True),
}
PREDICATES: Table[Predicate] = {
    "java.util.Objects": {
        "isNull": Predicate((Test.NULL,)),
        "nonNull": Predicate((Test.NOT_NULL,)),
    },
    f"{_GUAVA}.base.Strings": {"isNullOrEmpty": Predicate(_NO_CONTENT)},
    "org.apache.commons.lang.StringUtils": _STRING_UTILS,
    "org.apache.commons.lang3.StringUtils": _STRING_UTILS,
    "android.text.TextUtils": {"isEmpty": Predicate(_NO_CONTENT)},
    "org.springframework.util.StringUtils": {
        "hasLength": Predicate(_NO_CONTENT, is_negated=True),
        "hasText": Predicate(_NO_TEXT, is_negated=True),
    },
}

_FLOATING = _each("isNaN isInfinite isFinite", "boolean")
QUERIES: Table[str] = {
    STRING: {
        **_each("isEmpty isBlank equals equalsIgnoreCase startsWith endsWith contains", "boolean"),
        "length": "int",
        **_each("trim strip", "String"),
    },
    "java.lang.CharSequence": {"length": "int"},
    "java.lang.Comparable": {"compareTo": "int"},
    COLLECTION: {"size": "int", **_each("isEmpty contains", "boolean")},
    MAP: {"size": "int", **_each("isEmpty containsKey", "boolean")},
    "java.util.Optional": _each("isPresent isEmpty", "boolean"),
    "java.io.File": _each("exists isDirectory isFile canRead canWrite", "boolean"),
    "java.lang.Double": _FLOATING,
    "java.lang.Float": _FLOATING,
    "java.time.Duration": _each("isNegative isZero", "boolean"),
    "java.math.BigInteger": {"signum": "int"},
    "java.math.BigDecimal": {"signum": "int"},
}
"""Questions that change nothing, with the type of their answer."""
IMMUTABLE = frozenset(
    f"{STRING} java.util.Optional java.lang.Double java.lang.Float java.time.Duration "
    "java.math.BigInteger java.math.BigDecimal".split()
)

HARMLESS: Table[bool] = {
    STRING: _each(
        "substring toLowerCase toUpperCase replace replaceAll split concat format valueOf join "
        "toCharArray getBytes charAt indexOf lastIndexOf matches compareTo hashCode toString",
        True,
    ),
    "java.lang.Math": _each("min max abs floor ceil round sqrt pow sin cos tan toRadians", True),
    "java.lang.Integer": _each("valueOf intValue toString parseInt compare toHexString", True),
    "java.lang.Long": _each("valueOf longValue toString parseLong compare", True),
    "java.lang.Double": _each("valueOf doubleValue toString parseDouble compare", True),
    "java.lang.Boolean": _each("valueOf booleanValue toString parseBoolean", True),
    "java.lang.Object": {"getClass": True},
    "java.lang.Class": _each("getName getSimpleName", True),
    "java.lang.System": _each("currentTimeMillis nanoTime", True),
    "java.util.Arrays": _each("asList toString stream", True),
    "java.util.Collections": _each("singleton singletonList singletonMap", True),
    "java.util.Optional": {"of": True, "get": False},
    COLLECTION: _each("stream iterator", True),
    LIST: {"get": False, "indexOf": True},
    MAP: _each("keySet values entrySet", True),
}
"""Other methods that change nothing, each with whether its result is never null."""
NEVER_NULL: Table[bool] = {
    "java.lang.StringBuilder": {"toString": True},
    "java.lang.StringBuffer": {"toString": True},
    COLLECTION: {"toArray": True},
    "java.util.stream.Stream": _each("toList toArray", True),
}
HARMLESS_TO_CREATE = frozenset(
    {COLLECTION, MAP, "java.lang.Throwable", "java.lang.StringBuilder", STRING, "java.io.File"}
)

EMPTY: Table[str] = {
    "java.util.Collections": {"emptyList": "list", "emptySet": "set", "emptyMap": "map"},
    LIST: {"of": "list"},
    SET: {"of": "set"},
    MAP: {"of": "map"},
    "java.util.Optional": {"empty": "Optional"},
    "java.util.stream.Stream": {"empty": "stream"},
    f"{_GUAVA}.collect.ImmutableList": {"of": "list"},
    f"{_GUAVA}.collect.ImmutableSet": {"of": "set"},
    f"{_GUAVA}.collect.ImmutableMap": {"of": "map"},
}
"""What these give when they are called with no arguments."""
UNMODIFIABLE_VIEWS: Table[bool] = {
    "java.util.Collections": {
        f"unmodifiable{kind}": True
        for kind in "Collection List Set Map SortedSet SortedMap NavigableSet NavigableMap".split()
    }
}
UNMODIFIABLE_COPIES: Table[bool] = {
    owner: {"copyOf": True} for owner, makers in EMPTY.items() if "of" in makers
}
COPIES: Table[bool] = {
    "java.util.Arrays": {"copyOf": True},
    f"{_GUAVA}.collect.Lists": _each("newArrayList newLinkedList", True),
    f"{_GUAVA}.collect.Sets": _each("newHashSet newLinkedHashSet", True),
    f"{_GUAVA}.collect.Maps": _each("newHashMap newLinkedHashMap", True),
}
TAKES_CONTENTS: Table[bool] = {
    COLLECTION: _each("addAll removeAll retainAll containsAll", True),
    MAP: {"putAll": True},
    "java.util.Arrays": _each("stream", True),
}
"""These fail if their last argument is null."""
TAKING_A_KEY = frozenset("get contains containsKey valueOf".split())
ACCEPT_NULL_CAUSE = frozenset(
    f"java.lang.Throwable java.lang.Exception java.lang.RuntimeException java.lang.Error "
    f"java.io.IOException {ILLEGAL_ARGUMENT} {ILLEGAL_STATE}".split()
)
RUN_LATER: Table[bool] = {
    "java.util.concurrent.ExecutorService": _each("submit execute", True),
    "java.util.concurrent.CompletableFuture": _each("runAsync supplyAsync", True),
    "javax.swing.SwingUtilities": {"invokeLater": True},
    "java.awt.EventQueue": {"invokeLater": True},
    "javafx.application.Platform": {"runLater": True},
}

TIME_UNIT = "java.util.concurrent.TimeUnit"
CHARSETS = "java.nio.charset.StandardCharsets"
_MILLISECONDS, _EPOCH = "milliseconds", "milliseconds since the epoch"


class ArgumentUse(NamedTuple):
    how: Usage
    place: int = 0
    """The argument's index, or RECEIVER."""
    detail: str = ""


RECEIVER = -1


def _unit(name: str) -> ArgumentUse:
    return ArgumentUse(Usage.UNIT, 0, name)


_FILLS_RECEIVER = ArgumentUse(Usage.FILLED, RECEIVER)
ARGUMENT_USES: Table[ArgumentUse] = {
    "java.lang.Thread": _each("sleep join", _unit(_MILLISECONDS)),
    "java.lang.Object": {"wait": _unit(_MILLISECONDS)},
    "java.net.Socket": {"setSoTimeout": _unit(_MILLISECONDS)},
    "java.net.URLConnection": _each("setConnectTimeout setReadTimeout", _unit(_MILLISECONDS)),
    "java.time.Duration": {
        "ofNanos": _unit("nanoseconds"),
        "ofMillis": _unit(_MILLISECONDS),
        "ofSeconds": _unit("seconds"),
        "ofMinutes": _unit("minutes"),
        "ofHours": _unit("hours"),
        "ofDays": _unit("days"),
    },
    "java.time.Instant": {
        "ofEpochMilli": _unit(_EPOCH),
        "ofEpochSecond": _unit("seconds since the epoch"),
    },
    "java.util.Date": {"setTime": _unit(_EPOCH)},
    "java.util.Calendar": {"setTimeInMillis": _unit(_EPOCH)},
    "java.lang.Math": {
        **_each("sin cos tan toDegrees", _unit("radians")),
        "toRadians": _unit("degrees"),
    },
    STRING: {
        "format": ArgumentUse(Usage.FORMAT),
        **_each("matches split replaceAll replaceFirst", ArgumentUse(Usage.PATTERN)),
    },
    "java.util.regex.Pattern": _each("compile matches", ArgumentUse(Usage.PATTERN)),
    "java.util.Collections": {"sort": ArgumentUse(Usage.SORTED)},
    "java.util.Arrays": {"sort": ArgumentUse(Usage.SORTED), "fill": ArgumentUse(Usage.FILLED)},
    "java.lang.System": {"arraycopy": ArgumentUse(Usage.FILLED, 2)},
    LIST: {"sort": ArgumentUse(Usage.SORTED, RECEIVER)},
    COLLECTION: _each("add addAll remove removeAll retainAll removeIf clear", _FILLS_RECEIVER),
    MAP: _each("put putAll putIfAbsent remove clear", _FILLS_RECEIVER),
    "java.lang.StringBuilder": {"append": ArgumentUse(Usage.APPENDED_TO, RECEIVER)},
    "java.lang.StringBuffer": {"append": ArgumentUse(Usage.APPENDED_TO, RECEIVER)},
    "java.lang.AutoCloseable": {"close": ArgumentUse(Usage.CLOSED, RECEIVER)},
}
LOCKING: Table[bool] = {
    "java.util.concurrent.locks.Lock": _each("lock unlock", True),
    "java.util.concurrent.locks.ReadWriteLock": _each("readLock writeLock", True),
}
"""These have an effect, but change no state that a guard could test."""
NULL_IF_ABSENT: Table[bool] = {
    MAP: {"remove": True},
    "java.util.Queue": _each("peek poll", True),
    "java.util.Deque": _each("peekFirst peekLast pollFirst pollLast", True),
    "java.lang.System": _each("getProperty getenv", True),
    "java.util.Properties": {"getProperty": True},
    "java.lang.Class": _each("getAnnotation getResource getResourceAsStream", True),
    "java.lang.reflect.AnnotatedElement": {"getAnnotation": True},
}
"""With the fewest arguments that they take, these give null where there is nothing to give."""
SEARCHES: Table[bool] = {owner: _each("indexOf lastIndexOf", True) for owner in (STRING, LIST)}
COLLECTORS: Table[bool] = {
    "java.util.stream.Collectors": {
        **_each("toList toSet toMap joining groupingBy", False),
        **_each("toUnmodifiableList toUnmodifiableSet toUnmodifiableMap", True),
    }
}
"""These never give null. Each has whether its result is unmodifiable."""
BLOCKING: Table[bool] = {
    "java.lang.Thread": _each("sleep join", True),
    "java.lang.Object": {"wait": True},
    "java.util.concurrent.Future": {"get": True},
    "java.util.concurrent.CountDownLatch": {"await": True},
    "java.util.concurrent.locks.Condition": _each("await awaitNanos", True),
    "java.util.concurrent.BlockingQueue": {"take": True},
    "java.util.concurrent.Semaphore": {"acquire": True},
    "java.util.concurrent.ExecutorService": {"awaitTermination": True},
}
OUT_OF_BOUNDS = "java.lang.IndexOutOfBoundsException"
_NOT_A_NUMBER = "java.lang.NumberFormatException"
PARSERS: Table[tuple[str, str]] = {
    "java.lang.Integer": _each("parseInt valueOf", (_NOT_A_NUMBER, "integer")),
    "java.lang.Long": _each("parseLong valueOf", (_NOT_A_NUMBER, "integer")),
    "java.lang.Double": _each("parseDouble valueOf", (_NOT_A_NUMBER, "number")),
    "java.lang.Float": _each("parseFloat valueOf", (_NOT_A_NUMBER, "number")),
    "java.net.URI": {"create": (ILLEGAL_ARGUMENT, "URI")},
    "java.util.UUID": {"fromString": (ILLEGAL_ARGUMENT, "UUID")},
    "java.util.regex.Pattern": {
        "compile": ("java.util.regex.PatternSyntaxException", "regular expression")
    },
}
"""For each method that parses its one string, what it throws, and what it expects."""
RESULT_UNITS: Table[str] = {
    "java.lang.System": {"currentTimeMillis": _EPOCH},
    "java.util.Date": {"getTime": _EPOCH},
    "java.util.Calendar": {"getTimeInMillis": _EPOCH},
    "java.time.Instant": {"toEpochMilli": _EPOCH, "getEpochSecond": "seconds since the epoch"},
    "java.time.Duration": {"toMillis": _MILLISECONDS, "toNanos": "nanoseconds"},
    TIME_UNIT: {"toMillis": _MILLISECONDS, "toNanos": "nanoseconds", "toSeconds": "seconds"},
    "java.lang.Math": {
        **_each("toRadians atan2 atan asin acos", "radians"),
        "toDegrees": "degrees",
    },
}
