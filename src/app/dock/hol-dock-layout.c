/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A layout is the text form of a GVariant dictionary, so that keys can be added:
 *
 *   start, end, top, bottom   (is it shown, its size, its frames, the panels that were closed
 * there) columns                   for each column of the grid, (its width, its frames) selected a
 * name
 *
 * A frame is (its size, the name of what is in front, the names of all that it holds). A name is a
 * panel's id or a page's index. A size is in pixels, or -1 for a share of what is left. */

#include "hol-dock-private.h"

#define FRAMES "a(isas)"
#define EDGE "(bi" FRAMES "as)"
#define COLUMNS "a(i" FRAMES ")"

#define MAX_LAYOUT_BYTES (1 << 20)
#define MAX_SIZE 4096
#define LOW_BOTTOM_HEIGHT 220

/* No screen has room for more frames in a line, so the last one takes the rest. */
#define MAX_SPLITS 8

static const struct
{
  const char *key;
  const char *size_property;
} edges[HOL_N_EDGES] = {
  [PANEL_AREA_START] = { "start", "start-width" },
  [PANEL_AREA_END] = { "end", "end-width" },
  [PANEL_AREA_TOP] = { "top", "top-height" },
  [PANEL_AREA_BOTTOM] = { "bottom", "bottom-height" },
};

/* Empty for a page, if @pages is NULL. */
static char *
dup_name (gpointer widget, const GPtrArray *pages)
{
  guint index;

  if (HOL_IS_PANEL (widget))
    return g_strdup (panel_widget_get_id (widget));
  if (widget != NULL && pages != NULL && g_ptr_array_find ((GPtrArray *) pages, widget, &index))
    return g_strdup_printf ("%u", index);
  return g_strdup ("");
}

static void
save_frame (HolDock *self, GVariantBuilder *frames, PanelFrame *frame, const GPtrArray *pages)
{
  GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  PanelWidget *maximized = frame == self->vacated ? hol_dock_get_maximized (self) : NULL;
  g_autofree char *front =
      dup_name (maximized != NULL ? maximized : panel_frame_get_visible_child (frame), pages);

  if (panel_frame_get_empty (frame) && maximized == NULL)
    return;

  for (guint i = 0; i < panel_frame_get_n_pages (frame); i++)
    g_variant_builder_add_value (
        &names, g_variant_new_take_string (dup_name (panel_frame_get_page (frame, i), pages)));
  if (maximized != NULL)
    g_variant_builder_add (&names, "s", front);
  g_variant_builder_add (frames, "(isas)", panel_frame_get_requested_size (frame), front, &names);
}

static GVariant *
save_edge (HolDock *self, PanelArea edge)
{
  GVariantBuilder frames = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FRAMES));
  GVariantBuilder closed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  int size;

  for (guint i = 0; i < panel_paned_get_n_children (self->edges[edge]); i++)
    save_frame (self, &frames, PANEL_FRAME (panel_paned_get_nth_child (self->edges[edge], i)),
                self->pages);
  for (guint i = 0; i < self->panels->len; i++)
    {
      gpointer panel = g_ptr_array_index (self->panels, i);

      if (gtk_widget_get_parent (panel) == NULL && hol_dock_get_edge_of (self, panel) == edge)
        g_variant_builder_add (&closed, "s", panel_widget_get_id (panel));
    }

  g_object_get (self->dock, edges[edge].size_property, &size, NULL);
  return g_variant_new (EDGE, panel_dock_get_reveal_area (self->dock, edge), size, &frames,
                        &closed);
}

/* A column stops expanding once its edge has been dragged. */
static int
get_column_width (GtkWidget *column)
{
  return gtk_widget_get_hexpand (column) ? -1 : gtk_widget_get_width (column);
}

