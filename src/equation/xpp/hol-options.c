/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ode-file.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>

/* Lists of NAME=VALUE: those of `par` and `init`, XPPAUT's options, and its sets. */

/* XPPAUT's defaults. */
#define DEFAULT_TOTAL 20
#define DEFAULT_DT 0.05

GArray *
hol_ode_file_read_assignments (HolOdeFile *self, const char **cursor, GError **error)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (HolAssignment));

  for (;;)
    {
      HolAssignment item = { 0 };
      g_autofree char *name = NULL;

      while (hol_scan_text (cursor, ",") || hol_scan_text (cursor, ";"))
        continue;
      if (**cursor == '\0' || **cursor == '}')
        return g_steal_pointer (&list);

      item.at = *cursor;
      name = hol_scan_name (cursor);
      if (name == NULL)
        {
          gboolean is_decimal_comma = g_ascii_isdigit (*item.at) && item.at[-1] == ',';

          if (is_decimal_comma)
            hol_source_fail (self->source, item.at - 1, error,
                             _ ("a comma separates items here; write decimals with a point"));
          else
            hol_source_fail_expecting (self->source, item.at, _ ("NAME=VALUE"), error);
          return NULL;
        }

      item.name = g_string_chunk_insert (self->strings, name);
      if (hol_scan_text (cursor, "="))
        {
          item.value_at = hol_scan_spaces (cursor);
          while (strchr (",;}", **cursor) == NULL && !g_unichar_isspace (g_utf8_get_char (*cursor)))
            *cursor = g_utf8_next_char (*cursor);
          item.value =
              g_string_chunk_insert_len (self->strings, item.value_at, *cursor - item.value_at);
        }
      g_array_append_val (list, item);
    }
}

gboolean
hol_ode_file_get_number (const HolOdeFile *self,
                         const HolAssignment *assignment,
                         double *value,
                         GError **error)
{
  const char *cursor = assignment->value;

  /* As in XPPAUT, a name alone is 0. */
  *value = 0;
  if (cursor == NULL || (hol_scan_number (&cursor, value) && *hol_scan_spaces (&cursor) == '\0'))
    return TRUE;

  return hol_source_fail (
      self->source, assignment->value_at, error,
      _ ("the value of %s must be a plain number, not \"%s\"; a formula goes in a line such as !a=1/4 or x(0)=1/4"),
      assignment->name, assignment->value);
}

/* XPPAUT knows an option by its first letters, so that "method" is "meth". */
static gboolean
is_option (const HolAssignment *item, const char *stem)
{
  return g_ascii_strncasecmp (item->name, stem, strlen (stem)) == 0;
}

static gboolean
is_dt (const HolAssignment *item)
{
  return g_ascii_strcasecmp (item->name, "dt") == 0;
}

/* A method is known by its first letter. */
static gboolean
is_method (const HolAssignment *item, const char *letters)
{
  return is_option (item, "meth") && item->value != NULL && item->value[0] != '\0'
         && strchr (letters, g_ascii_tolower (item->value[0])) != NULL;
}

/* XPPAUT's other methods are all ways to get the equations' solution. */
static HolMethod
get_method (const HolAssignment *item)
{
  if (is_method (item, "d"))
    return HOL_METHOD_MAP;
  return is_method (item, "e") ? HOL_METHOD_EULER : HOL_METHOD_ADAPTIVE;
}

static gboolean
check_supported (HolOdeFile *self, const HolAssignment *item, GError **error)
{
  const char *refusal = NULL;

  if (is_method (item, "v"))
    refusal = _ ("Volterra integrals are not supported");
  else if (is_option (item, "fold"))
    refusal = _ ("variables folded onto a circle are not supported");
  else if (is_option (item, "poimap"))
    refusal = _ ("Poincaré maps are not supported");
  else if (is_option (item, "dll_"))
    refusal = _ ("external libraries are not supported");
  else if (is_dt (item) && item->value != NULL && item->value[0] == '-')
    refusal = _ ("runs backward in time are not supported");

  return refusal == NULL || hol_source_refuse (self->source, item->at, refusal, error);
}

static gboolean
get_positive (HolOdeFile *self, const HolAssignment *item, double *value, GError **error)
{
  return hol_ode_file_get_number (self, item, value, error)
         && (*value > 0
             || hol_source_fail (self->source, item->at, error, _ ("%s must be more than 0"),
                                 item->name));
}

static gboolean
apply_option (HolOdeFile *self, const HolAssignment *item, GError **error)
{
  if (is_option (item, "total"))
    return get_positive (self, item, &self->total, error);
  if (is_dt (item))
    return get_positive (self, item, &self->dt, error);
  if (is_option (item, "t0"))
    return hol_ode_file_get_number (self, item, &self->t0, error);
  if (is_option (item, "delay"))
    return hol_ode_file_get_number (self, item, &self->longest_delay, error);
  if (is_option (item, "meth"))
    self->method = get_method (item);
  return TRUE;
}

