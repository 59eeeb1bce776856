/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-import-dialog.h"

#include "hol-import.h"
#include "hol-sheet-preview.h"

#include <app/charts/hol-chart-view.h>
#include <app/study/hol-recomputer.h>
#include <glib/gi18n.h>

/* As many as a year, a month, a day, an hour, a minute and a second. */
#define N_TIME_ROWS 6

struct _HolImportDialog
{
  AdwWindow parent_instance;

  GFile *file;
  GHashTable *choices;
  HolSheet *sheet;
  HolSeries *series;
  HolRecomputer *importer;
  GPtrArray *filter_rows; /* AdwActionRow, each with its filter as its name */
  gboolean has_had_result;
  gboolean is_showing; /* so the rows are not changing at the user's hand */

  AdwWindowTitle *title;
  GtkSpinner *spinner;
  GtkWidget *import_button;
  AdwPreferencesGroup *time_group;
  AdwComboRow *time_row;
  AdwComboRow *time_rows[N_TIME_ROWS]; /* that one, and those joined with it */
  GtkWidget *column_group;
  AdwComboRow *prey_row;
  AdwComboRow *predator_row;
  AdwComboRow *long_names_row;
  AdwComboRow *long_values_row;
  AdwPreferencesGroup *filter_group;
  AdwComboRow *groups_row;
  AdwComboRow *filter_column_row;
  AdwComboRow *filter_value_row;
  GtkWidget *sheet_group;
  AdwComboRow *sheet_row;
  GtkSwitch *transpose_switch;
  AdwComboRow *header_row;
  AdwComboRow *encoding_row;
  AdwComboRow *decimal_row;
  AdwComboRow *dates_row;
  GtkEditable *missing_row;
  GtkStack *stack;
  HolChartView *chart_view;
  GtkLabel *message_label;
  GtkLabel *notes_label;
  GtkScrolledWindow *preview;
};

G_DEFINE_FINAL_TYPE (HolImportDialog, hol_import_dialog, ADW_TYPE_WINDOW)

static guint imported_signal;

/* The rows with fixed items, and the words for all but the first, which is no choice. */
static const struct
{
  const char *key;
  gsize offset;
  const char *words[8];
} formats[] = {
  { "header", G_STRUCT_OFFSET (HolImportDialog, header_row), { "yes", "no" } },
  { "decimal", G_STRUCT_OFFSET (HolImportDialog, decimal_row), { "point", "comma" } },
  { "dates", G_STRUCT_OFFSET (HolImportDialog, dates_row), { "dmy", "mdy", "ymd" } },
  { "encoding",
    G_STRUCT_OFFSET (HolImportDialog, encoding_row),
    { "utf-16", "windows-1252", "windows-1250", "windows-1251", "macintosh", "shift_jis",
      "gb18030" } },
};

static AdwComboRow *
get_format_row (HolImportDialog *self, guint index)
{
  return G_STRUCT_MEMBER (AdwComboRow *, self, formats[index].offset);
}

/* The first item of every row of choices stands for none, and gives an empty text. */
static const char *
get_choice (AdwComboRow *row)
{
  guint selected = adw_combo_row_get_selected (row);

  if (selected == 0 || selected == GTK_INVALID_LIST_POSITION)
    return "";
  return gtk_string_object_get_string (adw_combo_row_get_selected_item (row));
}

static const char *
get_choice_or_null (AdwComboRow *row)
{
  return *get_choice (row) != '\0' ? get_choice (row) : NULL;
}

static gboolean
offers (AdwComboRow *row, const char *first, const char *const *items, guint n_items)
{
  GListModel *model = adw_combo_row_get_model (row);

  if (model == NULL || g_list_model_get_n_items (model) != n_items + 1)
    return FALSE;
  for (guint i = 0; i <= n_items; i++)
    if (!g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (model), i),
                      i > 0 ? items[i - 1] : first))
      return FALSE;
  return TRUE;
}

