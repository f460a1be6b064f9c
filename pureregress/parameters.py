"""scikit-learn's conventions for parameters, shared by models, solvers, bases and kernels."""

from typing import TYPE_CHECKING, Any

from .errors import PureRegressError
from .scalars.number_types import is_sequence, plain

if TYPE_CHECKING:
    from typing_extensions import Self as Self
else:  # Python has `Self` only from 3.11.
    Self = Any

SIMPLE = {int, float, bool}


class Parameterised:
    """An object whose constructor only stores the arguments that `_parameters` names."""

    _parameters: tuple[str, ...] = ()

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """List the constructor's arguments, with their present values.

        Args:
            deep: Whether to include the arguments of a basis, kernel, solver or model inside this
                one, with names such as `kernel__gamma`.

        Returns:
            A dict from each name to its value.

        >>> from pureregress import kernels
        >>> kernels.RBF(0.5).get_params()
        {'gamma': 0.5}
        """
        found = {}
        for name in self._parameters:
            value = found[name] = getattr(self, name)
            if deep and isinstance(value, Parameterised):
                for inner, setting in value.get_params().items():
                    found[f"{name}__{inner}"] = setting
        return found

    def set_params(self, **changes: object) -> Self:
        """Change some of the constructor's arguments.

        Args:
            **changes: The new values, under the names that `get_params` gives.

        Returns:
            The object itself.

        Raises:
            PureRegressError: If it has no argument of such a name.

        >>> from pureregress import KernelRidge, kernels
        >>> KernelRidge(kernel=kernels.RBF()).set_params(kernel__gamma=2).kernel
        RBF(gamma=2)
        """
        for path in sorted(changes, key=len):  # `kernel` must be set before `kernel__gamma`.
            known = self.get_params()
            if path not in known:
                choices = ", ".join(sorted(known))
                raise PureRegressError(f"{self} has no parameter '{path}'; it has {choices}")
            parts = path.rsplit("__", 1)
            setattr(known[parts[0]] if len(parts) == 2 else self, parts[-1], changes[path])
        return self

    def __repr__(self) -> str:
        arguments = ", ".join(name + "=" + repr(getattr(self, name)) for name in self._parameters)
        return f"{type(self).__name__}({arguments})"


def clone(value: Any) -> Any:
    """An unfitted copy that shares nothing changeable with `value`, and holds no numpy objects."""
    if isinstance(value, Parameterised):
        return type(value)(**{name: clone(getattr(value, name)) for name in value._parameters})
    if callable(value):
        return value
    value = plain(value)
    return [clone(item) for item in value] if is_sequence(value) else value


def signature(value: object) -> object:
    """Something that is equal for two objects of the same class and arguments."""
    if type(value) in SIMPLE:
        return value
    if isinstance(value, Parameterised):
        return type(value), [signature(getattr(value, name)) for name in value._parameters]
    return clone(value)
