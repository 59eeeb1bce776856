/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sweep-layer.h"

#include "hol-diagram-words.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define N_BINS 24
#define MAX_UNBINNED_LEVELS 100
#define DIGITS 3

static gboolean
match_factors (HolSweepLayer *self, GError **error)
{
  const HolDiagramRequest *request = &self->request;
  guint n_matched = 0;

  for (guint i = 0; i < self->design->factors->len; i++)
    {
      const HolFactor *factor = hol_design_get_factor (self->design, i);
      guint axis = 0;

      while (axis < request->n_axes
             && !g_str_equal (request->axes[axis].param->name.id, factor->id))
        axis++;
      if (axis == request->n_axes)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                       _ ("the sweep varies %s, which the diagram does not"), factor->id);
          return FALSE;
        }
      self->factors[axis] = i;
      self->is_binned |= self->design->kind != HOL_DESIGN_GRID
                             ? self->design->n_points > MAX_UNBINNED_LEVELS
                             : factor->n_levels > MAX_UNBINNED_LEVELS;
      n_matched++;
    }

  if (n_matched < request->n_axes)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID,
                         _ ("the sweep does not vary every parameter that the diagram does"));
  return n_matched == request->n_axes;
}

static gboolean
match_states (HolSweepLayer *self, const GArray *outcomes, GError **error)
{
  for (guint state = 0; state < hol_system_get_n_states (self->request.system); state++)
    {
      g_autofree char *id =
          g_strconcat (hol_system_get_state (self->request.system, state)->name.id, "_",
                       hol_measure_get_id (HOL_MEASURE_FINAL), NULL);

      for (guint i = 0; i < outcomes->len; i++)
        if (g_str_equal (g_array_index (outcomes, HolOutcome, i).id, id))
          {
            self->outcomes[state] = g_array_index (outcomes, HolOutcome, i).index;
            self->states |= 1U << state;
          }
    }

  if (self->states == 0)
    g_set_error_literal (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("the sweep has no observable with the id of one of this model's states"));
  return self->states != 0;
}

