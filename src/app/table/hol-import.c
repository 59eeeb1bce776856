/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-import.h"

#include <analysis/table/hol-filter.h>
#include <render/figures/hol-run-charts.h>

#define MAX_FILTER_VALUES 500
#define MAX_COLUMNS 24
#define MAX_ROWS_AS_POINTS 100

const char *
hol_import_get_choice (GHashTable *choices, const char *key)
{
  return hol_dict_get (choices, HOL_IMPORT_PREFIX, key);
}

void
hol_import_set_choice (GHashTable *choices, const char *key, const char *text)
{
  hol_dict_set (choices, HOL_IMPORT_PREFIX, key, text);
}

GStrv
hol_import_get_list (GHashTable *choices, const char *key)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = 1;; i++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s.%u", key, i);

      if (hol_import_get_choice (choices, numbered) == NULL)
        return g_strv_builder_end (texts);
      g_strv_builder_add (texts, hol_import_get_choice (choices, numbered));
    }
}

void
hol_import_set_list (GHashTable *choices, const char *key, const char *const *texts)
{
  g_auto (GStrv) old = hol_import_get_list (choices, key);
  guint n_texts = texts != NULL ? g_strv_length ((GStrv) texts) : 0;

  for (guint i = 0; i < MAX (n_texts, g_strv_length (old)); i++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s.%u", key, i + 1);

      hol_import_set_choice (choices, numbered, i < n_texts ? texts[i] : NULL);
    }
}

static void
read_sheet (HolImport *self, GCancellable *cancellable)
{
  g_auto (HolSheetSource) source = { 0 };
  HolSheetFormat format = {
    .encoding = hol_import_get_choice (self->choices, "encoding"),
    .sheet = hol_import_get_choice (self->choices, "sheet"),
    .transpose = hol_import_get_choice (self->choices, "transpose") != NULL,
    .missing = (const char *[]){ hol_import_get_choice (self->choices, "missing"), NULL },
  };

  if (hol_sheet_format_parse (&format, hol_import_get_choice (self->choices, "decimal"),
                              hol_import_get_choice (self->choices, "dates"),
                              hol_import_get_choice (self->choices, "header"), &self->error)
      && hol_sheet_source_open (&source, self->file, &format, cancellable, &self->error))
    self->sheet = hol_sheet_new (&source, &format, cancellable, &self->error);
  self->sheets = g_steal_pointer (&source.sheets);
}

static void
list_filter_values (HolImport *self)
{
  g_autoptr (GArray) rows = NULL;
  guint column;

  if (self->filter_column == NULL
      || !hol_sheet_find_column (self->sheet, self->filter_column, &column, NULL))
    return;
  rows = hol_filter_rows (self->sheet, NULL, NULL);
  self->filter_values = hol_filter_list_values (self->sheet, column, rows, MAX_FILTER_VALUES, NULL);
}

/* A choice stands for as long as it is on offer. A proposal gives way to the other role's choice.
 */
static const char *
choose_role (const HolImport *self, const char *key, const char *proposed, const char *other)
{
  const char *choice = hol_import_get_choice (self->choices, key);

  if (choice != NULL && *choice == '\0')
    return NULL;
  for (guint i = 0; self->populations[i] != NULL; i++)
    if (g_strcmp0 (self->populations[i], choice) == 0)
      return self->populations[i];
  return g_strcmp0 (proposed, other) != 0 ? proposed : NULL;
}

static gboolean
choose_populations (HolImport *self, const HolSelection *selection)
{
  g_autoptr (GStrvBuilder) offered = g_strv_builder_new ();
  const HolProposal *proposal = self->proposal =
      hol_selection_propose (selection, self->sheet, &self->error);
  const char *prey;

  if (proposal == NULL)
    return FALSE;
  g_strv_builder_addv (offered, (const char **) proposal->populations);
  if (proposal->reserves != NULL)
    g_strv_builder_addv (offered, (const char **) proposal->reserves);
  self->populations = g_strv_builder_end (offered);

  prey = proposal->prey;
  if (g_strv_length (proposal->populations) == 1 && proposal->predator == NULL)
    prey = proposal->populations[0];
  self->prey = choose_role (self, "prey", prey, hol_import_get_choice (self->choices, "predator"));
  self->predator = choose_role (self, "predator", proposal->predator, self->prey);
  return self->prey != NULL || self->predator != NULL;
}

