/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-portrait-view.h"
#include "hol-chart-view.h"
#include "hol-save-figure.h"

#include <app/study/hol-recomputer.h>
#include <app/widgets/hol-text-grid.h>
#include <engine/input/hol-recipe-inputs.h>
#include <engine/run/hol-overview.h>
#include <glib/gi18n.h>
#include <render/figures/hol-portrait-chart.h>
#include <render/figures/hol-run-charts.h>
#include <render/hol-species.h>

#define STATE_DIGITS 4
#define EIGENVALUE_DIGITS 3
#define MAX_LISTED 32

/* Past this many trajectories, the oldest goes. */
#define MAX_STARTS 24

#define MAX_LIST_HEIGHT 96

struct _HolPortraitView
{
  GtkBox parent_instance;

  HolRun *run;
  GHashTable *palette;
  double next_change; /* of any series, after the time that the portrait is of */
  HolPortrait *portrait;
  guint axes[2];
  GArray *starts;       /* x and y for each */
  HolRange included[2]; /* the reach of the run when a portrait was last asked for */
  HolRecomputer *recomputer;

  HolChartView *chart_view;
  GtkWidget *hint;
  GtkWidget *axes_box;
  GtkDropDown *x_chooser;
  GtkDropDown *y_chooser;
  GtkWidget *clear_button;
  GtkScrolledWindow *scroller;
  HolTextGrid *list;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (HolPortraitView, hol_portrait_view, GTK_TYPE_BOX)

typedef struct
{
  HolRecipe *recipe;
  GArray *starts;
  HolPortraitRequest request;
  HolPortrait *portrait;
} Job;

static void
update (HolPortraitView *self)
{
  hol_recomputer_queue (self->recomputer, 0);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->portrait, hol_portrait_free);
  hol_recipe_free (job->recipe);
  g_array_unref (job->starts);
  g_free (job);
}

static const char *
name_state (HolPortraitView *self, guint state)
{
  const HolModel *model = hol_run_get_model (self->run);

  return hol_chart_name_state (model->system, model->schema, state);
}

static const double *
get_history (HolPortraitView *self, guint state)
{
  const HolModel *model = hol_run_get_model (self->run);
  const HolObservable *observable =
      hol_system_find_observable (model->system, model->schema, state);

  return hol_series_column_get_values (
      hol_series_find_column (hol_run_get_series (self->run), observable->name.id));
}

static HolRange
find_reach (HolPortraitView *self, guint state)
{
  const double *values = get_history (self, state);
  guint n_rows = hol_series_get_n_rows (hol_run_get_series (self->run));
  HolRange reach = { 0, 0 };

  for (guint i = 0; i < n_rows; i++)
    reach = (HolRange){ MIN (reach.low, values[i]), MAX (reach.high, values[i]) };
  return reach;
}

static gboolean
has_left_view (HolPortraitView *self, guint axis)
{
  HolRange reach = find_reach (self, self->portrait->axes[axis]);

  return reach.low < fmin (self->portrait->view[axis].low, self->included[axis].low)
         || reach.high > fmax (self->portrait->view[axis].high, self->included[axis].high);
}

static void
show_chart (HolPortraitView *self)
{
  const HolModel *model = hol_run_get_model (self->run);
  const HolPortrait *portrait = self->portrait;
  const HolSnapshot *snapshot = hol_run_get_snapshot (self->run);
  g_autoptr (HolBranch) branch = hol_run_copy_branch (self->run);
  g_autoptr (HolChart) chart = NULL;
  HolTrajectory run = { NULL };
  double now[2];

  if (portrait == NULL)
    return;

  if (branch != NULL)
    {
      for (guint axis = 0; axis < 2; axis++)
        now[axis] =
            snapshot->world
                ->scalars[hol_system_get_state (model->system, portrait->axes[axis])->name.index];
      run = (HolTrajectory){
        get_history (self, portrait->axes[0]),
        get_history (self, portrait->axes[1]),
        hol_series_count_shown (hol_run_get_series (self->run), snapshot->world->time),
        branch->n_rows > HOL_OVERVIEW_MAX_ROWS,
        now,
      };
    }

  chart = hol_chart_new_portrait (portrait, model->system, model->schema, &run);
  hol_chart_apply_palette (chart, self->palette);
  hol_chart_view_set_chart (self->chart_view, chart);
  if (has_left_view (self, 0) || has_left_view (self, 1))
    update (self);
}

static void
list_equilibrium (HolPortraitView *self, const HolEquilibrium *equilibrium)
{
  const guint *axes = self->portrait->axes;
  g_autofree char *eigenvalues =
      hol_equilibrium_format_eigenvalues (equilibrium, EIGENVALUE_DIGITS);
  HolNumberText x = hol_format_cell (equilibrium->state[axes[0]], STATE_DIGITS);
  HolNumberText y = hol_format_cell (equilibrium->state[axes[1]], STATE_DIGITS);

  hol_text_grid_add_row (self->list, hol_equilibrium_kind_get_name (equilibrium->kind), x.text,
                         equilibrium->n_states > 1 ? y.text : "", eigenvalues);
}