static GVariant *
save_columns (HolDock *self, const GPtrArray *pages)
{
  GVariantBuilder columns = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (COLUMNS));

  for (guint i = 0; i < panel_grid_get_n_columns (self->grid) && self->pages->len > 0; i++)
    {
      PanelGridColumn *column = panel_grid_get_column (self->grid, i);
      GVariantBuilder frames = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FRAMES));

      for (guint row = 0; row < panel_grid_column_get_n_rows (column); row++)
        save_frame (self, &frames, panel_grid_column_get_row (column, row), pages);
      g_variant_builder_add (&columns, "(i" FRAMES ")", get_column_width (GTK_WIDGET (column)),
                             &frames);
    }
  return g_variant_builder_end (&columns);
}

char *
hol_dock_save_layout (HolDock *self, gboolean with_pages)
{
  const GPtrArray *pages = with_pages ? self->pages : NULL;
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_VARDICT);
  g_autoptr (GVariant) layout = NULL;

  for (PanelArea edge = 0; edge < HOL_N_EDGES; edge++)
    g_variant_builder_add (&builder, "{sv}", edges[edge].key, save_edge (self, edge));
  g_variant_builder_add (&builder, "{sv}", "columns", save_columns (self, pages));
  g_variant_builder_add (&builder, "{sv}", "selected",
                         g_variant_new_take_string (dup_name (self->selected, pages)));

  layout = g_variant_ref_sink (g_variant_builder_end (&builder));
  return g_variant_print (layout, FALSE);
}

/* What is in no frame while a layout is being restored. */
typedef struct
{
  HolDock *dock;
  GPtrArray *loose;
} Arrangement;

static gpointer
look_up (const Arrangement *self, const char *name)
{
  guint64 index;

  if (!g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT, &index, NULL))
    return hol_dock_get_panel (self->dock, name);
  return index < self->dock->pages->len ? self->dock->pages->pdata[index] : NULL;
}

/* What @names stand for, as far as it is of @type and has no place yet. */
static GPtrArray *
claim (Arrangement *self, const char *const *names, GType type)
{
  GPtrArray *widgets = g_ptr_array_new ();

  for (; *names != NULL; names++)
    {
      gpointer widget = look_up (self, *names);

      if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) && g_ptr_array_remove (self->loose, widget))
        g_ptr_array_add (widgets, widget);
    }
  return widgets;
}

void
hol_dock_set_frame_size (PanelFrame *frame, int size)
{
  GtkWidget *paned = gtk_widget_get_ancestor (GTK_WIDGET (frame), PANEL_TYPE_PANED);
  gboolean is_row =
      gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)) == GTK_ORIENTATION_VERTICAL;

  panel_frame_set_requested_size (frame, CLAMP (size, -1, MAX_SIZE));
  g_object_set (frame, is_row ? "vexpand" : "hexpand", size < 0, NULL);
}

/* libpanel sizes only frames, but does so through the nearest handle, which for a frame put
 * straight into a column is the column's. */
static void
set_column_width (GtkWidget *column, int width)
{
  GtkWidget *frame = panel_frame_new ();

  gtk_widget_set_parent (frame, column);
  panel_frame_set_requested_size (PANEL_FRAME (frame), CLAMP (width, -1, MAX_SIZE));
  gtk_widget_unparent (frame);
  gtk_widget_set_hexpand (column, width < 0);
}

/* @column counts only in the centre. */
static PanelFrame *
get_frame (HolDock *self, PanelArea area, guint column, guint index)
{
  if (area == PANEL_AREA_CENTER)
    return panel_grid_column_get_row (panel_grid_get_column (self->grid, column), index);
  if (index < panel_paned_get_n_children (self->edges[area]))
    return PANEL_FRAME (panel_paned_get_nth_child (self->edges[area], index));
  return hol_dock_add_frame (self, area);
}