static void
offer (AdwComboRow *row, const char *first, const char *const *items, const char *choice)
{
  guint n_items = items != NULL ? g_strv_length ((GStrv) items) : 0;
  guint selected = 0;

  if (!offers (row, first, items, n_items))
    {
      g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *[]){ first, NULL });

      gtk_string_list_splice (list, 1, 0, items);
      adw_combo_row_set_model (row, G_LIST_MODEL (list));
    }
  for (guint i = 0; i < n_items; i++)
    if (g_strcmp0 (items[i], choice) == 0)
      selected = i + 1;
  adw_combo_row_set_selected (row, selected);
}

/* What was taken, or else after an error what the user chose. */
static void
show_time (HolImportDialog *self, const HolProposal *proposal, const char *const *columns)
{
  gboolean is_across = proposal != NULL && proposal->shape == HOL_SHEET_ROWS;
  g_auto (GStrv) times = proposal != NULL && !is_across
                             ? hol_sheet_time_list_columns (&proposal->time, self->sheet)
                             : hol_import_get_list (self->choices, "time");
  guint n_times = g_strv_length (times);

  for (guint i = 0; i < N_TIME_ROWS; i++)
    {
      offer (self->time_rows[i],
             i > 0       ? C_ ("column", "None")
             : is_across ? _ ("The header")
                         : _ ("Automatic"),
             columns, i < n_times ? times[i] : NULL);
      gtk_widget_set_visible (GTK_WIDGET (self->time_rows[i]), i <= n_times);
    }
}

static void
show_shape (HolImportDialog *self, const HolProposal *proposal, const char *const *columns)
{
  const char *names = hol_import_get_choice (self->choices, "names");
  const char *counts = hol_import_get_choice (self->choices, "counts");

  if (proposal != NULL && proposal->shape != HOL_SHEET_WIDE && proposal->names != HOL_NO_COLUMN)
    names = hol_sheet_get_column_name (self->sheet, proposal->names);
  if (proposal != NULL && proposal->shape == HOL_SHEET_LONG)
    counts = hol_sheet_get_column_name (self->sheet, proposal->values);
  offer (self->long_names_row, _ ("The header"), columns, names);
  offer (self->long_values_row, _ ("One in each row"), columns, counts);
  gtk_widget_set_visible (GTK_WIDGET (self->long_values_row),
                          *get_choice (self->long_names_row) != '\0'
                              && (proposal == NULL || proposal->shape != HOL_SHEET_ROWS));
}

static void
show_choices (HolImportDialog *self, const HolImport *import)
{
  const char *const *columns =
      self->sheet != NULL ? hol_sheet_get_column_names (self->sheet) : NULL;
  const char *const *populations = (const char *const *) import->populations;

  self->is_showing = TRUE;
  if (import->sheets != NULL && import->sheets[0] != NULL)
    {
      offer (self->sheet_row, import->sheets[0], (const char *const *) import->sheets + 1,
             hol_import_get_choice (self->choices, "sheet"));
      gtk_widget_set_visible (self->sheet_group, TRUE);
      gtk_widget_set_visible (GTK_WIDGET (self->encoding_row), FALSE);
    }
  show_time (self, import->proposal, columns);
  show_shape (self, import->proposal, columns);
  /* A passing error, such as from filters that clash, leaves the roles as they were. */
  if (populations != NULL || self->sheet == NULL)
    {
      offer (self->prey_row, C_ ("column", "None"), populations, import->prey);
      offer (self->predator_row, C_ ("column", "None"), populations, import->predator);
    }
  offer (self->groups_row, _ ("Automatic"), columns,
         hol_import_get_choice (self->choices, "groups"));
  offer (self->filter_column_row, C_ ("filter", "None"), columns, import->filter_column);
  offer (self->filter_value_row, _ ("Choose…"), (const char *const *) import->filter_values, NULL);
  self->is_showing = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->filter_value_row), import->filter_values != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->time_group), self->sheet != NULL);
  gtk_widget_set_sensitive (self->column_group, self->sheet != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->filter_group), self->sheet != NULL);
}

