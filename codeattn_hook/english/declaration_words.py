"""The words by which the names of types and fields say what they are."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.replace("_", " ").split(":") for pair in text.split())


MEMBER_PREFIXES = _words("m s f k my the")
"""They only mark a name as a field's, as in `mSize`."""
NAMED_THINGS = _pairs(
    "prop:property property:property attr:attribute attribute:attribute header:header "
    "param:parameter parameter:parameter col:column column:column table:table field:field "
    "element:element elem:element option:option opt:option arg:argument env:environment_variable"
)
"""A string constant with one of these words holds the name of such a thing."""
FAMILIES = NAMED_THINGS | _pairs(
    "tag:tag key:key type:type flag:flag state:state status:status mode:mode action:action "
    "event:event error:error err:error color:color colour:colour style:style format:format "
    "level:level op:operation cmd:command command:command code:code mask:mask extra:extra "
    "msg:message message:message icon:icon role:role scope:scope pref:preference kind:kind "
    "category:category version:version priority:priority direction:direction method:method "
    "name:name "
    "feature:feature id:ID orientation:orientation policy:policy token:token regex:pattern"
)
"""The first words by which constants are grouped, as in `STATE_IDLE`, each with its noun."""
LIMITS = _words("default max maximum min minimum initial")
QUANTITIES = _words(
    "size length count limit timeout interval delay port width height capacity threshold period "
    "duration radius depth version factor offset retries attempts bytes bits millis ms seconds"
)
"""With `LIMITS`, the words of constants whose number a reader wants to see."""
PLAIN_VALUE_TYPES = _words(
    "String Object Integer Long Short Byte Double Float Character Boolean Number BigInteger "
    "BigDecimal CharSequence Class List Set Map Collection EnumSet EnumMap HashMap HashSet "
    "ArrayList ImmutableList ImmutableSet ImmutableMap AtomicInteger AtomicLong AtomicBoolean "
    "AtomicReference Duration Optional Supplier Function ThreadLocal"
)
"""The types that say nothing of what a constant is."""
BOOLEAN_TYPES = _words("boolean Boolean AtomicBoolean BooleanProperty")
SENTENCE_WORDS = _words(
    "is are has have was can cannot could do does dont not no yes never always only when unless "
    "all any none true false too than after before until once with without per via"
)
"""A name with one of these does not read as a label before a noun."""
GENERIC_TYPE_NAMES = _words("type kind mode state status operation action option field level style")
"""A nested type with one of these names is understood only with the name of its owner."""
EMPTY_TYPE_ENDINGS = _words("enum impl if interface")
FAULTS = _words(
    "invalid illegal unknown unsupported missing malformed duplicate unexpected incompatible "
    "bad corrupt corrupted incorrect ambiguous unrecognized unresolved unauthorized wrong"
)
FAULT_NOUNS = _words("timeout failure violation mismatch overflow underflow conflict error fault")
FAULT_STATES = _pairs(
    "closed:is_closed expired:has_expired failed:has_failed exceeded:has_been_exceeded "
    "denied:is_denied rejected:was_rejected refused:was_refused cancelled:was_cancelled "
    "canceled:was_canceled aborted:was_aborted interrupted:was_interrupted locked:is_locked "
    "unavailable:is_unavailable missing:is_missing invalid:is_invalid pending:is_pending "
    "required:is_required disabled:is_disabled full:is_full empty:is_empty exists:exists"
)
"""The last words of exceptions' names that say what happened, each with its predicate."""
UTILITY_ENDINGS = _words("util utils utility utilities helper helpers tools")
LISTENER_ENDINGS = _words("listener observer")
VAGUE_BOUNDS = _words("Object Comparable Serializable Cloneable AutoCloseable Closeable Supplier")
VAGUE_VALUES = _words(
    "obj object other that arg param val data instance first second left right old new next "
    "previous current actual expected delegate self from to start end min max default"
)
"""Names of values that would mislead as the name of their type."""
TYPE_ARGUMENT_NOUNS = {
    name: nouns.split()
    for names, nouns in {
        "Iterable Iterator Collection List Set Queue Deque Stream Spliterator ListIterator "
        "AbstractList AbstractSet AbstractCollection AbstractQueue ArrayList LinkedList HashSet "
        "Enumeration SortedSet BlockingQueue": "element",
        "Map AbstractMap HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap SortedMap "
        "Entry": "key value",
        "Callable Future CompletableFuture FutureTask Supplier CompletionStage": "result",
        "Consumer Predicate": "input",
        "Function": "input result",
    }.items()
    for name in names.split()
}
"""What the type arguments of the JDK's common generic types stand for."""
MASS_NOUNS = _words("data info information metadata support storage media software feedback")
MANNERS = _words(
    "simple basic standard generic lazy immutable mutable local remote empty dummy mock native "
    "base concurrent async blocking caching composite static dynamic"
)
"""The words that say how an interface is implemented."""
NOT_NAMES = _words("value prefix suffix separator delimiter pattern regex format type")
"""A constant with one of these words holds something other than a name."""
CERTAIN_FAMILIES = _words("tag prop property attr param col extra pref op cmd opt")
"""These group constants whatever follows, while `KEY_SIZE` is no key."""
NOUNS_IN_ABLE = _words("table variable executable drawable runnable callable observable cable")
CONSTANT_NOUNS = QUANTITIES | NOT_NAMES | FAMILIES.keys() | _words("instance namespace charset")
"""The words that describe a constant on their own."""
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