/* Returns whether @frames named anything that could be placed. */
static gboolean
restore_frames (Arrangement *self, GVariantIter *frames, PanelArea area, guint column)
{
  GType type = area == PANEL_AREA_CENTER ? HOL_TYPE_PAGE : HOL_TYPE_PANEL;
  guint n_frames = 0;
  const char *front;
  const char **names;
  int size;

  while (g_variant_iter_next (frames, "(i&s^a&s)", &size, &front, &names))
    {
      g_autoptr (GPtrArray) widgets = claim (self, names, type);
      PanelWidget *in_front = look_up (self, front);
      PanelFrame *frame;

      g_free (names);
      if (widgets->len == 0)
        continue;

      frame = get_frame (self->dock, area, column, MIN (n_frames, MAX_SPLITS - 1));
      n_frames++;
      for (guint i = 0; i < widgets->len; i++)
        panel_frame_add (frame, g_ptr_array_index (widgets, i));
      if (g_ptr_array_find (widgets, in_front, NULL))
        panel_frame_set_visible_child (frame, in_front);
      hol_dock_set_frame_size (frame, size);
    }
  return n_frames > 0;
}

static void
restore_edge (Arrangement *self, GVariant *layout, PanelArea edge)
{
  g_autoptr (GVariantIter) frames = NULL;
  g_autofree const char **closed_names = NULL;
  g_autoptr (GPtrArray) closed = NULL;
  gboolean is_shown;
  int size;

  if (!g_variant_lookup (layout, edges[edge].key, "(bi" FRAMES "^a&s)", &is_shown, &size, &frames,
                         &closed_names))
    return;

  is_shown = restore_frames (self, frames, edge, 0) && is_shown;
  closed = claim (self, closed_names, HOL_TYPE_PANEL);
  for (guint i = 0; i < closed->len; i++)
    g_hash_table_insert (self->dock->last_edges, g_ptr_array_index (closed, i),
                         GINT_TO_POINTER (edge));

  g_object_set (self->dock->dock, edges[edge].size_property, CLAMP (size, -1, MAX_SIZE), NULL);
  panel_dock_set_reveal_area (self->dock->dock, edge, is_shown);
}

/* Fills @widths, which libpanel would forget while columns come and go. */
static void
restore_columns (Arrangement *self, GVariant *layout, int *widths)
{
  g_autoptr (GVariantIter) columns = NULL;
  GVariantIter *frames;
  guint column = 0;
  int width;

  if (!g_variant_lookup (layout, "columns", COLUMNS, &columns))
    return;

  while (g_variant_iter_loop (columns, "(i" FRAMES ")", &width, &frames))
    if (restore_frames (self, frames, PANEL_AREA_CENTER, column))
      {
        widths[column] = width;
        column = MIN (column + 1, MAX_SPLITS - 1);
      }
}

/* A panel that is newer than the layout goes to the edge that it has in the first one. */
static void
place_the_rest (Arrangement *self, GVariant *first_layout)
{
  for (PanelArea edge = 0; edge < HOL_N_EDGES; edge++)
    {
      g_autoptr (GVariantIter) frames = NULL;
      const char **names;

      g_variant_lookup (first_layout, edges[edge].key, EDGE, NULL, NULL, &frames, NULL);
      while (g_variant_iter_loop (frames, "(i&s^a&s)", NULL, NULL, &names))
        {
          g_autoptr (GPtrArray) panels = claim (self, names, HOL_TYPE_PANEL);

          for (guint i = 0; i < panels->len; i++)
            hol_dock_place_panel (self->dock, g_ptr_array_index (panels, i), edge, 0);
        }
    }

  hol_dock_tidy (self->dock);
  for (guint i = 0; i < self->loose->len; i++)
    if (HOL_IS_PAGE (g_ptr_array_index (self->loose, i)))
      hol_dock_place_page (self->dock, g_ptr_array_index (self->loose, i));
}

static void
empty_frame (PanelFrame *frame, gpointer unused)
{
  while (!panel_frame_get_empty (frame))
    panel_frame_remove (frame, panel_frame_get_page (frame, 0));
  hol_dock_set_frame_size (frame, -1);
}

static GVariant *
parse (const char *text)
{
  if (strlen (text) > MAX_LAYOUT_BYTES || !g_utf8_validate (text, -1, NULL))
    return NULL;
  return g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL);
}

