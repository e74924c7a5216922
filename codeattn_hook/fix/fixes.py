"""The kinds of fix that a rule can attach to a fault. Each works out its own edits."""

from collections.abc import Mapping, Sequence

from codeattn_hook.data_classes import mutable
from codeattn_hook.findings import Edit, Suggestion
from codeattn_hook.fix import google_format
from codeattn_hook.fix.additions import AddTag
from codeattn_hook.fix.habits import file_habits
from codeattn_hook.fix.place import insertion, move, parts_a_directive, place, splice
from codeattn_hook.fix.render import Style, marked_up, render_javadoc
from codeattn_hook.fix.repair import BREAKS_LAYOUT, Repair, edited_comment
from codeattn_hook.fix.repair import Fix as Fix
from codeattn_hook.fix.spacing import room_for_comment
from codeattn_hook.fix.tidiness import is_tidy
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration

_UNCERTAIN = "only the author can say whether it is right"


@mutable
class NewComment:
    """Writes a whole comment for a declaration that has none, or one that says nothing."""

    declaration: Declaration
    certain: bool = True
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        assert suggestion is not None
        placement = place(self.declaration, markdown=style.markdown)
        inline_return = file_habits(self.declaration.file).inline_return
        javadoc = render_javadoc(
            suggestion.comment, style, placement.indent, inline_return=inline_return
        )
        is_deprecated = "Deprecated" in self.declaration.modifiers.annotations
        drops_words = self._drops_words(javadoc)
        lines = (placement.indent + line for line in encode(javadoc).splitlines())
        doubts = {
            "the author has written a comment here already": drops_words or not self.certain,
            "the code does not say what replaces this deprecated declaration": (
                is_deprecated and not suggestion.comment.deprecated
            ),
            "it would part a directive from its line": parts_a_directive(
                self.declaration, placement
            ),
            BREAKS_LAYOUT: not all(map(style.fits, lines)),
        }
        return Repair(
            edits=[insertion(placement, javadoc), *room_for_comment(self.declaration, style)],
            javadoc=javadoc,
            texts=marked_up(suggestion.comment, style),
            doubt=next((reason for reason, applies in doubts.items() if applies), ""),
            needs_review=drops_words,
            placement=placement,
            is_weighed=True,
        )

    def _drops_words(self, javadoc: str) -> bool:
        """Returns whether the present comment holds anything but tags that the new one fills in."""
        old = self.declaration.doc
        if old is None or old.empty:
            return False
        kept = {(tag.name, tag.argument) for tag in Doc(encode(javadoc), 0).tags}
        kept |= {("return", "")} if "{@return" in javadoc else set()
        heads = [(tag.name, tag.argument) for tag in old.tags]
        has_text = bool(old.description.strip()) or any(tag.text for tag in old.tags)
        return has_text or not kept.issuperset(heads) or len(set(heads)) < len(heads)


@mutable
class EditComment:
    """Makes edits that a rule has worked out, inside an existing comment."""

    declaration: Declaration
    doc: Doc
    edits: list[Edit]
    certain: bool = True
    needs_suggestion = False

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        javadoc = edited_comment(self.declaration, self.doc, self.edits)
        edited = Doc(splice(self.doc.raw, self.edits, self.doc.start), self.doc.start)
        keeps_layout = _is_laid_out(self.declaration, edited, style) or not _is_laid_out(
            self.declaration, self.doc, style
        )
        doubt = _UNCERTAIN if not self.certain else "" if keeps_layout else BREAKS_LAYOUT
        return Repair(self.edits, javadoc, doubt=doubt)


@mutable
class AddParamTag:
    """Adds a `@param` tag at its parameter's place among the others."""

    declaration: Declaration
    doc: Doc
    name: str
    tags: Mapping[str, Tag]
    """The comment's tags, by the parameter that each describes."""
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        heads = {tag: f"@param {name}" for name, tag in self.tags.items()}
        fix = AddTag(self.declaration, self.doc, f"@param {self.name}", renamed=heads)
        return fix.repair(style, suggestion)


@mutable
class CompleteComment:
    """Applies several fixes to one comment, as a single fix."""

    declaration: Declaration
    doc: Doc
    fixes: Sequence[Fix]
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        offered = (fix.repair(style, suggestion) for fix in self.fixes)
        repairs = [repair for repair in offered if not repair.needs_review]
        edits = [edit for repair in repairs for edit in repair.edits]
        javadoc = edited_comment(self.declaration, self.doc, edits)
        doubt = next((repair.doubt for repair in repairs if repair.doubt), "")
        return Repair(edits, javadoc, doubt=doubt, is_weighed=True)


@mutable
class AdoptComment:
    """Makes javadoc read an author's comment, by moving it or by adding its second star.

    Other fixes are applied to the comment on the way.
    """

    declaration: Declaration
    doc: Doc
    inner_fixes: Sequence[Fix] = ()
    certain: bool = True
    minds_style: bool = True
    """Whether a block is left to the author if style checks would fault it as Javadoc."""

    @property
    def needs_suggestion(self) -> bool:
        return any(fix.needs_suggestion for fix in self.inner_fixes)

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        declaration, doc = self.declaration, self.doc
        offered = (fix.repair(style, suggestion) for fix in self.inner_fixes)
        repairs = [repair for repair in offered if repair.certain]
        inner = [edit for repair in repairs for edit in repair.edits]
        certain = self.certain
        if doc is declaration.misplaced_doc:
            edits = move(declaration, doc, splice(doc.raw, inner, doc.start))
        else:
            edits = inner = [Edit(doc.start + 1, doc.start + 1, b"*"), *inner]
            starred = Doc(splice(doc.raw, inner, doc.start), doc.start)
            is_in_style = is_tidy(declaration, starred) and _is_laid_out(
                declaration, starred, style
            )
            certain = certain and (is_in_style or not self.minds_style)
        javadoc = edited_comment(declaration, doc, inner)
        return Repair(
            edits,
            javadoc,
            doubt="" if certain else _UNCERTAIN,
            needs_review=not certain,
            is_weighed=any(repair.is_weighed for repair in repairs),
        )


def _is_laid_out(declaration: Declaration, doc: Doc, style: Style) -> bool:
    """Returns whether the comment keeps to the line length, and to the file's formatter."""
    indent = declaration.file.lines.indent(doc.start)
    if style.google_format and not google_format.is_kept(doc, len(indent)):
        return False
    return all(map(style.fits, (indent + doc.raw).splitlines()))
