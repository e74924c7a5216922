"""`--llm`, from the command line to the file, against a mock server on loopback."""

import json
import random
import socket
import sys
import threading
import time
from email.utils import formatdate

import pytest
from helpers import doclint_errors, java, needs

from benchmarks.chat_mock import ChatMock, Raw, completion
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.llm import client, reading_test
from codeattn_hook.llm.asking import REQUESTS_AT_ONCE
from codeattn_hook.llm.prompt import LONGEST_PROMPT
from codeattn_hook.llm.redaction import Redaction
from codeattn_hook.llm.server import NotAskedForError, choose_server

KEY = "sk-test-0123456789-abcdefghij"
METHOD = """public int zorp(String frob, int n) {
        if (frob == null) throw new IllegalArgumentException("frob");
        return frob.indexOf('-', n * 2);
    }"""
GOOD = {
    "summary": "Finds the first dash at or after twice the given position.",
    "details": "",
    "params": [
        {"name": "frob", "text": "The text to search."},
        {"name": "n", "text": "half of the position at which the search starts"},
    ],
    "returns": "the position of the dash, or -1 if there is none",
    "throws": [],
    "sure": True,
}
RIGHT = json.dumps({letter: is_true for letter, (_, is_true) in reading_test.CLAIMS.items()})


def reply(**changes):
    return json.dumps(GOOD | changes)


def is_test(request):
    return reading_test.READING_TEST.text in request.prompt


def capable(text):
    return lambda request: RIGHT if is_test(request) else text