static void
show_sheet (HolImportDialog *self, const HolImport *import)
{
  g_autofree char *size = NULL;

  g_clear_pointer (&self->sheet, hol_sheet_unref);
  if (import->sheet != NULL)
    {
      guint n_rows = hol_sheet_get_n_rows (import->sheet);

      self->sheet = hol_sheet_ref (import->sheet);
      size = g_strdup_printf (ngettext ("%s, %u row", "%s, %u rows", n_rows),
                              hol_sheet_get_name (self->sheet), n_rows);
      adw_window_title_set_subtitle (self->title, size);
    }
  gtk_scrolled_window_set_child (self->preview,
                                 self->sheet != NULL ? hol_sheet_preview_new (import) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->preview), self->sheet != NULL);
}

static void
show_message (HolImportDialog *self, const char *message, gboolean is_error)
{
  gtk_label_set_text (self->message_label, message);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message_label),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message_label));
}

static void
show_outcome (HolImportDialog *self, const HolImport *import)
{
  g_autoptr (GString) notes = g_string_new (NULL);

  if (import->error != NULL)
    show_message (self, import->error->message, TRUE);
  else if (import->series == NULL)
    show_message (self, _ ("Choose the prey and the predator, or one population as the prey"),
                  FALSE);
  else
    {
      self->series = hol_series_ref (import->series);
      hol_chart_view_set_chart (self->chart_view, import->chart);
      hol_chart_view_reset_zoom (self->chart_view);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->chart_view));
      for (guint i = 0; import->notes[i] != NULL; i++)
        g_string_append_printf (notes, "%s• %s", i > 0 ? "\n" : "", import->notes[i]);
      hol_import_set_list (self->choices, "note", (const char *const *) import->notes);
    }
  gtk_label_set_text (self->notes_label, notes->str);
  gtk_widget_set_visible (GTK_WIDGET (self->notes_label), notes->len > 0);
  gtk_widget_set_sensitive (self->import_button, self->series != NULL);

  /* So that Enter accepts what is proposed. Until now only Cancel could have the focus. */
  if (!self->has_had_result)
    gtk_widget_grab_focus (self->import_button);
  self->has_had_result = TRUE;
}

static void
on_import_finished (gpointer owner, gpointer import, const GError *unused)
{
  HolImportDialog *self = owner;

  show_sheet (self, import);
  show_choices (self, import);
  show_outcome (self, import);
  gtk_spinner_stop (self->spinner);
}

static gpointer
prepare_import (gpointer owner)
{
  HolImportDialog *self = owner;
  HolImport *import = g_new0 (HolImport, 1);

  import->file = g_object_ref (self->file);
  import->choices = hol_dict_new ();
  hol_dict_add_all (import->choices, self->choices);
  import->sheet = self->sheet != NULL ? hol_sheet_ref (self->sheet) : NULL;
  import->filter_column = g_strdup (get_choice_or_null (self->filter_column_row));
  return import;
}

static void
start_import (HolImportDialog *self)
{
  g_clear_pointer (&self->series, hol_series_unref);
  gtk_widget_set_sensitive (self->import_button, FALSE);
  gtk_spinner_start (self->spinner);
  hol_recomputer_restart (self->importer);
}

static void
store_filters (HolImportDialog *self)
{
  g_autofree const char **filters = g_new0 (const char *, self->filter_rows->len + 1);

  for (guint i = 0; i < self->filter_rows->len; i++)
    filters[i] = gtk_widget_get_name (self->filter_rows->pdata[i]);
  hol_import_set_list (self->choices, "where", filters);
}

static void
remove_filter (HolImportDialog *self, GtkWidget *row)
{
  g_ptr_array_remove (self->filter_rows, row);
  adw_preferences_group_remove (self->filter_group, row);
  store_filters (self);
}

static void
on_remove_filter_clicked (HolImportDialog *self, GtkWidget *button)
{
  remove_filter (self, gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW));
  start_import (self);
}

