/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-inspector-panel.h"
#include "hol-run-page.h"

#include <app/widgets/hol-text-grid.h>
#include <engine/input/hol-landscape.h>
#include <glib/gi18n.h>
#include <render/world/hol-relations.h>

#define UPDATE_INTERVAL_MS 200
#define N_DIGITS 4
#define MAX_LINKS 30

struct _HolInspectorPanel
{
  HolPanel parent_instance;

  GSignalGroup *view_signals;

  GtkLabel *name;
  GtkToggleButton *follow_button;
  HolTextGrid *state;
  GtkLabel *relations;
};

G_DEFINE_FINAL_TYPE (HolInspectorPanel, hol_inspector_panel, HOL_TYPE_PANEL)

static HolRunPage *
get_run_page (HolInspectorPanel *self)
{
  HolPage *page = hol_panel_get_page (HOL_PANEL (self));

  return HOL_IS_RUN_PAGE (page) && hol_run_page_get_view (HOL_RUN_PAGE (page)) != NULL
             ? HOL_RUN_PAGE (page)
             : NULL;
}

/* A kind is named in the plural, so it cannot go before the number. It is left out if it is that of
 * @other. */
static char *
name_agent (const HolWorld *world, HolId id, HolId other)
{
  const char *kind = hol_world_name_agent (world, id);

  if (kind == NULL)
    return g_strdup_printf (_ ("Individual %lu, now dead"), (gulong) id);
  if (g_strcmp0 (kind, hol_world_name_agent (world, other)) == 0)
    return g_strdup_printf (_ ("Individual %lu"), (gulong) id);
  return g_strdup_printf (_ ("Individual %lu, of the %s"), (gulong) id, kind);
}

static void
add_value (HolInspectorPanel *self, const HolState *state, gconstpointer array, gsize index)
{
  if (state->type != HOL_TYPE_ID)
    hol_text_grid_add_row (
        self->state, state->name.label,
        hol_format_cell (hol_type_read (state->type, array, index), N_DIGITS).text);
}

static void
add_cell (HolInspectorPanel *self, const HolWorld *world, HolPoint at, const char *heading)
{
  const HolList *grids = &world->schema->grids;
  gsize cell;

  if (hol_list_length (grids) == 0 || !hol_world_contains (world, at))
    return;

  if (heading != NULL)
    hol_text_grid_add_heading (self->state, heading);

  cell = (gsize) at.y * (gsize) world->size[0] + (gsize) at.x;
  if (!hol_world_holds_cell (world, cell))
    hol_text_grid_add_row (self->state, _ ("Outside the world"), _ ("no data"));
  for (guint i = 0; hol_world_holds_cell (world, cell) && i < hol_list_length (grids); i++)
    add_value (self, hol_list_get (grids, i), world->grids[i], cell);
}

/* To about a hundredth of a cell. */
static void
add_coordinates (HolInspectorPanel *self, const HolPlace *place, HolPoint at)
{
  int n_decimals = (int) CLAMP (ceil (2 - log10 (place->cell_width)), 0, 12);
  g_autofree char *east = g_strdup_printf ("%.*f", n_decimals, hol_place_get_east (place, at.x));
  g_autofree char *north = g_strdup_printf ("%.*f", n_decimals, hol_place_get_north (place, at.y));
  g_auto (GStrv) quoted = g_strsplit (place->crs != NULL ? place->crs : "", "\"", 3);

  /* WKT starts with the name of the system. */
  hol_text_grid_add_heading (self->state,
                             g_strv_length (quoted) == 3 && !g_str_equal (quoted[1], "unknown")
                                 ? quoted[1]
                                 : _ ("On the map"));
  hol_text_grid_add_row (self->state, _ ("East"), east);
  hol_text_grid_add_row (self->state, _ ("North"), north);
}

static void
add_agent (HolInspectorPanel *self, const HolWorld *world, HolId id)
{
  HolRow row;
  const HolTable *table = hol_world_find_agent (world, id, &row);

  if (table == NULL)
    return;

  hol_text_grid_add_row (self->state, _ ("Kind"), hol_world_name_agent (world, id));
  for (guint i = 0; i < hol_list_length (&table->spec->columns); i++)
    add_value (self, hol_list_get (&table->spec->columns, i), table->columns[i], row);
  if (table->n_axes > 0)
    add_cell (self, world, hol_table_locate (table, row), _ ("Its cell"));
}

static void
append_heading (GString *markup, const HolRelation *relation)
{
  const char *label = relation->via->name.label;
  g_autofree char *heading = relation->kind == HOL_RELATION_NAMES ? g_strdup (label)
                             : relation->kind == HOL_RELATION_SHARES
                                 ? g_strdup_printf (_ ("With the same “%s”"), label)
                                 : g_strdup_printf (_ ("Those whose “%s” it is"), label);
  g_autofree char *escaped = g_markup_escape_text (heading, -1);

  g_string_append_printf (markup, "%s<b>%s</b>", markup->len > 0 ? "\n\n" : "", escaped);
}

static char *
describe_relations (const HolWorld *world, HolId id)
{
  g_autoptr (GArray) relations = hol_world_find_relations (world, id);
  GString *markup = g_string_new (NULL);
  guint n_in_group = 0;

  for (guint i = 0; i < relations->len; i++)
    {
      const HolRelation *relation = &g_array_index (relations, HolRelation, i);

      if (i == 0 || relation->via != relation[-1].via || relation->kind != relation[-1].kind)
        {
          append_heading (markup, relation);
          n_in_group = 0;
        }

      if (++n_in_group <= MAX_LINKS)
        {
          g_autofree char *name = relation->other == id ? g_strdup (_ ("Itself"))
                                                        : name_agent (world, relation->other, id);
          g_autofree char *link =
              g_markup_printf_escaped ("\n<a href=\"%lu\">%s</a>", (gulong) relation->other, name);

          g_string_append (markup, link);
        }
      else if (n_in_group == MAX_LINKS + 1)
        g_string_append (markup, "\n…");
    }
  return g_string_free (markup, FALSE);
}