/* A fit may want the other numbers too, as covariates or replicates. A bad cell among them is no
 * reason to refuse the populations. */
static void
add_other_columns (HolImport *self, HolSelection selection)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const HolSeriesColumn *groups = hol_series_find_groups (self->series);
  HolSeries *wider;

  for (guint i = 0; selection.populations[i] != NULL; i++)
    g_ptr_array_add (names, (gpointer) selection.populations[i]);
  for (GStrv name = self->populations; *name != NULL && names->len < MAX_COLUMNS; name++)
    if (g_strcmp0 (*name, self->prey) != 0 && g_strcmp0 (*name, self->predator) != 0
        && (groups == NULL || !g_str_equal (*name, groups->id)))
      g_ptr_array_add (names, *name);

  selection.populations = (const char *const *) names->pdata;
  wider = hol_selection_apply (&selection, self->sheet, NULL, NULL);
  if (wider != NULL && hol_series_get_n_rows (wider) == hol_series_get_n_rows (self->series))
    {
      for (guint i = 0; i < wider->columns->len; i++)
        hol_series_get_column (wider, i)->role = HOL_ROLE_NONE;
      hol_series_unref (self->series);
      self->series = g_steal_pointer (&wider);
    }
  g_clear_pointer (&wider, hol_series_unref);
}

static void
make_series (HolImport *self, HolSelection selection)
{
  const char *groups = hol_import_get_choice (self->choices, "groups");
  const char *populations[3] = { NULL };
  g_autoptr (HolSeries) shown = NULL;
  guint n = 0;

  if (self->prey != NULL)
    populations[n++] = self->prey;
  if (self->predator != NULL)
    populations[n++] = self->predator;
  selection.populations = populations;
  selection.groups = groups != NULL ? groups : "";
  self->series = hol_selection_apply (&selection, self->sheet, &self->notes, &self->error);
  if (self->series == NULL)
    return;

  add_other_columns (self, selection);
  for (guint i = 0; i < n; i++)
    hol_series_get_column (self->series, i)->role =
        i == 0 && self->prey != NULL ? HOL_ROLE_PREY : HOL_ROLE_PREDATOR;
  shown = hol_series_dup_populations (self->series);
  self->chart = hol_chart_new_populations (NULL, shown,
                                           hol_series_get_n_rows (shown) <= MAX_ROWS_AS_POINTS
                                                   || hol_series_find_groups (self->series) != NULL
                                               ? HOL_TRACE_POINTS
                                               : HOL_TRACE_SOLID);
}

gboolean
hol_import_run (gpointer data, GCancellable *cancellable, GError **unused)
{
  HolImport *self = data;
  g_auto (GStrv) times = hol_import_get_list (self->choices, "time");
  g_auto (GStrv) filters = hol_import_get_list (self->choices, "where");
  g_autofree char *time = times[0] != NULL ? g_strjoinv (",", times) : NULL;
  HolSelection selection = {
    .time = time,
    .filters = (const char *const *) filters,
    .long_names = hol_import_get_choice (self->choices, "names"),
    .long_values = hol_import_get_choice (self->choices, "counts"),
  };

  if (self->sheet == NULL)
    read_sheet (self, cancellable);
  if (self->sheet != NULL && !g_cancellable_is_cancelled (cancellable))
    {
      list_filter_values (self);
      if (choose_populations (self, &selection) && !g_cancellable_is_cancelled (cancellable))
        make_series (self, selection);
    }
  return TRUE;
}

void
hol_import_free (gpointer data)
{
  HolImport *self = data;

  g_object_unref (self->file);
  g_clear_pointer (&self->sheet, hol_sheet_unref);
  g_hash_table_unref (self->choices);
  g_strfreev (self->sheets);
  g_clear_pointer (&self->proposal, hol_proposal_free);
  g_free (self->filter_column);
  g_strfreev (self->filter_values);
  g_strfreev (self->populations);
  g_strfreev (self->notes);
  g_clear_pointer (&self->series, hol_series_unref);
  g_clear_pointer (&self->chart, hol_chart_unref);
  g_clear_error (&self->error);
  g_free (self);
}
