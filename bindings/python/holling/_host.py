# SPDX-License-Identifier: GPL-3.0-or-later
"""What Holling calls: it reads a model's file, and wraps each of the model's functions."""

import ctypes
import itertools
import linecache
import os
import sys
import traceback
import types
from collections.abc import Callable

from . import _c, _modules, _watchdog
from ._c import ERROR_FAILED, ERROR_FILE, ERROR_INVALID, _, c, callback
from ._call import Access, Call
from ._declaration import Point, list_declarations, require
from ._equations import Equations
from ._model import Model, Refusal
from ._state import Observable
from ._view import Tool

PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep

numbers = itertools.count(1)
models: dict[int, tuple[type[Model], str]] = {}


def get_module_name(number: int) -> str:
    """Not the file's name, so that a model in random.py hides no other module."""
    return f"holling_model_{number}"


def explain(exception: BaseException, origin: str) -> str:
    """A line with the place and the cause, and then the traceback of the model's own code."""
    report = traceback.TracebackException.from_exception(exception)
    report.stack[:] = [frame for frame in report.stack
                       if not frame.filename.startswith(PACKAGE_FOLDER)]
    lines = [frame.lineno for frame in report.stack if frame.filename == origin]
    cause = list(report.format_exception_only())[-1].strip()
    if isinstance(exception, SyntaxError):
        lines.append(exception.lineno)
    if not lines:
        return f"{origin}: {exception}"
    return f"{origin}:{lines[-1]}: {cause}\n{''.join(report.format()).rstrip()}"


def set_error(error: int, code: int, message: str) -> None:
    c.g_set_error_literal(error, c.hol_error_quark(), code, message)


def attempt(function: Callable[[], None], origin: str, code: int, error: int) -> bool:
    """Lets nothing escape, not even SystemExit."""
    try:
        _watchdog.run(function)
        return True
    except _watchdog.Interrupted:
        c.g_cancellable_set_error_if_cancelled(c.g_cancellable_get_current(), error)
    except Refusal as refusal:
        set_error(error, ERROR_INVALID, str(refusal))
    except BaseException as exception:
        set_error(error, code, explain(exception, origin))
    return False


def call_model(world: int, number: int, error: int, access: Access,
               function: Callable[[Model], None]) -> bool:
    model_class, origin = models[number]
    call = Call(world, access)

    def run() -> None:
        model = object.__new__(model_class)
        model._call = call
        function(model)

    succeeded = attempt(run, origin, ERROR_FAILED, error)
    kept = call.close()
    if succeeded and kept:
        set_error(error, ERROR_FAILED,
                  _("{origin}: the model kept {name} after its function returned, when the array "
                    "stops being the state; get it from self each time, or keep a .copy()")
                  .format(origin=origin, name=kept[0]))
    return succeeded and not kept


def validate(model: Model) -> None:
    try:
        model.validate()
    except Refusal as refusal:
        for name, value in refusal.suggest.items():
            c.hol_world_suggest(model._call.open(), name, value)
        raise


def observe(model: Model) -> None:
    for item in list_declarations(type(model)):
        if isinstance(item, Observable):
            c.hol_world_report(model._call.open(), item._id, item._read(model))


def apply_tool(world: int, name: bytes, at: int, radius: float, number: int, error: int) -> bool:
    point = Point(*(ctypes.c_double * 3).from_address(at))
    tool: Tool = getattr(models[number][0], name.decode())
    return call_model(world, number, error, "write", lambda model: tool.apply(model, point, radius))


def wrap(access: Access, function: Callable[[Model], None]) -> object:
    return callback(
        "i:ppp", lambda world, number, error: call_model(world, number, error, access, function))


INIT = wrap("write", lambda model: model.init())
STEP = wrap("write", lambda model: model.step())
VALIDATE = wrap("parameters", validate)
OBSERVE = wrap("read", observe)
APPLY_TOOL = callback("i:pcpdpp", apply_tool)


def find_model_class(module: types.ModuleType) -> type[Model]:
    """The one Model in the file, not counting those that it extends."""
    classes = {item for item in vars(module).values()
               if isinstance(item, type) and issubclass(item, Model) and item is not Model}
    leaves = [item for item in classes if not any(item in other.__mro__[1:] for other in classes)]
    require(len(leaves) == 1,
            _("a model file defines one subclass of holling.Model, and this has {count}; "
              "\"holling new NAME --lang python\" makes an example").format(count=len(leaves)))
    return leaves[0]


def list_callbacks(model_class: type[Model]) -> list[tuple[Callable[..., None], object]]:
    """Only those that it needs, since equations with no code beside them can be analysed."""
    def declares(kind: type) -> bool:
        return any(isinstance(item, kind) for item in list_declarations(model_class))

    needs = [
        (c.hol_schema_set_step_func, STEP,
         model_class.step is not Model.step or not declares(Equations)),
        (c.hol_schema_set_init_func, INIT, model_class.init is not Model.init),
        (c.hol_schema_set_validate_func, VALIDATE, model_class.validate is not Model.validate),
        (c.hol_schema_set_tool_func, APPLY_TOOL, declares(Tool)),
        (c.hol_schema_set_observe_func, OBSERVE, declares(Observable)),
    ]
    return [(setter, function) for setter, function, is_needed in needs if is_needed]


def load(schema: int, text: str, origin: str, number: int) -> None:
    module = types.ModuleType(get_module_name(number))
    module.__file__ = os.path.abspath(origin)
    sys.modules[module.__name__] = module
    retire = c.bridge_retire_model

    try:
        # Tracebacks then show the text that runs, whatever has become of the file.
        linecache.cache[origin] = (len(text), None, text.splitlines(True), origin)
        exec(compile(text, origin, "exec", dont_inherit=True), vars(module))

        model_class = find_model_class(module)
        model_class._describe(schema)
        models[number] = (model_class, origin)
        for setter, function in list_callbacks(model_class):
            setter(schema, function, number, retire)
            retire = None
    finally:
        if retire is not None:
            retire(number)


def forget_retired_models() -> None:
    while number := c.bridge_take_retired_model():
        models.pop(number, None)
        sys.modules.pop(get_module_name(number), None)


def read(schema: int, text: bytes, origin: bytes, user_data: int, error: int) -> bool:
    forget_retired_models()
    _modules.forget_users_own()
    return attempt(lambda: load(schema, text.decode(), origin.decode(), next(numbers)),
                   origin.decode(), ERROR_FILE, error)


READ = callback("i:pccpp", read)


def register_plugin() -> None:
    _c.load()
    c.bridge_register_plugin(READ)
    _watchdog.start()
