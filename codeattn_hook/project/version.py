"""Names one version of a project. It is plain data, so that it can be sent to a worker."""

from typing import NamedTuple

WORKING_TREE, INDEX = "working tree", "index"


class Version(NamedTuple):
    root: str
    """The absolute path of the repository, or of the folder that stands in for one."""
    tree: str = WORKING_TREE
    """WORKING_TREE, INDEX, or the id of a commit."""
