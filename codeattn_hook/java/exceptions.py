"""What syntax alone can know of checked exceptions: the JDK's common ones."""

from codeattn_hook.java.records import Method, TypeDeclaration

_PARENTS = {
    "Throwable": "",
    "Exception": "Throwable",
    **dict.fromkeys(
        "IOException InterruptedException SQLException ReflectiveOperationException "
        "CloneNotSupportedException GeneralSecurityException URISyntaxException ParseException "
        "ExecutionException TimeoutException".split(),
        "Exception",
    ),
    **dict.fromkeys(
        "FileNotFoundException EOFException MalformedURLException UnknownHostException "
        "UnsupportedEncodingException SocketException".split(),
        "IOException",
    ),
    **dict.fromkeys(
        "ClassNotFoundException NoSuchMethodException NoSuchFieldException IllegalAccessException "
        "InstantiationException InvocationTargetException".split(),
        "ReflectiveOperationException",
    ),
    "NoSuchAlgorithmException": "GeneralSecurityException",
}
_IN_JAVA_LANG = frozenset(
    name
    for name, parent in _PARENTS.items()
    if name.startswith(("Interrupted", "Reflective", "Clone"))
    or (parent == "ReflectiveOperationException" and name != "InvocationTargetException")
)


def cannot_throw(method: Method, exception: str) -> bool:
    """Whether `exception` is certainly checked, and certainly not covered by `throws`."""
    package, _, name = exception.rpartition(".")
    file = method.file
    type_names = {one.name for one in file.declarations if isinstance(one, TypeDeclaration)}
    if name not in _PARENTS or name in ("Exception", "Throwable") or name in type_names:
        return False
    homes = [package] if package else [i for i, _ in file.imports if i.endswith(f".{name}")]
    if (
        not homes
        and name not in _IN_JAVA_LANG
        and not name.endswith(("IOException", "SQLException"))
    ):
        return False  # The project may have an exception of that name in this package.
    if not all(home.startswith("java.") for home in homes):
        return False
    declared = {thrown.rpartition(".")[2] for thrown in method.throws}
    if not declared <= _PARENTS.keys():
        return False
    while name and name not in declared:
        name = _PARENTS[name]
    return not name
