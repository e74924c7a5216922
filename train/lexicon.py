"""Builds the vocabulary from training methods."""

import io
import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterable

from javalang import tokenizer
from sentencepiece import SentencePieceTrainer

from codeattn_hook.english.inflection import third_person
from codeattn_hook.english.phrases import LITERALS
from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import split_name
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.model.vocabulary import SPECIALS, Lexicon, Vocabulary

_NEWER_KEYWORDS = ("record", "sealed", "var", "yield", "annotation")
_NOT_VERBS = frozenset({"it", "a", "i", "thi", "alway", "default", "method", "value", "class"})


def token_dictionary() -> tuple[list[str], list[str]]:
    """Returns the symbols and the keywords of Token Encoding, the paper's second step."""
    symbols = {*tokenizer.Operator.VALUES, *tokenizer.Separator.VALUES, *string.punctuation}
    keywords = {*tokenizer.Keyword.VALUES, *LITERALS, *_NEWER_KEYWORDS}
    return sorted(symbols | {">>", ">>>", "'s", "'t"}), sorted(keywords)


def build_vocabulary(projects: Iterable[list[Sketch]], size: int) -> Vocabulary:
    """Counts each word by its square root within a project, so that no jargon dominates."""
    weights: Counter[str] = Counter()
    openers: Counter[str] = Counter()
    objects: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for methods in projects:
        counts = Counter(word for method in methods for word in _words(method))
        weights.update({word: round(count**0.6) for word, count in counts.items()})
        summaries = [method.texts.get(SUMMARY, "") for method in methods if method.is_method]
        starts = {tuple(summary.lower().split()[:2]) for summary in summaries}
        openers.update({start[0] for start in starts if start})
        objects.update(
            {s[0] for s in starts if s[1:] and s[1] in ("the", "a", "an", "all", "this")}
        )
        for word in set(re.findall(r"(?<= )[A-Za-z]+\b", " \n".join(summaries))):
            spellings[word.lower()][word] += 1

    symbols, keywords = token_dictionary()
    verbs = [
        word
        for word in sorted(openers)
        if word.isalpha() and word not in _NOT_VERBS and objects[third_person(word)] >= 2
    ]
    usual = {word: counts.most_common(1)[0] for word, counts in sorted(spellings.items())}
    casing = {word: best for word, (best, seen) in usual.items() if best != word and seen >= 3}
    subwords = _train_subwords(weights, size - len(SPECIALS) - len(symbols))
    return Vocabulary(subwords, Lexicon(symbols, keywords, verbs, casing))


def _words(method: Sketch) -> Iterable[str]:
    code = [method.owner, method.name, method.type, *method.body[:30]]
    for text in (*code, *(text for pair in method.parameters for text in pair)):
        yield from split_name(text)
    for text in method.texts.values():
        for token in text.split():
            yield from split_name(token)


def _train_subwords(weights: Counter[str], size: int) -> bytes:
    model = io.BytesIO()
    alphabet = string.ascii_lowercase + string.digits
    counted = (f"{word}\t{count}" for word, count in sorted((weights + Counter(alphabet)).items()))
    SentencePieceTrainer.train(
        sentence_iterator=counted,
        input_format="tsv",
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        bos_id=-1,
        eos_id=-1,
        minloglevel=2,
    )
    return model.getvalue()
