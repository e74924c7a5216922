"""Tells the `.java` files that a build only copies, such as templates, from those it compiles."""

import os

from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.scope.target import Target

_SOURCE_SET = r"main|it|site|test\w*|[\w-]+(?:Main|Tests?|-tests?)"
_RESOURCES = lazy_pattern(
    rf"(?:^|/)(?:src/(?:{_SOURCE_SET})/resources(?:-[\w-]+)?|archetype-resources)(?=/)"
)


def resources_folder(target: Target) -> str | None:
    """Returns the absolute path of the resources folder that a file lies in, if there is one.

    That is `src/main/resources` and its like, or a `resources` that stands beside `src`. A package
    or a module that happens to be called `resources` is not one.
    """
    if "resources" not in target.path:
        return None
    root, path = str(target.settings.root), target.in_project
    if found := _RESOURCES.search(path):
        return os.path.normpath(os.path.join(root, path[: found.end()]))
    parent, name, _ = f"/{path}".partition("/resources/")
    if not name:
        return None
    module = os.path.normpath(root + parent)
    folder = os.path.join(module, "resources")
    is_beside_sources = os.path.isdir(os.path.join(module, "src"))
    is_module = os.path.isdir(os.path.join(folder, "src"))
    return folder if is_beside_sources and not is_module else None
