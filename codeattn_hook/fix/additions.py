"""The fixes that add to an author's comment. None of them removes or changes a word."""

from collections.abc import Mapping
from dataclasses import field

from codeattn_hook.data_classes import mutable
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.findings import Comment, Edit, Suggestion
from codeattn_hook.fix.extend import Extension, head_of, tag_heads
from codeattn_hook.fix.habits import file_habits
from codeattn_hook.fix.place import splice
from codeattn_hook.fix.render import Style, marked_up
from codeattn_hook.fix.repair import BREAKS_LAYOUT, Repair, edited_comment
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.records import Declaration

_UNKNOWN_CAUSE = "if the operation fails"


@mutable
class AddTag:
    """Adds a tag at its place among the others, or gives its text to one that has none."""

    declaration: Declaration
    doc: Doc
    head: str
    """The tag without its text, as in `@param size`."""
    empty_tag: Tag | None = None
    renamed: Mapping[Tag, str] = field(default_factory=dict)
    """The heads that other fixes give to the comment's tags."""
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        assert suggestion is not None
        extension = Extension(self.declaration, self.doc, style)
        phrase, texts, doubt = self._wording(suggestion)
        if self.empty_tag:
            edits = extension.tag_text(self.empty_tag, phrase)
        else:
            edits = extension.new_tag(self.head, phrase, self.renamed)
        edited = Doc(splice(self.doc.raw, edits, self.doc.start), 0)
        if not any(head_of(tag) == self.head and tag.text for tag in edited.tags):
            return Repair([], "")  # Markup that the author left open would swallow the tag.
        if not doubt and not _keeps_width(self.declaration, self.doc, edited, extension.style):
            doubt = BREAKS_LAYOUT
        javadoc = edited_comment(self.declaration, self.doc, edits)
        is_weighed = self.head == "@return" and self._goes_with_summary(suggestion)
        texts = marked_up(texts, extension.style)
        return Repair(edits, javadoc, texts, doubt, is_weighed=is_weighed)

    def _goes_with_summary(self, suggestion: Suggestion) -> bool:
        """Returns whether the result's text is only as sure as the written summary.

        It is when it was taken from that summary, or when a later run would make a summary of it.
        """
        main = {one.part: one.source for one in suggestion.statements if not one.is_addition}
        is_taken_from_it = RETURNS in main and main[RETURNS] is main.get(SUMMARY)
        return is_taken_from_it or not self.doc.description.strip()

    def _wording(self, suggestion: Suggestion) -> tuple[str, Comment, str]:
        """Returns the phrase, a comment that holds only it, and any doubt about it."""
        comment, (name, _, argument) = suggestion.comment, self.head.partition(" ")
        if name == "@param":
            phrase, part = comment.params[argument], param_part(argument)
            texts = Comment(params={argument: phrase})
        elif name == "@return":
            phrase, part = comment.returns or "", RETURNS
            texts = Comment(returns=phrase)
        else:
            part = throws_part(argument)
            causes = (text for one, text in comment.throws.items() if throws_part(one) == part)
            phrase = next(causes, _UNKNOWN_CAUSE)
            texts = Comment(throws={argument: phrase})
            if phrase is _UNKNOWN_CAUSE:
                return phrase, texts, "nothing in the code says when it is thrown"
        return phrase, texts, suggestion.doubts.get(part, "")


@mutable
class AddDescription:
    """Puts a description before the tags of a comment that has only tags."""

    declaration: Declaration
    doc: Doc
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        assert suggestion is not None
        declaration, doc = self.declaration, self.doc
        if edits := self._inlined_return(suggestion):
            return Repair(edits, edited_comment(declaration, doc, edits))
        extension = Extension(declaration, doc, style)
        edits = extension.description(extension.style.markup(f"{suggestion.comment.summary}."))
        texts = marked_up(Comment(summary=suggestion.comment.summary), extension.style)
        doubt = suggestion.doubts.get(SUMMARY, "")
        edited = Doc(splice(doc.raw, edits, doc.start), 0)
        if not doubt and not _keeps_width(declaration, doc, edited, extension.style):
            doubt = BREAKS_LAYOUT
        javadoc = edited_comment(declaration, doc, edits)
        return Repair(edits, javadoc, texts, doubt, is_weighed=not suggestion.repeats_author)

    def _inlined_return(self, suggestion: Suggestion) -> list[Edit]:
        """Turns a lone `@return` into `{@return}`, in a file that writes it that way."""
        tags = self.doc.tags
        if not (suggestion.repeats_author and file_habits(self.declaration.file).inline_return):
            return []
        tag = tags[0]
        is_one_phrase = "." not in tag.text and tag.text.count("{") == tag.text.count("}")
        is_only_tag = list(map(head_of, tags)) == tag_heads(self.declaration) == ["@return"]
        if not (is_only_tag and is_one_phrase):
            return []
        return [Edit(tag.start, tag.start, b"{"), Edit(tag.end, tag.end, b"}")]


def _keeps_width(declaration: Declaration, before: Doc, after: Doc, style: Style) -> bool:
    """Returns whether the addition makes no more lines too long than there were."""
    indent = declaration.file.lines.indent(before.start)

    def too_long(doc: Doc) -> int:
        return sum(not style.fits(line) for line in (indent + doc.raw).splitlines())

    return too_long(after) <= too_long(before)