static void
hol_inspector_panel_update (HolPanel *panel, HolItem *item)
{
  HolInspectorPanel *self = HOL_INSPECTOR_PANEL (panel);
  HolRunPage *run_page = get_run_page (self);
  const HolSnapshot *snapshot =
      run_page != NULL ? hol_run_get_snapshot (hol_item_get_run (item)) : NULL;
  const HolPick *pick = snapshot != NULL ? hol_run_page_get_pick (run_page) : NULL;
  g_autofree char *name = NULL;
  g_autofree char *relations = NULL;
  const HolPlace *place;
  HolPoint at;

  if (pick == NULL || pick->kind == HOL_PICK_NOTHING)
    {
      hol_panel_set_note (panel, run_page != NULL
                                     ? _ ("With the Inspect tool, click an animal or a cell")
                                     : _ ("Select a model that has a world to click on"));
      return;
    }

  hol_text_grid_begin (self->state);
  if (pick->kind == HOL_PICK_AGENT)
    {
      name = name_agent (snapshot->world, pick->id, pick->id);
      relations = describe_relations (snapshot->world, pick->id);
      add_agent (self, snapshot->world, pick->id);
    }
  else
    {
      name = g_strdup_printf (_ ("Cell (%d, %d)"), pick->x, pick->y);
      add_cell (self, snapshot->world, (HolPoint){ pick->x, pick->y }, NULL);
    }

  place = hol_recipe_get_place (hol_run_get_wanted (hol_item_get_run (item)));
  if (hol_place_is_known (place) && hol_pick_locate (pick, snapshot->world, &at))
    add_coordinates (self, place, at);
  hol_text_grid_end (self->state);

  gtk_label_set_text (self->name, name);
  if (g_strcmp0 (relations, gtk_label_get_label (self->relations)) != 0)
    gtk_label_set_markup (self->relations, relations != NULL ? relations : "");
  gtk_widget_set_visible (GTK_WIDGET (self->follow_button),
                          relations != NULL
                              && hol_world_name_agent (snapshot->world, pick->id) != NULL);
  hol_panel_set_note (panel, NULL);
}

static gboolean
on_link (HolInspectorPanel *self, const char *id)
{
  hol_run_page_set_pick (get_run_page (self),
                         &(HolPick){ HOL_PICK_AGENT, g_ascii_strtoull (id, NULL, 10) });
  return TRUE;
}

static void
on_picked (HolInspectorPanel *self, const HolPick *pick)
{
  if (pick->kind != HOL_PICK_NOTHING)
    panel_widget_raise (PANEL_WIDGET (self));
}

static void
show_following (HolInspectorPanel *self)
{
  gboolean is_following;

  g_object_get (hol_run_page_get_view (get_run_page (self)), "following", &is_following, NULL);
  gtk_toggle_button_set_active (self->follow_button, is_following);
}

static void
on_follow_toggled (HolInspectorPanel *self)
{
  hol_world_view_set_following (hol_run_page_get_view (get_run_page (self)),
                                gtk_toggle_button_get_active (self->follow_button));
}

static void
hol_inspector_panel_page_changed (HolPanel *panel)
{
  HolInspectorPanel *self = HOL_INSPECTOR_PANEL (panel);
  HolRunPage *page = get_run_page (self);

  g_signal_group_set_target (self->view_signals,
                             page != NULL ? hol_run_page_get_view (page) : NULL);
  if (page != NULL)
    show_following (self);
  else if (hol_panel_get_page (panel) != NULL) /* A click could come before the queued update. */
    hol_inspector_panel_update (panel, hol_panel_get_item (panel));
}

static void
hol_inspector_panel_finalize (GObject *object)
{
  g_object_unref (HOL_INSPECTOR_PANEL (object)->view_signals);

  G_OBJECT_CLASS (hol_inspector_panel_parent_class)->finalize (object);
}

static gboolean
hol_inspector_panel_suits (HolPanel *panel, HolItem *item)
{
  HolRunPage *page = get_run_page (HOL_INSPECTOR_PANEL (panel));

  return page != NULL && hol_run_page_get_pick (page)->kind != HOL_PICK_NOTHING;
}

static void
hol_inspector_panel_class_init (HolInspectorPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HolPanelClass *panel_class = HOL_PANEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_inspector_panel_finalize;
  panel_class->page_changed = hol_inspector_panel_page_changed;
  panel_class->suits = hol_inspector_panel_suits;
  panel_class->update = hol_inspector_panel_update;
  panel_class->update_interval = UPDATE_INTERVAL_MS;

  g_type_ensure (HOL_TYPE_TEXT_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/run/hol-inspector-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HolInspectorPanel, name);
  gtk_widget_class_bind_template_child (widget_class, HolInspectorPanel, follow_button);
  gtk_widget_class_bind_template_child (widget_class, HolInspectorPanel, state);
  gtk_widget_class_bind_template_child (widget_class, HolInspectorPanel, relations);
  gtk_widget_class_bind_template_callback (widget_class, on_link);
  gtk_widget_class_bind_template_callback (widget_class, on_follow_toggled);
}

static void
hol_inspector_panel_init (HolInspectorPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->view_signals = g_signal_group_new (HOL_TYPE_WORLD_VIEW);
  g_signal_group_connect_swapped (self->view_signals, "picked", G_CALLBACK (on_picked), self);
  g_signal_group_connect_swapped (self->view_signals, "notify::following",
                                  G_CALLBACK (show_following), self);
}