static void
arrange (HolDock *self, GVariant *layout, gboolean with_panels)
{
  g_autoptr (GVariant) first_layout = parse (self->first_layout);
  g_autoptr (GPtrArray) loose = g_ptr_array_copy (self->pages, NULL, NULL);
  Arrangement arrangement = { self, loose };
  gboolean was_arranging = self->is_arranging;
  int widths[MAX_SPLITS];

  self->is_arranging = TRUE;
  hol_dock_unmaximize (self);
  panel_grid_foreach_frame (self->grid, empty_frame, NULL);
  for (guint i = 0; i < MAX_SPLITS; i++)
    widths[i] = -1;
  restore_columns (&arrangement, layout, widths);

  if (with_panels)
    {
      panel_dock_foreach_frame (self->dock, empty_frame, NULL); /* those of the edges */
      g_ptr_array_extend (loose, self->panels, NULL, NULL);
      for (PanelArea edge = 0; edge < HOL_N_EDGES; edge++)
        restore_edge (&arrangement, layout, edge);
    }

  place_the_rest (&arrangement, first_layout);
  for (guint i = 0; i < MIN (panel_grid_get_n_columns (self->grid), MAX_SPLITS); i++)
    set_column_width (GTK_WIDGET (panel_grid_get_column (self->grid, i)), widths[i]);
  self->is_arranging = was_arranging;
}

void
hol_dock_restore_grid (HolDock *self, const char *text)
{
  g_autoptr (GVariant) layout = parse (text);
  g_autoptr (GVariant) empty = parse ("{}");

  arrange (self, layout != NULL ? layout : empty, FALSE);
}

/* libpanel 1.0 adds columns only at the end. */
void
hol_dock_insert_column (HolDock *self, guint number, HolPage *page)
{
  g_autoptr (GVariant) old = g_variant_ref_sink (save_columns (self, self->pages));
  GVariantBuilder columns = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (COLUMNS));
  g_autofree char *name = dup_name (page, self->pages);
  g_autoptr (GVariant) layout = NULL;

  for (guint i = 0; i < g_variant_n_children (old); i++)
    {
      g_autoptr (GVariant) frames = NULL;

      g_variant_get_child (old, i, "(i@" FRAMES ")", NULL, &frames);
      g_variant_builder_add (&columns, "(i@" FRAMES ")", -1, frames);
      if (i + 1 == number)
        g_variant_builder_add_parsed (&columns, "(-1, [(-1, %s, [%s])])", name, name);
    }
  layout = g_variant_ref_sink (
      g_variant_new_parsed ("{'columns': <%*>}", g_variant_builder_end (&columns)));
  arrange (self, layout, FALSE);
}

static void
lower (HolDock *self)
{
  int height;

  g_object_get (self->dock, "bottom-height", &height, NULL);
  self->tall_bottom = panel_dock_get_reveal_bottom (self->dock) ? height : -height;
  g_object_set (self->dock, "bottom-height", MIN (height, LOW_BOTTOM_HEIGHT), "reveal-bottom",
                FALSE, NULL);
}

void
hol_dock_set_low (HolDock *self, gboolean is_low)
{
  if (is_low == self->is_low)
    return;

  self->is_low = is_low;
  if (is_low)
    lower (self);
  else
    g_object_set (self->dock, "bottom-height", ABS (self->tall_bottom), "reveal-bottom",
                  self->tall_bottom > 0 || panel_dock_get_reveal_bottom (self->dock), NULL);
}

gboolean
hol_dock_restore_layout (HolDock *self, const char *text)
{
  g_autoptr (GVariant) layout = parse (text);
  gpointer selected = NULL;
  const char *name;

  if (layout == NULL)
    return FALSE;

  arrange (self, layout, TRUE);
  if (self->is_low)
    lower (self);
  if (g_variant_lookup (layout, "selected", "&s", &name))
    selected = look_up (&(Arrangement){ self }, name);
  if (HOL_IS_PAGE (selected))
    hol_study_select (self->study, hol_page_get_item (selected));
  hol_dock_show_selection (self);
  return TRUE;
}

void
hol_dock_keep_first_layout (HolDock *self)
{
  self->first_layout = hol_dock_save_layout (self, FALSE);
}

void
hol_dock_reset_layout (HolDock *self)
{
  hol_dock_restore_layout (self, self->first_layout);
}
