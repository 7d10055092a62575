"""From JSON to the models. A newer server may add fields, and words to an enum."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from types import NoneType
from typing import Any, Literal, TypeVar, get_origin

import cattrs
from cattrs.gen import make_dict_structure_fn

from minefield._errors import MinefieldError

Model = TypeVar("Model")
Json = Mapping[str, Any]
Hook = Callable[[Any, Any], object]

_converter = cattrs.Converter()


@dataclass(frozen=True, kw_only=True)
class Extensible:
    """A model to which a room's game may add fields of its own."""

    extra: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)
    """The fields that this library does not know, as the server sent them."""

    def __getattr__(self, name: str) -> Any:
        # Not `self.extra`, which is missing while pickle or copy makes an instance.
        extra = vars(self).get("extra", {})
        if name not in extra:
            raise AttributeError(f"this {type(self).__name__} has no field {name!r}")
        return extra[name]


def parse(model: type[Model], data: object, status: int | None = None) -> Model:
    """Raises `bad_response`, which names the fields at fault, if the data is not such a model."""
    try:
        return _converter.structure(data, model)
    except (cattrs.BaseValidationError, TypeError, LookupError, AttributeError) as cause:
        faults = "; ".join(cattrs.transform_error(cause)[:3])
        message = f"the answer is no {model.__name__} ({faults}); is it from a Minefield server?"
        # The cause can quote the answer, which may hold a token.
        raise MinefieldError(status, "bad_response", message) from None


def adapt(model: type, rewrite: Callable[[Json], Json]) -> None:
    """Has a model's JSON rewritten before it is parsed."""

    def make_hook(_: type) -> Hook:
        structure: Hook = make_dict_structure_fn(model, _converter)
        return lambda data, _: structure(rewrite(data), model)

    # A factory runs at the first use, which keeps the import quick.
    _converter.register_structure_hook_factory(lambda kind: kind is model, make_hook)


def parse_with(union: Any, parser: Callable[[Json], object]) -> None:
    """Has a function choose among the models of a union."""
    _converter.register_structure_hook(union, lambda data, _: parser(data))


def keep_unknown_fields(*models: type[Extensible]) -> None:
    for model in models:
        adapt(model, _gather_unknown_fields(model))


def _gather_unknown_fields(model: type[Extensible]) -> Callable[[Json], Json]:
    known = {each.name for each in fields(model)} - {"extra"}

    def with_extra(data: Json) -> Json:
        extra = {name: value for name, value in data.items() if name not in known}
        return {**data, "extra": extra}

    return with_extra


def _exactly(*allowed: type) -> Hook:
    """By itself cattrs converts, and would read null as the text "None"."""

    def check(value: object, _: object) -> object:
        if type(value) not in allowed:
            raise TypeError
        return value

    return check


def _is_enum(kind: object) -> bool:
    origin: object = get_origin(kind)
    return origin is Literal


def _parse_time(text: str, _: object) -> datetime:
    # Python 3.10 does not read a final Z.
    return datetime.fromisoformat(text.replace("Z", "+00:00"))


_converter.register_structure_hook(str, _exactly(str))
_converter.register_structure_hook(int, _exactly(int))
_converter.register_structure_hook(bool, _exactly(bool))
_converter.register_structure_hook(float, _exactly(float, int))
_converter.register_structure_hook(float | str | None, _exactly(float, int, str, NoneType))
_converter.register_structure_hook(datetime, _parse_time)
_converter.register_structure_hook_func(_is_enum, _exactly(str))