gboolean
hol_ode_file_read_options (HolOdeFile *self, const char *text, GError **error)
{
  g_autoptr (GArray) list = hol_ode_file_read_assignments (self, &text, error);

  for (guint i = 0; list != NULL && i < list->len; i++)
    {
      const HolAssignment *item = &g_array_index (list, HolAssignment, i);

      if (!check_supported (self, item, error) || !apply_option (self, item, error))
        return FALSE;
    }
  return list != NULL;
}

/* In XPPAUT a parameter called dt is not the option. */
static char *
make_option_id (HolOdeFile *self, const char *name)
{
  GString *id = g_string_new (name);

  while (hol_list_find (&self->schema->params, id->str) != NULL)
    g_string_append_c (id, '_');
  return g_string_free (id, FALSE);
}

static HolParam *
declare_time_param (HolOdeFile *self, const char *name, const char *label, double value, double min)
{
  g_autofree char *id = make_option_id (self, name);
  HolParam *param = hol_schema_add_real (self->schema, id, label, value, min, INFINITY);

  hol_param_set_unit (param, self->schema->time_unit);
  return param;
}

static void
declare_time_step (HolOdeFile *self)
{
  double dt = hol_given_or (self->dt, DEFAULT_DT);
  gboolean is_euler = self->method == HOL_METHOD_EULER || self->has_own_scheme;
  HolParam *param;

  hol_schema_begin_group (self->schema, _ ("Time"), HOL_PARAM_ADVANCED);
  param = declare_time_param (self, "dt", is_euler ? _ ("Euler step") : _ ("Output interval"), dt,
                              MIN (dt, 1e-12));
  hol_param_set_slider_range (param, dt / 10, dt * 4);
  if (is_euler)
    hol_param_set_help (param, _ ("The file asks for Euler steps, so the results depend on this."));
  else
    hol_param_set_help (
        param, _ ("The solver chooses its own steps, so this does not change its accuracy."));
  hol_schema_set_time_step (self->schema, param->name.id);
}

/* XPPAUT draws at every step. Here dt is only the time between outputs, so noise has its own. */
static HolNodeId
declare_noise_step (HolOdeFile *self, double dt)
{
  HolParam *param;

  hol_schema_begin_group (self->schema, _ ("Time"), HOL_PARAM_ADVANCED | HOL_PARAM_ON_RESET);
  param = declare_time_param (self, "noise_dt", _ ("Noise interval"), dt, MIN (dt, 1e-12));
  hol_param_set_slider_range (param, dt / 10, dt * 4);
  hol_param_set_help (param, _ ("The time for which each random number in a rate holds."));
  self->noise_param = param;
  return hol_tree_leaf (self->tree, HOL_OP_PARAM, param->name.index);
}

static HolNodeId
make_noise_step (HolOdeFile *self)
{
  const HolParam *dt = hol_list_find (&self->schema->params, self->schema->time_step_param);
  HolNodeId step = dt != NULL ? hol_tree_leaf (self->tree, HOL_OP_PARAM, dt->name.index)
                              : hol_tree_constant (self->tree, 1);
  HolNodeId own;

  if (self->method != HOL_METHOD_ADAPTIVE && self->method_choice == NULL)
    return step;

  own = declare_noise_step (self, dt != NULL ? dt->default_value : DEFAULT_DT);
  if (self->method_choice == NULL)
    return own;
  return hol_tree_if (self->tree,
                      hol_tree_leaf (self->tree, HOL_OP_PARAM, self->method_choice->name.index),
                      step, own);
}

HolNodeId
hol_ode_file_get_noise_step (HolOdeFile *self)
{
  if (self->noise_step == HOL_NO_NODE)
    self->noise_step = make_noise_step (self);
  return self->noise_step;
}

static const HolParam *
declare_method (HolOdeFile *self)
{
  g_autofree char *id = make_option_id (self, "meth");
  HolParam *param = hol_schema_add_choice (self->schema, id, _ ("Method"));

  hol_param_add_option (param, "adaptive", _ ("Adaptive"));
  hol_param_add_option (param, "euler", _ ("Euler Steps"));
  param->default_value = self->method;
  return param;
}

static gboolean
is_param (HolOdeFile *self, const HolAssignment *item)
{
  const HolSymbol *symbol = hol_ode_file_find (self, item->name);

  return symbol != NULL && symbol->param != NULL;
}

/* An option that a set changes becomes a parameter, since a preset is only values. */
static gboolean
declare_set_option (HolOdeFile *self, const HolAssignment *item, GError **error)
{
  HolSchema *schema = self->schema;

  if (is_option (item, "total") && schema->duration_param == NULL)
    schema->duration_param = declare_time_param (self, "total", _ ("Length of a run"),
                                                 schema->duration, MIN (schema->duration, 1e-12));
  else if (is_option (item, "t0") && schema->start_time_param == NULL)
    schema->start_time_param =
        declare_time_param (self, "t0", _ ("Time at the start"), self->t0, -INFINITY);
  else if (!is_option (item, "meth") || get_method (item) == self->method)
    return TRUE;
  else if (get_method (item) == HOL_METHOD_MAP || self->method == HOL_METHOD_MAP)
    return hol_source_refuse (self->source, item->at,
                              _ ("a set cannot change whether the file is a map"), error);
  else if (self->method_choice == NULL)
    self->method_choice = declare_method (self);
  return TRUE;
}