static char *
describe_search (HolPortraitView *self)
{
  const HolPortrait *portrait = self->portrait;
  const char *problem = portrait->problem;

  if (problem != NULL)
    return g_strdup_printf (_ ("No equilibria are shown: %s."), problem);
  if (portrait->equilibria->len == 0)
    return g_strdup (_ ("No equilibrium was found."));
  if (portrait->equilibria->len > MAX_LISTED
      || !hol_equilibria_tries_every_boundary (hol_run_get_model (self->run)->system))
    return g_strdup (_ ("There are more equilibria than this, or may be."));
  return NULL;
}

/* It never gives room back, or the plane would jump as a slider makes equilibria come and go. */
static void
make_room_for_list (HolPortraitView *self)
{
  GtkWidget *content = gtk_scrolled_window_get_child (self->scroller);
  int room = gtk_scrolled_window_get_min_content_height (self->scroller);
  int width;
  int height;

  gtk_widget_measure (content, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_widget_measure (content, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
  gtk_scrolled_window_set_min_content_height (self->scroller,
                                              CLAMP (height, room, MAX_LIST_HEIGHT));
}

static void
list_equilibria (HolPortraitView *self)
{
  const HolPortrait *portrait = self->portrait;
  g_autofree char *note = describe_search (self);

  hol_text_grid_begin (self->list);
  if (portrait->equilibria->len > 0)
    hol_text_grid_add_heading (self->list, _ ("Equilibrium"), name_state (self, portrait->axes[0]),
                               portrait->n_states > 1 ? name_state (self, portrait->axes[1]) : "",
                               _ ("Eigenvalues"));
  for (guint i = 0; i < MIN (portrait->equilibria->len, MAX_LISTED); i++)
    {
      const HolEquilibrium *equilibrium = g_ptr_array_index (portrait->equilibria, i);

      list_equilibrium (self, equilibrium);
      gtk_widget_set_tooltip_text (gtk_grid_get_child_at (GTK_GRID (self->list), 0, (int) i + 1),
                                   hol_equilibrium_kind_get_meaning (equilibrium->kind));
    }
  hol_text_grid_end (self->list);

  gtk_label_set_text (self->note, note != NULL ? note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), note != NULL);
  make_room_for_list (self);
}

static gboolean
paint (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  /* It fails only by being cancelled, and is then not delivered. */
  job->portrait = hol_portrait_new (&job->request, cancellable);
  return TRUE;
}

static void
on_painted (gpointer owner, gpointer job, const GError *error)
{
  HolPortraitView *self = owner;

  g_clear_pointer (&self->portrait, hol_portrait_free);
  self->portrait = g_steal_pointer (&((Job *) job)->portrait);
  list_equilibria (self);
  show_chart (self);
}

/* A hair late, so that a row at this very time counts. */
static double
get_time (HolPortraitView *self)
{
  const HolSnapshot *snapshot = hol_run_get_snapshot (self->run);
  const HolWorld *world = snapshot != NULL ? snapshot->world : NULL;

  return world != NULL
             ? world->time + hol_get_time_tolerance (world->time, hol_world_get_time_step (world))
             : -INFINITY;
}

static void
on_run_changed (HolPortraitView *self)
{
  if (self->next_change
      != hol_recipe_find_next_change (hol_run_get_wanted (self->run), get_time (self)))
    update (self);
  show_chart (self);
}

static gpointer
job_new (gpointer owner)
{
  HolPortraitView *self = owner;
  const HolModel *model = hol_run_get_model (self->run);
  Job *job = g_new0 (Job, 1);

  job->recipe = hol_recipe_copy (hol_run_get_wanted (self->run));
  hol_recipe_drive_values (job->recipe, get_time (self), job->recipe->values);
  self->next_change = hol_recipe_find_next_change (job->recipe, get_time (self));
  job->starts = g_array_copy (self->starts);
  job->request = (HolPortraitRequest){ model->system, model->schema, job->recipe->values,
                                       .starts = &g_array_index (job->starts, double, 0),
                                       .n_starts = job->starts->len };
  for (guint axis = 0; axis < 2; axis++)
    {
      job->request.axes[axis] = self->axes[axis];
      job->request.include[axis] = self->included[axis] = find_reach (self, self->axes[axis]);
    }
  return job;
}

static void
on_point_clicked (HolPortraitView *self, double x, double y)
{
  if (self->axes[0] == self->axes[1])
    return;

  if (self->starts->len == MAX_STARTS)
    g_array_remove_index (self->starts, 0);
  g_array_append_vals (self->starts, (double[]){ x, y }, 1);
  gtk_widget_set_sensitive (self->clear_button, TRUE);
  update (self);
}

static void
clear_starts (HolPortraitView *self)
{
  g_array_set_size (self->starts, 0);
  gtk_widget_set_sensitive (self->clear_button, FALSE);
  update (self);
}

/* Choosing the state that is on the other axis swaps the two. */
static void
on_axis_chosen (HolPortraitView *self, GParamSpec *pspec, GtkDropDown *chooser)
{
  guint axis = chooser == self->y_chooser;
  guint state = gtk_drop_down_get_selected (chooser);
  guint old = self->axes[axis];

  if (state == old || state == GTK_INVALID_LIST_POSITION)
    return;

  self->axes[axis] = state;
  if (self->axes[1 - axis] == state)
    {
      self->axes[1 - axis] = old;
      gtk_drop_down_set_selected (axis == 0 ? self->y_chooser : self->x_chooser, old);
    }
  clear_starts (self);
}

static void
on_save_clicked (HolPortraitView *self)
{
  HolFigure *figure = hol_chart_view_dup_figure (self->chart_view);

  if (figure != NULL)
    hol_save_figure (GTK_WIDGET (self), figure, hol_run_get_model (self->run)->schema->id);
}

static void
set_up_chooser (HolPortraitView *self, GtkDropDown *chooser, guint axis)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < hol_system_get_n_states (hol_run_get_model (self->run)->system); i++)
    gtk_string_list_append (names, name_state (self, i));
  gtk_drop_down_set_model (chooser, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (chooser, self->axes[axis]);
  g_signal_connect_object (chooser, "notify::selected", G_CALLBACK (on_axis_chosen), self,
                           G_CONNECT_SWAPPED);
}

