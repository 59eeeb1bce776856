# SPDX-License-Identifier: GPL-3.0-or-later
"""The C functions of libholling, the bridge and GLib, through ctypes."""

import ctypes
import types
from pathlib import Path
from typing import Any

import numpy as np

# The result's type, then the arguments'. Every function is found through the bridge.
SIGNATURES = {
    "bridge_add": "v:pL",
    "bridge_add_copies": "v:paL",
    "bridge_add_pairs": "v:paaL",
    "bridge_draw": "v:iaaiaiaL",
    "bridge_find_nearest": "v:ppida",
    "bridge_get_alive": "v:pa",
    "bridge_hop": "v:paia",
    "bridge_open_draws": "v:LaaL",
    "bridge_register_plugin": "v:p",
    "bridge_remove": "v:paL",
    "bridge_retire_model": "v:p",
    "bridge_scatter": "v:ppupd",
    "bridge_take_retired_model": "p:",
    "g_cancellable_get_current": "p:",
    "g_cancellable_is_cancelled": "i:p",
    "g_cancellable_set_error_if_cancelled": "i:pp",
    "g_dgettext": "c:ss",
    "g_error_free": "v:p",
    "g_free": "v:p",
    "g_set_error_literal": "v:puis",
    "hol_error_quark": "u:",
    "hol_layer_set_end_labels": "v:pss",
    "hol_layer_set_filter": "v:psi",
    "hol_layer_set_heading": "v:ps",
    "hol_layer_set_range": "v:pdd",
    "hol_layer_set_size": "v:pd",
    "hol_layer_set_size_column": "v:ps",
    "hol_layer_set_trail": "v:pu",
    "hol_observable_mark_deaths": "v:pss",
    "hol_observable_mark_species": "v:p",
    "hol_observable_set_source": "v:pis",
    "hol_observable_set_unit": "v:ps",
    "hol_param_add_column": "v:psddd",
    "hol_param_add_option": "v:pss",
    "hol_param_mark_lines": "v:p",
    "hol_param_set_help": "v:ps",
    "hol_param_set_slider_range": "v:pdd",
    "hol_param_set_unit": "v:ps",
    "hol_schema_add_agent_layer": "p:pssui",
    "hol_schema_add_boolean": "p:pssi",
    "hol_schema_add_channel_layer": "p:pssu",
    "hol_schema_add_choice": "p:pss",
    "hol_schema_add_citation": "v:ps",
    "hol_schema_add_rule": "v:ps",
    "hol_schema_add_column": "v:pssi",
    "hol_schema_add_diversity": "v:p",
    "hol_schema_add_grid": "v:psi",
    "hol_schema_add_input_table": "p:pss",
    "hol_schema_add_int": "p:pssiii",
    "hol_schema_add_link_layer": "p:pssu",
    "hol_schema_add_map": "p:pssddd",
    "hol_schema_add_observable": "p:pssi",
    "hol_schema_add_pairs": "v:ps",
    "hol_schema_add_preset": "v:pssss",
    "hol_schema_add_ramp_layer": "p:pssuu",
    "hol_schema_add_range_layer": "p:pssus",
    "hol_schema_add_real": "p:pssddd",
    "hol_schema_add_scalar": "v:ps",
    "hol_schema_add_series": "p:pssddd",
    "hol_schema_add_table": "v:ps",
    "hol_schema_add_tool": "p:pssd",
    "hol_schema_add_total": "p:pss",
    "hol_schema_add_zone": "p:pss",
    "hol_schema_begin_group": "v:psi",
    "hol_schema_set_description": "v:ps",
    "hol_schema_set_ending": "v:pss",
    "hol_schema_set_equations": "v:pss",
    "hol_schema_set_init_func": "v:pppp",
    "hol_schema_set_mean_field": "v:ps",
    "hol_schema_set_name": "v:pss",
    "hol_schema_set_observe_func": "v:pppp",
    "hol_schema_set_space": "v:psss",
    "hol_schema_set_state_label": "v:pss",
    "hol_schema_set_step_func": "v:pppp",
    "hol_schema_set_time": "v:psd",
    "hol_schema_set_time_step": "v:ps",
    "hol_schema_set_tool_func": "v:pppp",
    "hol_schema_set_torus": "v:ps",
    "hol_schema_set_validate_func": "v:pppp",
    "hol_table_count": "u:p",
    "hol_table_count_contacts": "v:ppida",
    "hol_table_get_column": "p:psi",
    "hol_table_get_ids": "p:p",
    "hol_table_get_n_rows": "u:p",
    "hol_table_list_contacts": "i:ppidppp",
    "hol_table_reserve": "i:pLp",
    "hol_table_settle": "v:p",
    "hol_table_shuffle": "p:pLp",
    "hol_tool_mark_continuous": "v:p",
    "hol_world_disown": "v:pp",
    "hol_world_finish": "v:p",
    "hol_world_get_cell_size": "d:p",
    "hol_world_get_grid": "p:psi",
    "hol_world_get_input_column": "p:pssp",
    "hol_world_get_mask": "p:p",
    "hol_world_get_real": "d:ps",
    "hol_world_get_scalar": "p:ps",
    "hol_world_get_series": "d:psd",
    "hol_world_get_step": "L:p",
    "hol_world_get_stream": "L:ps",
    "hol_world_get_table": "p:ps",
    "hol_world_get_time": "d:p",
    "hol_world_has_input": "i:ps",
    "hol_world_report": "v:psd",
    "hol_world_suggest": "v:psd",
}

# HolType and HolError, in their order in C.
TYPES = [np.dtype(name) for name in ("uint8", "int32", "float32", "float64", "uint64")]
ERROR_FAILED, ERROR_INVALID, ERROR_UNKNOWN, ERROR_FILE = range(4)


class Text:
    @staticmethod
    def from_param(text: str | None) -> bytes | None:
        return None if text is None else str.encode(text, errors="replace")


class Items:
    @staticmethod
    def from_param(array: Any) -> ctypes.c_void_p:
        assert array.flags.c_contiguous
        return ctypes.c_void_p(array.ctypes.data)


class GError(ctypes.Structure):
    _fields_ = [("domain", ctypes.c_uint32), ("code", ctypes.c_int), ("message", ctypes.c_char_p)]


KINDS: dict[str, Any] = {
    "a": Items,
    "c": ctypes.c_char_p,
    "d": ctypes.c_double,
    "i": ctypes.c_int,
    "L": ctypes.c_uint64,
    "p": ctypes.c_void_p,
    "s": Text,
    "u": ctypes.c_uint32,
    "v": None,
}


def get_kinds(signature: str) -> list[Any]:
    return [KINDS[letter] for letter in signature.replace(":", "")]


# Empty in a script that only drives Holling, which loads nothing of it.
c = types.SimpleNamespace()


def load() -> None:
    library = ctypes.CDLL(str(Path(__file__).parent.parent / "libbridge.so"))
    for name, signature in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, *function.argtypes = get_kinds(signature)
        setattr(c, name, function)


def callback(signature: str, function: Any) -> Any:
    """Makes a pointer that C can call, for as long as it is kept."""
    return ctypes.CFUNCTYPE(*get_kinds(signature))(function)


def _(message: str) -> str:
    return bytes.decode(c.g_dgettext("holling", message)) if vars(c) else message