gboolean
hol_ode_file_declare_time (HolOdeFile *self, GError **error)
{
  HolSchema *schema = self->schema;
  g_autoptr (GPtrArray) sets = hol_ode_file_list (self, HOL_SYMBOL_SET);
  g_autofree char *unit =
      g_strdup (self->notes->unit != NULL ? self->notes->unit : schema->time_unit);
  gboolean has_time_step = schema->time_step_param != NULL;

  hol_schema_set_time (
      schema, unit, hol_given_or (self->total, has_time_step ? schema->duration : DEFAULT_TOTAL));
  schema->start_time = self->t0;
  if (!has_time_step && self->method != HOL_METHOD_MAP)
    declare_time_step (self);

  hol_schema_begin_group (schema, _ ("Time"), HOL_PARAM_ADVANCED | HOL_PARAM_ON_RESET);
  for (guint i = 0; i < sets->len; i++)
    {
      const char *cursor = ((const HolSymbol *) g_ptr_array_index (sets, i))->formula;
      g_autoptr (GArray) list = hol_ode_file_read_assignments (self, &cursor, error);

      if (list == NULL)
        return FALSE;
      for (guint j = 0; j < list->len; j++)
        {
          const HolAssignment *item = &g_array_index (list, HolAssignment, j);

          if (!is_param (self, item) && !declare_set_option (self, item, error))
            return FALSE;
        }
    }
  return TRUE;
}

/* In a set, any other name is taken for a slip. */
static gboolean
is_known_option (const HolAssignment *item)
{
  static const char *const stems[] = {
    "atol",   "auto",  "axes",  "back", "band",  "bell",    "bound",   "but",   "color", "delay",
    "ds",     "dtm",   "eps",   "jac_", "lt",    "maxstor", "meth",    "newt_", "njmp",  "nmax",
    "nmesh",  "normm", "nout",  "np",   "ntst",  "output",  "parm",    "phi",   "poi",   "range",
    "runnow", "seed",  "stoch", "t0",   "theta", "tol",     "tor_per", "total", "trans", "vmaxpts",
    "xhi",    "xlo",   "xm",    "xp",   "yhi",   "ylo",     "ym",      "yp",    "zm",    "zp",
  };

  for (guint i = 0; i < G_N_ELEMENTS (stems); i++)
    if (is_option (item, stems[i]))
      return TRUE;
  return FALSE;
}

static const HolParam *
find_param (HolOdeFile *self, const HolAssignment *item)
{
  if (is_param (self, item))
    return hol_ode_file_find (self, item->name)->param;
  if (is_option (item, "total"))
    return self->schema->duration_param;
  if (is_option (item, "t0"))
    return self->schema->start_time_param;
  if (is_option (item, "meth"))
    return self->method_choice;
  return hol_list_find (&self->schema->params,
                        is_dt (item) ? self->schema->time_step_param : item->name);
}

static gboolean
append_setting (HolOdeFile *self, GString *values, const HolAssignment *item, GError **error)
{
  const HolParam *param = find_param (self, item);
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = NULL;
  double value;

  if ((!is_param (self, item) || is_dt (item)) && !check_supported (self, item, error))
    return FALSE;
  if (param == NULL)
    return is_known_option (item) || is_dt (item)
           || hol_ode_file_require (self, HOL_SYMBOL_PARAM, item->name, item->at, error) != NULL;

  if (param == self->method_choice)
    value = get_method (item);
  else if (!hol_param_parse (param, item->value != NULL ? item->value : "", &value, &cause)
           || !hol_param_check (param, value, &cause))
    return hol_source_fail (self->source, item->at, error, "%s", cause->message);

  text = hol_param_format (param, value);
  g_string_append_printf (values, "%s%s=%s", values->len > 0 ? " " : "", param->name.id, text);
  return TRUE;
}

char *
hol_ode_file_read_set (HolOdeFile *self, const HolSymbol *set, GError **error)
{
  const char *cursor = set->formula;
  g_autoptr (GArray) list = hol_ode_file_read_assignments (self, &cursor, error);
  g_autoptr (GString) values = g_string_new (NULL);

  if (list == NULL)
    return NULL;
  if (!hol_scan_text (&cursor, "}"))
    {
      hol_source_fail_expecting (self->source, cursor, "\"}\"", error);
      return NULL;
    }

  for (guint i = 0; i < list->len; i++)
    if (!append_setting (self, values, &g_array_index (list, HolAssignment, i), error))
      return NULL;
  return g_string_free (g_steal_pointer (&values), FALSE);
}