HolSweepLayer *
hol_sweep_layer_new (const char *name,
                     const HolDiagramRequest *request,
                     HolDesign *design,
                     const GArray *outcomes,
                     GError **error)
{
  g_autoptr (HolSweepLayer) self = g_new0 (HolSweepLayer, 1);

  self->name = g_strdup (name);
  self->request = *request;
  self->design = hol_design_ref (design);
  self->places = g_array_new (FALSE, TRUE, sizeof (HolSweptPlace));
  self->indices =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  return match_factors (self, error) && match_states (self, outcomes, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
hol_sweep_layer_free (HolSweepLayer *self)
{
  g_hash_table_unref (self->indices);
  g_array_unref (self->places);
  hol_design_unref (self->design);
  g_free (self->name);
  g_free (self);
}

static HolSweptPlace *
find_place (HolSweepLayer *self, const double *key)
{
  g_autoptr (GBytes) bytes = g_bytes_new (key, 2 * sizeof *key);

  if (!g_hash_table_contains (self->indices, bytes))
    {
      g_hash_table_insert (self->indices, g_bytes_ref (bytes),
                           GUINT_TO_POINTER (self->places->len));
      g_array_set_size (self->places, self->places->len + 1);
    }
  return &g_array_index (self->places, HolSweptPlace,
                         GPOINTER_TO_UINT (g_hash_table_lookup (self->indices, bytes)));
}

void
hol_sweep_layer_add (HolSweepLayer *self, guint run, const double *values)
{
  double at[2] = { 0 };
  double key[2] = { 0 };
  HolSweptPlace *place;

  for (guint axis = 0; axis < self->request.n_axes; axis++)
    {
      double share;

      at[axis] = hol_design_get_value (self->design, run / self->design->n_replicates,
                                       self->factors[axis]);
      share = hol_diagram_axis_get_share (&self->request.axes[axis], at[axis]);
      if (!(share > -1e-9 && share < 1 + 1e-9))
        return;
      key[axis] = self->is_binned ? (int) fmin (share * N_BINS, N_BINS - 1) : at[axis];
    }

  place = find_place (self, key);
  place->n_runs++;
  for (guint axis = 0; axis < 2; axis++)
    place->at[axis] += (at[axis] - place->at[axis]) / place->n_runs;
  for (guint i = 0; i < HOL_DIAGRAM_MAX_STATES; i++)
    if (hol_state_set_has (self->states, i))
      {
        const double *measures = values + self->outcomes[i];

        hol_tally_add (&place->states[i].mean, measures[HOL_MEASURE_MEAN]);
        hol_tally_add (&place->states[i].low, measures[HOL_MEASURE_MIN]);
        hol_tally_add (&place->states[i].high, measures[HOL_MEASURE_MAX]);
        hol_tally_add (&place->states[i].loss, measures[HOL_MEASURE_EXTINCT]);
      }
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  double lead = ((const HolSweptPlace *) a)->at[0] - ((const HolSweptPlace *) b)->at[0];

  return (lead > 0) - (lead < 0);
}

gboolean
hol_sweep_layer_finish (HolSweepLayer *self, GError **error)
{
  g_array_sort (self->places, compare_places);
  if (self->places->len == 0)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID,
                         _ ("the sweep has no finished run within the diagram's range"));
  return self->places->len > 0;
}

static double
get_loss (const HolSweepLayer *self, guint place, guint state)
{
  return hol_tally_get_value (
      &g_array_index (self->places, HolSweptPlace, place).states[state].loss);
}

/* Where the share of losses passes a half, on the way to @place from the one before. */
static double
find_threshold (const HolSweepLayer *self, guint place, guint state)
{
  const HolSweptPlace *places = (const HolSweptPlace *) self->places->data;
  double before;

  if (place == 0 || place == self->places->len)
    return places[place - (place > 0)].at[0];

  before = get_loss (self, place - 1, state);
  return places[place - 1].at[0]
         + (places[place].at[0] - places[place - 1].at[0]) * (0.5 - before)
               / (get_loss (self, place, state) - before);
}

static char *
list_losses (const HolSweepLayer *self, guint state)
{
  GString *text = g_string_new (NULL);

  for (guint first = 0, end; first < self->places->len; first = end + 1)
    {
      g_autofree char *from =
          g_strdup_printf ("%s = %s", self->request.axes[0].param->name.id,
                           hol_format_rounded (find_threshold (self, first, state), DIGITS).text);

      for (end = first; end < self->places->len && get_loss (self, end, state) > 0.5;)
        end++;
      if (end == first)
        continue;

      g_string_append (text, text->len > 0 ? _ (" and ") : "");
      g_string_append_printf (text, _ ("from %s to %s"), from,
                              hol_format_rounded (find_threshold (self, end, state), DIGITS).text);
    }
  return g_string_free (text, FALSE);
}

GStrv
hol_sweep_layer_summarize (const HolSweepLayer *self, const HolDiagram *diagram)
{
  GPtrArray *sentences = g_ptr_array_new ();

  for (guint state = 0; state < diagram->n_states; state++)
    {
      const char *name = hol_diagram_name_state (diagram, state);
      g_autofree char *ranges = NULL;
      guint n_lost = 0;

      for (guint i = 0; i < self->places->len; i++)
        n_lost += get_loss (self, i, state) > 0.5;
      if (n_lost > 0 && diagram->n_axes == 1)
        g_ptr_array_add (sentences,
                         g_strdup_printf (_ ("In the sweep, %s died out in most runs %s."), name,
                                          ranges = list_losses (self, state)));
      else if (n_lost > 0)
        g_ptr_array_add (
            sentences,
            g_strdup_printf (_ ("In the sweep, %s died out in most runs at %u of %u places."), name,
                             n_lost, self->places->len));
    }

  if (sentences->len == 0)
    g_ptr_array_add (
        sentences,
        g_strdup (_ (
            "In the sweep, every population lasted through at least half of the runs everywhere.")));
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}