gboolean
hol_portrait_view_suits (const HolModel *model)
{
  if (!hol_system_has (model->system, HOL_SYSTEM_STANDS_ALONE))
    return FALSE;

  for (guint i = 0; i < hol_system_get_n_states (model->system); i++)
    if (hol_system_find_observable (model->system, model->schema, i) == NULL)
      return FALSE;
  return TRUE;
}

GtkWidget *
hol_portrait_view_new (HolRun *run)
{
  HolPortraitView *self = g_object_new (HOL_TYPE_PORTRAIT_VIEW, NULL);
  const HolModel *model = hol_run_get_model (run);
  guint n_states = hol_system_get_n_states (model->system);

  self->run = g_object_ref (run);
  hol_portrait_choose_axes (model->system, model->schema, self->axes);
  set_up_chooser (self, self->x_chooser, 0);
  set_up_chooser (self, self->y_chooser, 1);
  gtk_widget_set_visible (self->axes_box, n_states > 2);
  gtk_widget_set_visible (self->hint, n_states == 2);
  gtk_widget_set_visible (self->clear_button, n_states > 1);

  g_signal_connect_object (run, "changed", G_CALLBACK (on_run_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (run, "restarted", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (run, "wanted-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

void
hol_portrait_view_set_palette (HolPortraitView *self, GHashTable *palette)
{
  g_clear_pointer (&self->palette, g_hash_table_unref);
  self->palette = g_hash_table_ref (palette);
  update (self);
}

const HolPortrait *
hol_portrait_view_get_portrait (HolPortraitView *self)
{
  return self->portrait;
}

static void
hol_portrait_view_finalize (GObject *object)
{
  HolPortraitView *self = HOL_PORTRAIT_VIEW (object);

  g_clear_pointer (&self->portrait, hol_portrait_free);
  g_array_unref (self->starts);
  hol_recomputer_free (self->recomputer);
  g_clear_pointer (&self->palette, g_hash_table_unref);
  g_object_unref (self->run);

  G_OBJECT_CLASS (hol_portrait_view_parent_class)->finalize (object);
}

static void
hol_portrait_view_class_init (HolPortraitViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_portrait_view_finalize;

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  g_type_ensure (HOL_TYPE_TEXT_GRID);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/charts/hol-portrait-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, chart_view);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, hint);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, axes_box);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, x_chooser);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, y_chooser);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, clear_button);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, scroller);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, list);
  gtk_widget_class_bind_template_child (widget_class, HolPortraitView, note);
  gtk_widget_class_bind_template_callback (widget_class, on_point_clicked);
  gtk_widget_class_bind_template_callback (widget_class, clear_starts);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
}

static void
hol_portrait_view_init (HolPortraitView *self)
{
  static const HolRecomputerFuncs funcs = { job_new, paint, on_painted, job_free };

  self->starts = g_array_new (FALSE, FALSE, 2 * sizeof (double));
  self->recomputer = hol_recomputer_new (&funcs, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
