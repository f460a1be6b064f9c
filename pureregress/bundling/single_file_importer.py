"""The last part of the one-file bundle. It makes the file a package, with modules from `_FILES`."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Optional


class BundleImporter:
    """Finds and loads the modules of `package` in a dict of sources."""

    def __init__(self, package: str, files: dict[str, str]) -> None:
        self.prefix = package + "."
        self.files = files

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        """Describe the module of this name, if the bundle holds it."""
        stem = name[len(self.prefix) :].replace(".", "/") if name.startswith(self.prefix) else ""
        loader: Any = self
        for file in (f"{stem}.py", f"{stem}/__init__.py"):
            if file in self.files:
                return ModuleSpec(name, loader, origin=file, is_package=file != f"{stem}.py")
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the empty module."""

    def exec_module(self, module: Any) -> None:
        """Run a module's source."""
        module.__file__ = module.__spec__.origin
        self.run(module.__file__, vars(module))

    def run(self, file: str, namespace: dict[str, Any]) -> None:
        """Run one of the files, with these global names."""
        exec(compile(self.files[file], f"<pureregress/{file}>", "exec"), namespace)

    def get_data(self, path: str) -> bytes:
        """Give the bytes of a file, such as a dataset."""
        return self.files[path.replace("\\", "/")].encode()


def install(namespace: dict[str, Any]) -> None:
    """Turn the bundle's own module into the package or, if it is a script, run the command line."""
    files = namespace["_FILES"]
    name = namespace["__name__"]
    is_script = name == "__main__"
    name = "pureregress" if is_script else name
    # A file that is run, or loaded by its path, is not yet where its modules look for their parent.
    package = vars(sys.modules.setdefault(name, ModuleType(name)))
    importer = BundleImporter(name, files)
    sys.meta_path.insert(0, importer)
    spec = ModuleSpec(name, package.get("__loader__"), is_package=True)
    package.update(__path__=[], __package__=name, __spec__=spec, _FILES=files)
    importer.run("__init__.py", package)
    namespace["__getattr__"] = package["__getattr__"]
    if is_script:
        sys.exit(import_module(name + ".cli.main").main())