static void
add_filter (HolImportDialog *self, const char *column, const char *value)
{
  g_autofree char *filter = g_strconcat (column, "=", value, NULL);
  g_autofree char *title = g_strdup_printf (_ ("%s is %s"), column, value);
  GtkWidget *row, *button;

  for (guint i = 0; i < self->filter_rows->len; i++)
    if (g_str_equal (gtk_widget_get_name (self->filter_rows->pdata[i]), filter))
      return;
  row = g_object_new (ADW_TYPE_ACTION_ROW, "name", filter, "use-markup", FALSE, "title-lines", 2,
                      NULL);
  button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text",
                         _ ("Remove Filter"), "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remove_filter_clicked), self);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  adw_preferences_group_add (self->filter_group, row);
  g_ptr_array_add (self->filter_rows, row);
  store_filters (self);
}

/* Another first column starts the time afresh. */
static void
on_time_changed (HolImportDialog *self, GParamSpec *pspec, AdwComboRow *row)
{
  const char *times[N_TIME_ROWS + 1] = { NULL };

  if (self->is_showing)
    return;
  for (guint i = 0, n = 0; i < (row == self->time_row ? 1 : N_TIME_ROWS); i++)
    if (get_choice_or_null (self->time_rows[i]) != NULL)
      times[n++] = get_choice (self->time_rows[i]);
  hol_import_set_list (self->choices, "time", times);
  start_import (self);
}

static void
on_choice_changed (HolImportDialog *self, GParamSpec *pspec, AdwComboRow *row)
{
  gboolean is_role = row == self->prey_row || row == self->predator_row;
  gboolean is_shape = row == self->long_names_row || row == self->long_values_row;

  if (self->is_showing)
    return;
  if (is_role || is_shape)
    {
      hol_import_set_choice (self->choices, "prey", is_role ? get_choice (self->prey_row) : NULL);
      hol_import_set_choice (self->choices, "predator",
                             is_role ? get_choice (self->predator_row) : NULL);
    }
  if (is_shape)
    {
      hol_import_set_choice (self->choices, "names", get_choice (self->long_names_row));
      hol_import_set_choice (self->choices, "counts", get_choice_or_null (self->long_values_row));
    }
  if (row == self->groups_row)
    hol_import_set_choice (self->choices, "groups", get_choice_or_null (row));
  if (row == self->filter_value_row && *get_choice (row) != '\0')
    add_filter (self, get_choice (self->filter_column_row), get_choice (row));
  start_import (self);
}

static void
read_file (HolImportDialog *self)
{
  HolImport nothing = { 0 };

  show_sheet (self, &nothing);
  show_choices (self, &nothing);
  show_message (self, _ ("Reading…"), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->notes_label), FALSE);
  start_import (self);
}

static void
forget_columns (HolImportDialog *self)
{
  static const char *const keys[] = { "names", "counts", "prey", "predator", "groups" };

  while (self->filter_rows->len > 0)
    remove_filter (self, self->filter_rows->pdata[0]);
  hol_import_set_list (self->choices, "time", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    hol_import_set_choice (self->choices, keys[i], NULL);
}

/* The cells are read another way, under the same names. */
static void
on_reading_changed (HolImportDialog *self)
{
  const char *missing;

  if (self->is_showing)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      guint selected = adw_combo_row_get_selected (get_format_row (self, i));

      hol_import_set_choice (self->choices, formats[i].key,
                             selected > 0 ? formats[i].words[selected - 1] : NULL);
    }
  missing = gtk_editable_get_text (self->missing_row);
  hol_import_set_choice (self->choices, "sheet", get_choice_or_null (self->sheet_row));
  hol_import_set_choice (self->choices, "transpose",
                         gtk_switch_get_active (self->transpose_switch) ? "yes" : NULL);
  hol_import_set_choice (self->choices, "missing", *missing != '\0' ? missing : NULL);
  read_file (self);
}

/* The file may now have other names, so the choices among them start afresh. */
static void
on_format_changed (HolImportDialog *self)
{
  if (self->is_showing)
    return;
  forget_columns (self);
  on_reading_changed (self);
}

