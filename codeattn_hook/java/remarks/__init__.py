"""One sentence about a method that its body proves, and that its callers would want to know."""

from codeattn_hook.java.records import JavaFile, Method
from codeattn_hook.java.remarks import calls, exits, fields, results
from codeattn_hook.java.remarks.body import Body
from codeattn_hook.java.syntax import children


class Remarks:
    def __init__(self, file: JavaFile) -> None:
        self._source = file.source
        self._private = {m.name for m in file.methods if "private" in m.modifiers.keywords}
        # The first that fits wins, so the more exact come first.
        self._readers = (
            results.does_nothing,
            exits.early_exit,
            calls.shorthand,
            results.constant,
            results.view_or_copy,
            fields.lazy,
            fields.InitialValues().read,
            fields.shared_array,
            fields.collection_call,
            exits.sole_condition,
            exits.caught,
            exits.fallback,
            results.expression,
            results.new_object,
            calls.delegation,
            exits.may_be_null,
            calls.listeners,
        )

    def of(self, method: Method) -> str | None:
        """Returns a phrase such as "Does nothing if `name` is null", if a known shape fits."""
        block = method.body
        if block is None or block.has_error or block.start_byte != method.header_end:
            return None
        body = Body(method, block, children(block), self._source, self._private)
        return next(filter(None, (read(body) for read in self._readers)), None)
