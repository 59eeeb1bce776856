/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-outline.h"

#include <equation/flows/hol-flows.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>

char *
hol_named_describe (const HolNamed *self)
{
  return g_ascii_strcasecmp (self->label, self->id) == 0
             ? g_strdup (self->id)
             : g_strdup_printf ("%s (%s)", self->label, self->id);
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static char *
join_ids (const HolList *list)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < hol_list_length (list); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            ((const HolNamed *) hol_list_get (list, i))->id);
  return g_string_free (text, FALSE);
}

static void
add_entities (HolArticle *self, const HolSchema *schema)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autofree char *grids = join_ids (&schema->grids);
  g_autofree char *scalars = join_ids (&schema->scalars);

  hol_rows_add (rows, _ ("Entity"), _ ("State variables"));
  for (guint i = 0; i < hol_list_length (&schema->tables); i++)
    {
      const HolState *table = hol_list_get (&schema->tables, i);
      g_autofree char *columns = join_ids (&table->columns);

      hol_rows_add (rows, table->name.label, columns);
    }
  if (*grids != '\0')
    hol_rows_add (rows, _ ("Each cell"), grids);
  if (*scalars != '\0')
    hol_rows_add (rows, _ ("The world"), scalars);
  hol_article_add_table (self, rows, "ll");
}

static void
add_scales (HolArticle *self, const HolSchema *schema)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) size = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (schema->size_params) && schema->size_params[i] != NULL; i++)
    g_string_append_printf (size, "%s%s", i > 0 ? " × " : "", schema->size_params[i]);
  if (size->len > 0)
    g_string_append_printf (text, _ ("The size of the world is %s. "), size->str);
  if (schema->time_unit != NULL)
    g_string_append_printf (text, _ ("Time is in %s. "), schema->time_unit);
  if (schema->time_step_param != NULL)
    g_string_append_printf (text, _ ("The length of a step is %s."), schema->time_step_param);
  hol_article_add_text (self, text->str);
}

/* Without the notes, which the description and the table of parameters give. */
static void
add_equations (HolArticle *self, const char *equations)
{
  g_autoptr (GRegex) notes =
      g_regex_new ("^[ \t]*(#:.*|done|d)[ \t]*$\n?", G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
  g_autofree char *text = g_regex_replace_literal (notes, equations, -1, 0, "", 0, NULL);

  hol_article_add_code (self, text);
}

static void
add_flows (HolArticle *self, const HolModel *ode)
{
  g_autoptr (HolFlows) flows = hol_flows_new (ode->system, ode->schema, NULL);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Flow"), _ ("Change"), _ ("Rate"));
  for (guint i = 0; flows != NULL && i < flows->list->len; i++)
    {
      const HolFlow *flow = hol_flows_get (flows, i);
      g_autofree char *changes = hol_flow_describe_changes (flow, ode->system);

      hol_rows_add (rows, or_empty (flow->name), changes, flow->text);
    }
  hol_article_add_table (self, rows, "lll");
}

static const char *
describe_form (HolForm form)
{
  switch (form)
    {
    case HOL_FORM_NOISE:
      return _ ("Each state x follows d ln x = (f/x) dt + σ dW, where f is its rate above, and W "
                "is a Brownian motion of its own.");
    case HOL_FORM_INDIVIDUALS:
      return _ ("A state x stands for system_size times x whole individuals. Each flow below is "
                "an event, and events are drawn one at a time by Gillespie’s exact method.");
    case HOL_FORM_FIELD:
      return _ ("The equations hold in each square cell of a map, and each state x also diffuses, "
                "as D∇²x by the five-point stencil.");
    case HOL_FORM_LATTICE:
      return _ ("Each cell of a map holds whole individuals, who hop to each of its four "
                "neighbours at the rate D/dx². Each flow below is an event within a cell. Hops "
                "and events take short turns, and events are drawn exactly, or many at a time "
                "where a cell holds hundreds.");
    default:
      return NULL;
    }
}

static const char *
describe_solver (const HolModel *model)
{
  const HolModel *ode = model->ode != NULL ? model->ode : model;
  g_autofree double *defaults = hol_values_new (ode->schema);
  HolMethod method = hol_system_get_method (ode->system, defaults);

  if (method == HOL_METHOD_MAP)
    return _ ("Each formula gives its state’s value after one unit of time.");
  if (method == HOL_METHOD_EULER)
    return _ ("The equations are advanced by one forward Euler step for each dt.");
  if (hol_system_is_spatial (model->system))
    return _ ("The equations are solved by Ketcheson’s Runge-Kutta method of order 4, in steps "
              "that keep each cell’s estimated error under 10⁻⁵ of its size.");
  return _ ("The equations are solved by Dormand and Prince’s method of order 8, or where they are "
            "stiff by Radau IIA of order 9, in steps that keep each state’s estimated error under "
            "10⁻¹² of its size.");
}

static void
add_dynamics (HolArticle *self, const HolModel *model)
{
  const HolModel *ode = model->ode != NULL ? model->ode : model;

  add_equations (self, ode->schema->equations);
  hol_article_add_text (self, describe_form (model->form));
  if (model->form == HOL_FORM_INDIVIDUALS || model->form == HOL_FORM_LATTICE)
    add_flows (self, ode);
  else
    hol_article_add_text (self, describe_solver (model));
}

static void
add_params (HolArticle *self, const HolList *params)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Name"), _ ("Default"), _ ("Unit"), _ ("Meaning"));
  for (guint i = 0; i < hol_list_length (params); i++)
    {
      const HolParam *param = hol_list_get (params, i);
      g_autofree char *value = param->is_input && param->input_kind == HOL_INPUT_TABLE
                                   ? g_strdup ("")
                                   : hol_param_format (param, param->default_value);
      const char *label = g_str_equal (param->name.label, param->name.id) ? "" : param->name.label;
      g_autofree char *meaning =
          g_strconcat (label, *label != '\0' && param->help != NULL ? ". " : "", param->help, NULL);

      hol_rows_add (rows, param->name.id, value, or_empty (param->unit), meaning);
    }
  hol_article_add_table (self, rows, "lrll");
}

void
hol_article_add_outline (HolArticle *self, guint level, const HolModel *model)
{
  const HolSchema *schema = model->schema;
  const HolModel *ode = model->ode != NULL ? model->ode : model;

  hol_article_add_text (self, ode->schema->summary);
  hol_article_add_text (self, schema->description);

  if (!hol_system_has (ode->system, HOL_SYSTEM_WHOLLY_DECLARED))
    {
      hol_article_add_heading (self, level, _ ("Entities, state variables and scales"));
      add_entities (self, schema);
      add_scales (self, schema);
    }
  if (schema->rules->len > 0)
    {
      hol_article_add_heading (self, level, _ ("Processes, in the order of each step"));
      hol_article_add_list (self, HOL_BLOCK_NUMBERED_LIST, schema->rules->pdata,
                            schema->rules->len);
    }
  if (ode->system != NULL)
    {
      hol_article_add_heading (self, level, _ ("Equations"));
      add_dynamics (self, model);
    }
  if (hol_list_length (&schema->params) > 0)
    {
      hol_article_add_heading (self, level, _ ("Parameters and initial values"));
      add_params (self, &schema->params);
    }
  if (hol_list_length (&schema->inputs) > 0)
    {
      hol_article_add_heading (self, level, _ ("Input data"));
      add_params (self, &schema->inputs);
    }
}
