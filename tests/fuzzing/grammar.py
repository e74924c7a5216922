"""Generates seeded Java classes whose methods mix guards, assignments, calls and returns."""

import random
from typing import NamedTuple

PARAMETERS = "int n, int m, String s, boolean b, int[] a, List<String> l"
ARGUMENTS = "n, m, s, b, a, l"
EXCEPTIONS = (
    "IllegalArgumentException",
    "IllegalArgumentException",
    "java.lang.IllegalArgumentException",
    "IllegalStateException",
    "NumberFormatException",
    "UnsupportedOperationException",
)
CAUGHT = ("IllegalArgumentException", "IllegalStateException", "RuntimeException", "Exception")
OPERATORS = ("=", "=", "=", "+=", "-=", "*=", "|=", "&=", "^=", "<<=", ">>=", ">>>=", "%=", "/=")
RESULTS = ("void", "void", "int", "int", "String", "String", "boolean", "List<String>", "SELF")
MEMBERS = """
    static final int LIMIT = 2;
    enum Mode { ON, OFF, AUTO }
    static final class Stats { int hits; }
    int count, m, spare = 3;
    boolean closed, hooked;
    String s;
    Mode mode;
    final int[] slots = new int[2];
    final Stats stats = new Stats();
    final List<String> items = new ArrayList<>();
    final Map<String, String> table = new HashMap<>();
    Runnable hook = () -> { count--; closed = !closed; hooked = true; };
    public int getCount() { return count; }
    public boolean isClosed() { return closed; }
    public boolean hasItems() { return !items.isEmpty(); }
    int next() { return count++; }
    boolean isNextEven() { return next() % 2 == 0; }
    static void check(boolean ok) { if (!ok) throw new IllegalArgumentException(); }
    static void need(boolean ok, java.util.function.Supplier<RuntimeException> problem) {
        if (!ok) throw problem.get();
    }
    static void fail() { throw new IllegalStateException(); }
"""


class Generated(NamedTuple):
    name: str
    returns: str
    is_short: bool
    """Whether it is an overload that takes only `n` and `s`."""


def java_class(name, seed, size):
    """Returns the source of a class with so many generated methods. Each may call earlier ones."""
    writer = _Writer(random.Random(seed), name)
    methods = [writer.method() for _ in range(size)]
    return f"import java.util.*;\npublic class {name} {{{MEMBERS}{''.join(methods)}}}\n"