static void
on_import_clicked (HolImportDialog *self)
{
  hol_import_set_choice (self->choices, "file", hol_sheet_get_name (self->sheet));
  hol_import_set_choice (self->choices, "prey", get_choice (self->prey_row));
  hol_import_set_choice (self->choices, "predator", get_choice (self->predator_row));
  g_signal_emit (self, imported_signal, 0, self->series, self->choices);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
restore_choices (HolImportDialog *self, GHashTable *choices)
{
  const char *missing = hol_import_get_choice (choices, "missing");
  g_auto (GStrv) filters = hol_import_get_list (choices, "where");

  hol_dict_add_all (self->choices, choices);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    for (guint j = 0; formats[i].words[j] != NULL; j++)
      if (g_strcmp0 (formats[i].words[j], hol_import_get_choice (choices, formats[i].key)) == 0)
        adw_combo_row_set_selected (get_format_row (self, i), j + 1);
  gtk_switch_set_active (self->transpose_switch,
                         hol_import_get_choice (choices, "transpose") != NULL);
  gtk_editable_set_text (self->missing_row, missing != NULL ? missing : "");
  for (guint i = 0; filters[i] != NULL; i++)
    {
      g_auto (GStrv) sides = g_strsplit (filters[i], "=", 2);

      if (g_strv_length (sides) == 2)
        add_filter (self, sides[0], sides[1]);
    }
}

HolImportDialog *
hol_import_dialog_new (GtkWindow *parent, GFile *file, GHashTable *choices)
{
  HolImportDialog *self = g_object_new (HOL_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
  g_autofree char *base_name = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base_name);

  self->file = g_object_ref (file);
  adw_window_title_set_subtitle (self->title, name);
  if (choices != NULL)
    restore_choices (self, choices);
  read_file (self);
  return self;
}

static void
hol_import_dialog_dispose (GObject *object)
{
  HolImportDialog *self = HOL_IMPORT_DIALOG (object);

  /* The rows lose their selections as they go. */
  self->is_showing = TRUE;
  hol_recomputer_cancel (self->importer);

  G_OBJECT_CLASS (hol_import_dialog_parent_class)->dispose (object);
}

static void
hol_import_dialog_finalize (GObject *object)
{
  HolImportDialog *self = HOL_IMPORT_DIALOG (object);

  g_clear_object (&self->file);
  g_hash_table_unref (self->choices);
  hol_recomputer_free (self->importer);
  g_clear_pointer (&self->sheet, hol_sheet_unref);
  g_clear_pointer (&self->series, hol_series_unref);
  g_ptr_array_unref (self->filter_rows);

  G_OBJECT_CLASS (hol_import_dialog_parent_class)->finalize (object);
}

static void
hol_import_dialog_class_init (HolImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_import_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = hol_import_dialog_finalize;

  imported_signal = g_signal_new ("imported", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/table/hol-import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, title);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, import_button);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, column_group);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, time_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, prey_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, predator_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, long_names_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, long_values_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, filter_group);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, groups_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, filter_column_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, filter_value_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, encoding_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, decimal_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, time_group);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, sheet_group);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, sheet_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, transpose_switch);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, header_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, dates_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, missing_row);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, chart_view);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, message_label);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, notes_label);
  gtk_widget_class_bind_template_child (widget_class, HolImportDialog, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_format_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_reading_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_time_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_import_clicked);
}

static void
hol_import_dialog_init (HolImportDialog *self)
{
  static const HolRecomputerFuncs funcs = { prepare_import, hol_import_run, on_import_finished,
                                            hol_import_free };

  self->importer = hol_recomputer_new (&funcs, self);
  self->filter_rows = g_ptr_array_new ();
  self->choices = hol_dict_new ();
  self->is_showing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));

  self->time_rows[0] = self->time_row;
  for (guint i = 1; i < N_TIME_ROWS; i++)
    {
      self->time_rows[i] = g_object_new (ADW_TYPE_COMBO_ROW, "title", _ ("Joined with"), NULL);
      g_signal_connect_swapped (self->time_rows[i], "notify::selected",
                                G_CALLBACK (on_time_changed), self);
      adw_preferences_group_add (self->time_group, GTK_WIDGET (self->time_rows[i]));
    }
}
