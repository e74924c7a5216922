"""The words of Java itself, which a comment may put in code font without naming anything."""

JAVA_WORDS = frozenset(
    "true false null this super new void boolean byte char short int long float double class enum "
    "interface record static final abstract private protected public synchronized volatile "
    "transient instanceof try catch finally switch for while NaN equals hashCode toString".split()
)