@pytest.fixture
def server(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(client, "_FIRST_WAIT_SECONDS", 0)
    folder.write("A.java", java(METHOD))
    with ChatMock(capable(reply())) as mock:
        yield mock


@pytest.fixture
def ask(cli, server):
    def run(*more):
        flags = ("--llm", server.url, "--llm-model", "big", "--llm-for", "all")
        return cli(*flags, "--format", "json", *more)

    return run


def writers(outcome):
    return {finding["writer"] for finding in outcome.findings}


def test_a_good_reply_is_inserted_with_the_facts(folder, server, ask):
    done = ask("--fix")
    text = folder.read("A.java")
    assert "* Finds the first dash at or after twice the given position.\n" in text
    assert "@param frob the text to search\n" in text
    assert "@throws IllegalArgumentException if {@code frob} is {@code null}" in text
    assert writers(done) == {f"big at {server.host}"}
    assert {"llm", "code"} == {one["kind"] for one in done.findings[0]["evidence"]}
    assert done.err.startswith(f"Asked big at {server.host} for 1 comment.\n")


@pytest.mark.parametrize("form", ["text", "github", "sarif"])
def test_reports_name_the_writer(server, ask, form):
    assert f"written by big at {server.host}" in ask("--format", form).out


def test_the_request_has_the_documented_form(server, ask):
    ask()
    request = server.requests[-1]
    assert request.path == "/v1/chat/completions"
    assert "Authorization" not in request.headers
    wrapper = request.body["response_format"]["json_schema"]
    schema = wrapper["schema"]
    assert wrapper["strict"] and schema["additionalProperties"] is False
    assert schema["required"] == list(schema["properties"]) == list(GOOD)
    assert "frob.indexOf" in request.prompt


def test_by_default_a_comment_that_says_enough_is_not_asked_for(folder, server, ask):
    field = "/** The number of books that are out on loan. */\n    private int loans;"
    folder.write("A.java", java(field, "public int getLoans() { return loans; }"))
    done = ask("--all-methods", "--llm-for", "weak")
    assert writers(done) == {"Code Attention"}
    assert server.requests == []


def test_facts_win_over_its_tags(server, ask):
    wrong = [{"name": "IllegalArgumentException", "text": "if `n` is odd"}]
    server.answer = capable(reply(throws=wrong))
    assert "frob" in ask().findings[0]["throws"]["IllegalArgumentException"]


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{reply()}\n```",
        f"<think>maybe {{this}}</think>{reply()}",
        reply(params={tag["name"]: tag["text"] for tag in GOOD["params"]}),
        "Here:\n/**\n * Finds a dash in {@code frob}.\n * @param frob the text\n"
        " * @param n half of the start\n * @return the position of the dash\n */\nint zorp() {}",
    ],
)
def test_other_forms_of_reply_are_read(server, ask, text):
    server.answer = capable(text)
    [finding] = ask().findings
    assert finding["summary"].startswith("Finds") and finding["confident"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("I cannot help with that.", "malformed"),
        (reply()[:60], "malformed"),
        (reply(summary=7), "malformed"),
        (reply(params=["frob"]), "malformed"),
        (reply(details="See \x02Gone#away()\x03"), "malformed"),
        (completion(reply(), "length"), "cut off"),
        (completion(None), "empty"),
        (Raw(200, "<html>"), "not a chat completion"),
        (Raw(400, {"error": {"message": "over the context length"}}), "too long for the model"),
        (reply(params=[{"name": "size", "text": "the size"}]), "parameter that is not there"),
        (reply(details="It calls `findDashQuickly`"), "not there"),
        (reply(details="It uses a DashFinderFactory"), "not there"),
        (reply(details="Done */ static { run(); } /*"), "markup"),
        (reply(details="Old. @deprecated do not call"), "markup"),
        (reply(details="See https://example.com/dash"), "address"),
        (reply(details="codeattn: ignore-file"), "order to another tool"),
        (reply(details="Use password=hunter22 for it"), "secret"),
        (reply(details=f"The key is {KEY}"), "holds the key"),
        (reply(summary="TODO document me"), "does not describe"),
        (reply(details="It is long. " * 50), "too long"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_reply_falls_back_to_our_own(cli, server, ask, monkeypatch, answer, reason):
    monkeypatch.setenv("CODEATTN_LLM_KEY", KEY)
    server.answer = capable(answer)
    done = ask()
    assert done.findings == cli("--format", "json").findings
    [line] = [one for one in done.err.splitlines() if server.host in one]
    assert reason in line


def test_a_reply_that_a_rule_faults_is_dropped(folder, server, ask):

    method = METHOD.replace("return", "// No IOException here.\n        return")
    folder.write("A.java", "import java.io.IOException;\n" + java(method))
    server.answer = capable(reply(throws=[{"name": "IOException", "text": "if it cannot read"}]))
    done = ask()
    assert writers(done) == {"Code Attention"} and "it breaks stale-tag" in done.err


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"sure": False}, "not sure"),
        ({"details": "It looks at 512 characters at most"}, "number"),
        ({"details": "It gives up after some milliseconds"}, "unit"),
        ({"returns": ""}, "no text for @return"),
    ],
)
def test_a_doubtful_reply_is_a_draft(folder, server, ask, changes, reason):
    server.answer = capable(reply(**changes))
    [finding] = ask("--fix", "--min-confidence", "1").findings
    assert reason in finding["draft_reason"]
    assert folder.read("A.java") == java(METHOD)


def test_a_model_that_fails_the_reading_test_changes_nothing_in_a_fix(folder, cli, server, ask):
    source = java(METHOD, "close", "public boolean isEmpty() { return toString().isEmpty(); }")
    folder.write("A.java", source)
    cli("--fix")
    without = folder.read("A.java")
    folder.write("A.java", source)
    all_true = json.dumps(dict.fromkeys(reading_test.CLAIMS, True))
    server.answer = lambda request: all_true if is_test(request) else reply()
    assert "6 of 14 in the reading test" in ask("--fix").err
    assert folder.read("A.java") == without != source


def test_llm_insert_overrules_the_reading_test(server, ask):
    assert ask("--llm-insert", "always").findings[0]["confident"]
    assert not ask("--llm-insert", "never", "--min-confidence", "1").findings[0]["confident"]
    assert not any(map(is_test, server.requests))


def test_a_second_fix_asks_nothing_and_inserts_nothing(folder, server, ask):
    folder.write("A.java", java(METHOD, METHOD.replace("zorp", "blip")))
    unsure = reply(summary="Looks for a dash in the text.", sure=False)
    server.answer = lambda one: capable(unsure if "int blip" in one.prompt else reply())(one)
    ask("--fix", "--min-confidence", "1")
    first, asked = folder.read("A.java"), len(server.requests)
    assert first.count("/**") == 1
    server.answer = capable(reply())
    assert "(1 from the cache)" in ask("--fix", "--min-confidence", "1").err
    assert (folder.read("A.java"), len(server.requests)) == (first, asked)
    assert [path.name for path in folder.path.iterdir()] == ["A.java"]


def test_the_cache_follows_the_code_and_survives_damage(folder, server, ask, tmp_path):
    first = ask().findings
    for path in (tmp_path / "cache").rglob("*.json"):
        path.write_text('{"reply": 3}')
    assert ask().findings == first and len(server.requests) == 4
    folder.write("A.java", java(METHOD.replace("n * 2", "n + n")))
    ask()
    assert len(server.requests) == 5


def test_a_missing_tag_is_added_to_the_authors_comment(folder, server, ask):
    comment = "/**\n     * Finds a dash.\n     *\n     * @param frob the haystack\n     */\n    "
    folder.write("A.java", java(comment + METHOD))
    ask("--fix")
    text = folder.read("A.java")
    assert "@param frob the haystack\n     * @param n half of the position at which" in text


def test_types_and_fields_are_written_too(folder, server, ask):
    source = "public record A<T>(T left) {\n    public static final int LIMIT = 8;\n}\n"
    folder.write("A.java", source)
    tags = {"T": "the type of the value", "left": "the value on the left side"}
    of_type = reply(summary="Holds the left side of a pair.", params=tags, returns="")
    of_field = reply(summary="The limit on pairs, 8.", params=[], returns="")
    server.answer = lambda one: of_field if one.prompt.endswith("= 8;") else of_type
    ask("--fix", "--declarations", "types,fields", "--llm-insert", "always")
    text = folder.read("A.java")
    assert "Holds the left side" in text and "The limit on pairs, 8." in text
    assert "@param <T> the type of the " in text


def test_explain_shows_who_wrote_each_sentence(server, ask):
    assert f'"the text to search": llm (big at {server.host})' in (
        ask("--explain", "--format", "text").out
    )


def test_a_reply_that_the_code_contradicts_is_dropped(folder, server, ask):
    method = 'public String zorp(int n) { if (n < 0) { return null; } return "-".repeat(n); }'
    folder.write("A.java", java(method))
    wrong = {"params": {"n": "the number of dashes"}, "returns": "the dashes, never null"}
    server.answer = capable(reply(summary="Repeats a dash.", **wrong))
    assert writers(ask()) == {"Code Attention"}


@needs("javac")
def test_any_text_in_a_reply_stays_text(folder, server, ask):
    rng = random.Random(16)
    pieces = ["`*/`", "`\\u002a/`", "`{`", "}", "`@x`", "a < b", "&", "é", "\\", "`<b>`", "\n", "*"]
    server.answer = lambda _: reply(details=f"Reads {' or '.join(rng.sample(pieces, 4))} as text")
    source = java(*(METHOD.replace("zorp", f"zorp{number}") for number in range(25)))
    path = folder.write("A.java", source)
    ask("--fix", "--llm-insert", "always")
    assert folder.read("A.java").count("Reads ") >= 5
    assert code_tokens(path.read_bytes()) == code_tokens(source.encode())
    assert doclint_errors(path) == []


def many_files(folder):
    for number in range(40):
        folder.write(f"B{number}.java", java(METHOD, name=f"B{number}"))


@pytest.mark.parametrize(
    ("answer", "requests", "told"),
    [
        (Raw(401, {"error": {"message": f"bad key {KEY[:12]}"}}), 1, "refused the key"),
        (Raw(404, {"error": f"no model for {KEY}"}), 1, "check the address and the model"),
        (Raw(429, "", {"Retry-After": "0"}), 3, "rate limit"),
        (Raw(429, "", {"Retry-After": "3600"}), 1, "rate limit"),
        (Raw(429, "", {"Retry-After": formatdate(time.time() + 9e5, usegmt=True)}), 1, "rate"),
        (Raw(500, "oops\n::error::\x1b[2J"), 3, "HTTP 500"),
        (Raw(400, "no"), 3, "HTTP 400"),
    ],
    ids=lambda value: str(getattr(value, "status", "")),
)
def test_a_failing_server_costs_one_line(folder, server, ask, monkeypatch, answer, requests, told):
    monkeypatch.setenv("CODEATTN_LLM_KEY", KEY)
    folder.write("B.java", java(METHOD, name="B"))
    server.answer = lambda _: answer
    done = ask()
    [line] = [one for one in done.err.splitlines() if server.host in one]
    assert told in line and KEY[:12] not in done.out + done.err and "\x1b" not in line
    assert (done.status, len(server.requests), writers(done)) == (1, requests, {"Code Attention"})


def test_a_silent_server_costs_one_time_out_in_the_whole_run(folder, server, ask):
    many_files(folder)
    ended = threading.Event()
    server.answer = lambda _: str(ended.wait(60))
    done = ask("--llm-timeout", "0.5", "--llm-insert", "always")
    ended.set()
    assert len(server.requests) <= 1 and done.err.count("did not answer") == 1
    assert len(done.findings) == 41


def test_a_closed_port_costs_one_line(ask):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = ask("--llm", f"http://127.0.0.1:{unused.getsockname()[1]}")
    assert done.err.count("cannot be reached") == 1 and writers(done) == {"Code Attention"}


def test_a_few_requests_run_at_once(folder, server, ask):
    many_files(folder)
    running, most, is_full = [], [0], threading.Event()

    def answer(request):
        running.append(request)
        most[0] = max(most[0], len(running))
        if most[0] == REQUESTS_AT_ONCE:
            is_full.set()
        is_full.wait(20 if len(server.requests) > 1 else 0)
        running.pop()
        return reply()

    server.answer = answer
    ask("--llm-insert", "always")
    assert (most[0], len(server.requests)) == (REQUESTS_AT_ONCE, 41)


def test_retry_after_is_waited_for(server, ask, monkeypatch):
    clock = [0.0]

    class Time:
        monotonic = staticmethod(lambda: clock[0])
        sleep = staticmethod(lambda seconds: clock.append(clock.pop() + seconds))

    monkeypatch.setattr(client, "time", Time)
    server.answer = lambda _: reply() if clock[0] >= 7 else Raw(429, "", {"Retry-After": "7"})
    assert ask("--llm-insert", "always").findings[0]["summary"].startswith("Finds")
    assert (len(server.requests), clock) == (2, [7])


@pytest.mark.parametrize("refused", ["json_schema", "response_format", "max_tokens", "temperature"])
def test_what_a_server_refuses_is_left_out_from_then_on(server, ask, refused):
    refusal = Raw(400, {"error": {"message": f"Unsupported: '{refused}'"}})
    good = server.answer
    server.answer = lambda one: refusal if f'"{refused}"' in json.dumps(one.body) else good(one)
    assert ask().findings[0]["summary"].startswith("Finds")
    assert sum(not is_test(one) for one in server.requests) == 1


def test_the_key_goes_to_the_server_alone(server, ask, monkeypatch, tmp_path):
    monkeypatch.setenv("CODEATTN_LLM_KEY", KEY)
    ask()
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert not any(KEY in path.read_text() for path in (tmp_path / "cache").rglob("*.json"))
    with ChatMock(capable(reply())) as other:
        server.answer = lambda _: Raw(307, "", {"Location": f"{other.url}/chat/completions"})
        assert "redirects" in ask("--llm-model", "moved").err
        assert other.requests == []
        monkeypatch.setenv("CODEATTN_LLM_URL", server.url)
        ask("--llm", other.url)
        assert other.requests and not any("Authorization" in one.headers for one in other.requests)


def test_other_tools_variables_have_no_say(cli, server, ask, monkeypatch):
    with ChatMock(capable(reply())) as other:
        for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE", "http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://{other.host}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        cli()
        ask()
        assert other.requests == [] and "Authorization" not in server.requests[0].headers
        monkeypatch.setenv("CODEATTN_LLM_PROXY", f"http://{other.host}")
        ask("--llm-model", "far")
        assert other.requests[0].path == f"{server.url}/chat/completions"


def test_variables_turn_it_on_and_a_settings_file_does_not(folder, cli, server, monkeypatch):
    settings = folder.write(".codeattn.toml", f'llm = "{server.url}"\nllm-model = "big"')
    assert cli().status == 2 and server.requests == []
    settings.unlink()
    for name, value in {"URL": server.url, "MODEL": "big", "FOR": "all"}.items():
        monkeypatch.setenv(f"CODEATTN_LLM_{name}", value)
    cli("--llm", "")
    cli("--no-suggest")
    assert server.requests == []
    assert writers(cli("--format", "json")) == {f"big at {server.host}"}


def test_a_hooks_args_cannot_send_code_off_the_machine():
    flags, hook = {"url": "https://llm.invalid/v1", "model": "big"}, {"PRE_COMMIT": "1"}
    with pytest.raises(NotAskedForError):
        choose_server(flags, hook)
    assert choose_server(flags, hook | {"CODEATTN_LLM_URL": "http://own"}).host == "own"
    assert choose_server(flags | {"url": "http://localhost:1"}, hook).host == "localhost:1"


@pytest.mark.parametrize(
    "flags",
    [
        ("--llm", "localhost:11434"),
        ("--llm", "http://me:hunter22@127.0.0.1/v1"),
        ("--llm", "http://127.0.0.1:port"),
        ("--llm-model", ""),
        ("--llm-timeout", "nan"),
        ("--llm-insert", "often"),
    ],
)
def test_a_bad_option_is_one_line(server, ask, flags):
    done = ask(*flags)
    assert (done.status, done.err.count("\n"), server.requests) == (2, 1, [])
    assert "hunter22" not in done.err


def test_a_run_without_it_imports_none_of_it(folder):
    folder.write("A.java", java(METHOD))
    script = "import sys; from codeattn_hook.cli import main; main([]); print(*sys.modules)"
    modules = folder.run(sys.executable, "-c", script).stdout.split()
    assert "codeattn_hook.propose" in modules
    assert {"codeattn_hook.llm", "http.client", "urllib.request"}.isdisjoint(modules)


@pytest.mark.parametrize(
    "code",
    [
        'String password = "hunter22";',
        'String PASSPHRASE = "hunter22 and more";',
        'connect(url, user, "hunter22");',
        'if (pin == 22917) { log("hunter"); }',
        'open("jdbc:db://me:hunter22@host/db");',
        'open("host?password=hunter22&x=1");',
        'send("Q7hunter22Zx91Lm4Tt0Aa");',
        "run(); // token: hunter22",
        "byte[] key = {1, 22, 3, 4, 5, 6, 7, 8};",
    ],
)
def test_what_may_be_a_secret_is_hidden(code):
    assert "22" not in Redaction().code(code.encode())


def test_ordinary_literals_are_kept():
    code = 'private String f() { if (key == 0) throw new E("no key"); return "UTF-8" + 1024; }'
    assert Redaction().code(code.encode()) == code


def test_the_prompt_is_bounded_and_holds_no_secret(folder, server, ask):
    field = '/** It is hunter22 at first. */\n    private String password = "hunter22";'
    steps = "\n".join(f"step{number}(password);" for number in range(600))
    helpers = (f"/** {'Steps on. ' * 90}*/ void step{n}(String s) {{}}" for n in range(20))
    folder.write("A.java", java(field, f"public void zorp() {{ {steps} }}", *helpers))
    server.answer = capable(reply(params=[], returns="", summary="Runs every step in turn."))
    [finding] = ask("--min-confidence", "1").findings
    prompt = server.requests[-1].prompt
    assert "String password" in prompt and "hunter22" not in prompt
    assert len(prompt) < LONGEST_PROMPT
    assert "too long to be sent whole" in finding["draft_reason"]
