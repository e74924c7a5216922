"""The benchmark that counts corrected comments."""

from click.testing import CliRunner
from helpers import java

from benchmarks.corrections import command


def test_it_counts_only_findings_that_the_correction_ended(repo):
    comments = ["Returns the list of readers.", "Returns it soon.", "Returns true if it is big."]
    members = [f"/** {text} */ int m{place}();" for place, text in enumerate(comments)]
    repo.commit("A.java", source := java(*members))
    mended = source.replace("list", "number").replace("soon", "later").replace("big", "small")
    commit = repo.commit("A.java", mended)
    rows = "".join(f".\t{commit}\tA.java\t{line}\n" for line in (2, 4, 6))
    labels = repo.write("labels.tsv", f"repository\tcommit\tpath\tline\n{rows}")
    printed = CliRunner().invoke(command, [str(labels)]).output
    assert "| all | 3 | 1 | 33% |" in printed
    assert "contradicted-javadoc 1" in printed

    repo.write("labels.tsv", f"repository\tcommit\tpath\tline\n.\t{commit}\tA.java\t1\n")
    failed = CliRunner().invoke(command, [str(labels)])
    assert failed.exit_code == 1
    assert "no doc comment is on line 1" in failed.output