class _Writer:
    def __init__(self, chance, owner):
        self.chance, self.owner = chance, owner
        self.written = []

    def pick(self, *options):
        """Chooses among texts, and functions that make one. Earlier options are likelier."""
        option = options[int(len(options) * self.chance.random() ** 1.6)]
        return option() if callable(option) else option

    def method(self):
        last = self.written[-1] if self.written else None
        if last and not last.is_short and self.chance.random() < 0.1:
            return self.overload(last)
        self.returns = self.chance.choice(RESULTS)
        self.numbers, self.names, self.can_break, self.can_continue = [], 0, False, False
        name, body = f"f{len(self.written)}", self.statements(2, self.chance.randint(0, 4))
        ending = "" if self.returns == "void" else self.returning()
        self.written.append(Generated(name, self.returns, is_short=False))
        access = self.pick("public", "private", "public final", "protected")
        returns = self.returns.replace("SELF", self.owner)
        return f"    {access} {returns} {name}({PARAMETERS}) {{\n        {body} {ending}\n    }}\n"

    def overload(self, full):
        self.written.append(full._replace(is_short=True))
        supplied = (
            self.pick("n", "n", "n + 1"),
            self.pick("-1", "LIMIT", "0x3", "count"),
            "s",
            self.pick("true", "false"),
            self.pick("null", "slots"),
            self.pick("null", "items"),
        )
        call = f"{'' if full.returns == 'void' else 'return '}{full.name}({', '.join(supplied)});"
        returns = full.returns.replace("SELF", self.owner)
        return f"    public {returns} {full.name}(int n, String s) {{ {call} }}\n"

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def call(self, returns, otherwise):
        fitting = [one for one in self.written[-12:] if one.returns == returns and not one.is_short]
        if not fitting:
            return otherwise
        arguments = self.pick(
            ARGUMENTS,
            "m, n, s, !b, a, l",
            lambda: f"{self.number(0)}, {self.number(0)}, {self.text(0)}, b, a, l",
            "n, m, this.s, closed, slots, items",
        )
        return f"{self.pick('', 'this.')}{self.chance.choice(fitting).name}({arguments})"

    def place(self):
        fields = ("count", "this.count", "this.m", "a[0]", "slots[1]", "stats.hits", "spare")
        return self.pick("n", "m", *self.numbers[-2:], *fields)

    def literal(self):
        return self.pick("0", "1", "-1", "2", "LIMIT", "3", "0x2")

    def number(self, depth=1):
        simple = (self.place, self.place, self.literal, "getCount()", "items.size()", "s.length()")
        if not depth:
            return self.pick(*simple)
        return self.pick(
            *simple,
            lambda: f"({self.place()} {self.pick('+', '-', '*')} {self.place()})",
            lambda: f"({self.test(0)} ? {self.number(0)} : {self.number(0)})",
            lambda: f"Math.{self.pick('max', 'min')}({self.number(0)}, {self.literal()})",
            lambda: self.call("int", "a.length"),
            lambda: f"({self.change()})",
            lambda: self.pick(
                "next()", "a.length", "l.size()", "(n % 2)", "items.indexOf(s)", "(byte) (n * 100)"
            ),
        )

    def text(self, depth=1):
        simple = ("s", "null", "this.s", '"x"', '""', '"  "', "s.trim()")
        if not depth:
            return self.pick(*simple)
        return self.pick(
            *simple,
            lambda: f"({self.test(0)} ? {self.text(0)} : {self.text(0)})",
            lambda: self.call("String", '("n" + n)'),
            lambda: (
                f"Optional.ofNullable(s).orElseThrow(() -> new {self.chance.choice(EXCEPTIONS)}())"
            ),
            lambda: self.pick("table.get(s)", 'table.getOrDefault(s, "x")', "l.get(n)"),
            "table.remove(s)",
        )

    def test(self, depth=1):
        def comparison():
            sign = self.pick("<", "==", ">", "<=", ">=", "!=")
            other = self.pick(self.literal, self.literal, self.place)
            sides = self.pick([self.number(depth), other], [other, self.number(0)])
            return f"{sides[0]} {sign} {sides[1]}"

        def null_test():
            return f"{self.pick('s', 'this.s', 'l', 'a')} {self.pick('==', '!=')} null"

        def question():
            return self.pick("", "!") + self.chance.choice(
                "b closed isClosed() s.isEmpty() items.isEmpty() hasItems() l.isEmpty() "
                'items.contains(s) table.containsKey(s) "x".equals(s) s.equals("") '
                "s.trim().isEmpty() isNextEven() items.remove(s) (mode==Mode.ON)".split()
            )

        if not depth:
            return self.pick(comparison, null_test, question)
        return self.pick(
            comparison,
            null_test,
            question,
            lambda: f"({self.test(0)} {self.pick('||', '&&')} {self.test(depth - 1)})",
            lambda: f"!(({self.test(0)}) {self.pick('&&', '||', '|', '==')} ({self.test(0)}))",
            lambda: self.call("boolean", "b"),
            lambda: f"{self.call('String', 'table.get(s)')} == null",
        )

    def change(self):
        return self.pick(
            lambda: f"{self.place()} {self.chance.choice(OPERATORS)} {self.number(0)}",
            lambda: f"{self.place()}{self.pick('++', '--')}",
            lambda: f"{self.pick('--', '++')}{self.place()}",
        )

    def action(self):
        return self.pick(
            self.change,
            lambda: self.call("void", "next()"),
            lambda: f"{self.pick('s', 'this.s')} = {self.text()}",
            lambda: f"{self.pick('closed', 'b')} = {self.test(0)}",
            lambda: f"check({self.test()})",
            lambda: f"need({self.test(0)}, {self.chance.choice(EXCEPTIONS)}::new)",
            lambda: f"Objects.requireNonNull({self.pick('s', 'l', 'this.s')})",
            lambda: f"count = {self.pick('n', 'Math.max(n, 0)', 'n > 2 ? LIMIT : n')}",
            lambda: self.chance.choice(
                "hook.run() items.add(s) items.clear() l.add(s) l.clear() table.put(s,s) "
                "table.remove(s) items.addAll(l) mode=Mode.AUTO Integer.parseInt(s)".split()
            ),
        )

    def returning(self):
        value = {
            "void": lambda: "",
            "SELF": lambda: self.pick("this", "this", "this", "null", f"new {self.owner}()"),
            "int": lambda: self.pick(self.literal, self.number),
            "String": self.text,
            "boolean": lambda: self.pick("false", "true", self.test, self.test),
            "List<String>": lambda: self.chance.choice(
                "null l items Collections.emptyList() Collections.unmodifiableList(items) "
                "new.ArrayList<>(items) new.ArrayList<>() new.ArrayList<>(LIMIT)".split()
            ).replace("new.", "new "),
        }[self.returns]()
        return f"return {value};"

    def leaving(self):
        jumps = ["break;"] * self.can_break + ["continue;"] * self.can_continue
        return self.pick(
            lambda: f"throw new {self.chance.choice(EXCEPTIONS)}();", self.returning, *jumps
        )

    def statements(self, depth, count):
        visible = list(self.numbers)
        text = " ".join(self.statement(depth) for _ in range(count))
        self.numbers = visible
        return text

    def block(self, depth, *, may_leave=True):
        """A block that may not leave can complete normally, so that javac lets code follow it."""
        body = self.statements(depth - 1, self.chance.randint(0, 2))
        ending = self.pick(self.leaving, "", "fail();") if may_leave else ""
        return f"{{ {body} {ending} }}"

    def statement(self, depth):
        simple = (
            lambda: f"if ({self.test()}) {self.leaving()}",
            lambda: f"{self.action()};",
            self.declaration,
        )
        if not depth:
            return self.pick(*simple)
        compound = (self.fork, self.fork, self.switch, self.attempt, self.loop)
        return self.pick(*simple[:2], lambda: self.chance.choice(compound)(depth), simple[2])

    def declaration(self):
        value, name = self.number(), self.fresh()
        if "count" not in self.numbers and self.chance.random() < 0.2 and "count" not in value:
            name = "count"
        self.numbers.append(name)
        return f"int {name} = {value};"

    def fork(self, depth):
        test, sides = self.test(), [self.block(depth), self.block(depth, may_leave=False)]
        self.chance.shuffle(sides)
        other = self.pick(f"else {sides[1]}", "", lambda: f"else if ({self.test()}) {sides[1]}")
        return f"if ({test}) {sides[0]} {other}"

    def switch(self, depth):
        selector, labels = self.pick(
            ("n", ["0", "1", "LIMIT", "-1"]), ("mode", ["ON", "OFF"]), ("s", ['"x"', '""'])
        )
        labels = [f"case {one}" for one in labels if self.chance.random() < 0.7] + ["default"]
        self.chance.shuffle(labels)
        could_break, self.can_break = self.can_break, True
        arrow = self.pick(":", ":", " ->")
        groups = [f"{label}{arrow} {self.block(depth)}" for label in labels[:-1]]
        if labels[-1] != "default" or self.chance.random() < 0.5:
            groups.append(f"{labels[-1]}{arrow} {self.block(depth, may_leave=False)}")
        self.can_break = could_break
        return f"switch ({selector}) {{ {' '.join(groups)} }}"

    def attempt(self, depth):
        caught, body_may_leave = self.chance.choice(CAUGHT), self.chance.random() < 0.4
        body = self.block(depth, may_leave=body_may_leave)
        handler = (
            f"catch ({caught} {self.fresh()}) {self.block(depth, may_leave=not body_may_leave)}"
        )
        final = f"finally {self.block(depth, may_leave=False)}"
        if not body_may_leave and self.chance.random() < 0.2:
            return f"try {body} {final}"
        return f"try {body} {handler} {self.pick('', '', final)}"

    def loop(self, depth):
        name, could = self.fresh(), (self.can_break, self.can_continue)
        self.can_break = self.can_continue = True
        body = self.block(depth)
        self.can_break, self.can_continue = could
        return self.pick(
            f"for (int {name} = 0; {name} < 2; {name}++) {body}",
            f"for (String {name} : l) {{ if ({name} == null) {self.leaving()} }}"
            if could == (False, False)
            else f"for (String {name} : l) {body}",
            f"for (int {name} : slots) {body}",
            lambda: f"for (int {name} = 0; {name}++ < 2 && {self.test(0)};) {body}",
            lambda: f"{name}: {{ if ({self.test(0)}) break {name}; {self.statements(0, 2)} }}",
        )
