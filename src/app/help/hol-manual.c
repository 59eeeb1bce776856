/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-manual.h"

#include <app/study/hol-job.h>
#include <app/widgets/hol-markdown-view.h>
#include <engine/catalog/hol-installation.h>
#include <glib/gi18n.h>

typedef struct
{
  char *path;
  char *title;
  char *text;
  char *folded; /* the text, to search */
  guint section;
} Page;

struct _HolManual
{
  AdwWindow parent_instance;

  GPtrArray *pages;
  GPtrArray *history; /* paths, perhaps with anchors; the last is shown */

  GtkEditable *search;
  GtkListBox *contents;
  HolMarkdownView *view;
};

G_DEFINE_FINAL_TYPE (HolManual, hol_manual, ADW_TYPE_WINDOW)

/* Each is a folder, or the pages of the top one that come first. */
static const struct
{
  const char *heading;
  const char *folder;
} sections[] = {
  { N_ ("Start Here") },
  { N_ ("Tutorials"), "tutorials" },
  { N_ ("Topics"), "." },
  { N_ ("Models"), "models" },
};

static const char *const first_pages[] = { "tour.md", "workbench.md", NULL };

static void
page_free (gpointer data)
{
  g_autofree Page *page = data;

  g_free (page->path);
  g_free (page->title);
  g_free (page->text);
  g_free (page->folded);
}

static int
compare_pages (gconstpointer a, gconstpointer b)
{
  const Page *first = *(Page *const *) a;
  const Page *second = *(Page *const *) b;

  return first->section != second->section ? (int) first->section - (int) second->section
                                           : g_utf8_collate (first->title, second->title);
}

static gboolean
read_page (GPtrArray *pages, const char *folder, const char *name, guint section, GError **error)
{
  Page *page = g_new0 (Page, 1);
  g_autofree char *text = NULL;
  const char *title;

  g_ptr_array_add (pages, page);
  page->path = g_canonicalize_filename (name, folder);
  if (!g_file_get_contents (page->path, &text, NULL, error))
    return FALSE;

  page->text = g_utf8_make_valid (text, -1);
  page->folded = g_utf8_casefold (page->text, -1);
  title = page->text + strspn (page->text, "# ");
  page->title = g_strndup (title, strcspn (title, "\n"));
  page->section = g_strv_contains (first_pages, name) ? 0 : section;
  return TRUE;
}

typedef struct
{
  HolWindow *window; /* good until its study is shut */
  GPtrArray *pages;
} Reading;

static gboolean
read_pages (gpointer data, const HolProgress *progress, GError **error)
{
  Reading *self = data;
  g_autofree char *found = hol_installation_find ("manual");
  g_autofree char *root = g_canonicalize_filename (found, NULL);

  for (guint section = 1; section < G_N_ELEMENTS (sections); section++)
    {
      g_autofree char *folder = g_build_filename (root, sections[section].folder, NULL);
      g_autoptr (GDir) listing = g_dir_open (folder, 0, error);
      const char *name;

      if (listing == NULL)
        return FALSE;
      while ((name = g_dir_read_name (listing)) != NULL)
        if (g_str_has_suffix (name, ".md")
            && !read_page (self->pages, folder, name, section, error))
          return FALSE;
    }
  g_ptr_array_sort (self->pages, compare_pages);
  return TRUE;
}

static const Page *
get_page (HolManual *self, GtkListBoxRow *row)
{
  return self->pages->pdata[gtk_list_box_row_get_index (row)];
}

/* Returns whether @place is in the manual. */
static gboolean
show (HolManual *self, const char *place)
{
  const char *mark = strrchr (place, '#');
  g_autofree char *path = g_strndup (place, mark - place);
  g_autofree char *folder = g_path_get_dirname (path);

  for (guint i = 0; i < self->pages->len; i++)
    if (g_str_equal (((Page *) self->pages->pdata[i])->path, path))
      {
        hol_markdown_view_show (self->view, ((Page *) self->pages->pdata[i])->text, folder,
                                mark + 1);
        gtk_list_box_select_row (self->contents,
                                 gtk_list_box_get_row_at_index (self->contents, (int) i));
        return TRUE;
      }
  return FALSE;
}

static gboolean
go_to (HolManual *self, const char *path, const char *anchor)
{
  g_autofree char *place = g_strconcat (path, "#", anchor, NULL);

  if (!show (self, place))
    return FALSE;
  g_ptr_array_add (self->history, g_steal_pointer (&place));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "manual.back", self->history->len > 1);
  return TRUE;
}

static void
on_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HolManual *self = HOL_MANUAL (widget);

  g_ptr_array_set_size (self->history, (int) self->history->len - 1);
  show (self, self->history->pdata[self->history->len - 1]);
  gtk_widget_action_set_enabled (widget, "manual.back", self->history->len > 1);
}

static void
on_row_activated (HolManual *self, GtkListBoxRow *row)
{
  go_to (self, get_page (self, row)->path, NULL);
}

/* What is outside the manual is left to the desktop. */
static void
on_link (HolManual *self, const char *target)
{
  const char *place = self->history->pdata[self->history->len - 1];
  g_autofree char *here = g_strndup (place, strrchr (place, '#') - place);
  g_autofree char *folder = g_path_get_dirname (here);
  g_auto (GStrv) parts = g_strsplit (*target != '\0' ? target : "#", "#", 2);
  g_autofree char *path = g_canonicalize_filename (*parts[0] != '\0' ? parts[0] : here, folder);
  g_autofree char *file = g_build_filename (folder, parts[0], NULL);
  g_autofree char *uri =
      g_uri_peek_scheme (target) != NULL ? g_strdup (target) : g_filename_to_uri (file, NULL, NULL);

  if (!go_to (self, path, parts[1]))
    gtk_show_uri (GTK_WINDOW (self), uri, GDK_CURRENT_TIME);
}

static gboolean
has_word (GtkListBoxRow *row, gpointer self)
{
  g_autofree char *word = g_utf8_casefold (gtk_editable_get_text (HOL_MANUAL (self)->search), -1);

  return strstr (get_page (self, row)->folded, word) != NULL;
}

static void
head_section (GtkListBoxRow *row, GtkListBoxRow *before, gpointer self)
{
  guint section = get_page (self, row)->section;
  gboolean is_first = before == NULL || get_page (self, before)->section != section;

  gtk_list_box_row_set_header (
      row, !is_first ? NULL
                     : g_object_new (GTK_TYPE_LABEL, "label", _ (sections[section].heading),
                                     "xalign", 0.0, "margin-start", 14, "margin-top", 10,
                                     "margin-bottom", 4, "css-classes",
                                     (const char *[]){ "heading", "dim-label", NULL }, NULL));
}

static void
on_pages_read (gpointer data, HolStudy *study, const GError *error)
{
  Reading *reading = data;
  HolManual *self;

  if (!hol_study_check (study, _ ("The Manual Is Not Installed"), error)
      || reading->pages->len == 0)
    return;

  /* It is not transient, so that it can go behind the window that it tells of. */
  self = g_object_new (HOL_TYPE_MANUAL, NULL);
  g_signal_connect_object (reading->window, "unrealize", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
  self->pages = g_ptr_array_ref (reading->pages);
  for (guint i = 0; i < self->pages->len; i++)
    gtk_list_box_append (self->contents,
                         g_object_new (GTK_TYPE_LABEL, "label",
                                       ((Page *) self->pages->pdata[i])->title, "xalign", 0.0,
                                       "wrap", TRUE, "max-width-chars", 1, NULL));
  gtk_list_box_set_filter_func (self->contents, has_word, self, NULL);
  gtk_list_box_set_header_func (self->contents, head_section, self, NULL);
  go_to (self, ((Page *) self->pages->pdata[0])->path, NULL);
  gtk_window_present (GTK_WINDOW (self));
}

static void
reading_free (gpointer data)
{
  g_ptr_array_unref (((Reading *) data)->pages);
  g_free (data);
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const HolJobFuncs funcs = { read_pages, on_pages_read, reading_free };
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  Reading reading = { window };

  for (GList *other = toplevels; other != NULL; other = other->next)
    if (HOL_IS_MANUAL (other->data))
      {
        gtk_window_present (other->data);
        return;
      }

  reading.pages = g_ptr_array_new_with_free_func (page_free);
  hol_job_start (hol_window_get_study (window), NULL, &funcs, g_memdup2 (&reading, sizeof reading));
}

void
hol_manual_set_up (HolWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), &(GActionEntry){ "help", on_help }, 1,
                                   window);
}

static void
hol_manual_finalize (GObject *object)
{
  g_ptr_array_unref (HOL_MANUAL (object)->pages);
  g_ptr_array_unref (HOL_MANUAL (object)->history);
  G_OBJECT_CLASS (hol_manual_parent_class)->finalize (object);
}

static void
hol_manual_class_init (HolManualClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_manual_finalize;
  gtk_widget_class_install_action (widget_class, "manual.back", NULL, on_back);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);

  g_type_ensure (HOL_TYPE_MARKDOWN_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/help/hol-manual.ui");
  gtk_widget_class_bind_template_child (widget_class, HolManual, search);
  gtk_widget_class_bind_template_child (widget_class, HolManual, contents);
  gtk_widget_class_bind_template_child (widget_class, HolManual, view);
  gtk_widget_class_bind_template_callback (widget_class, gtk_list_box_invalidate_filter);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_link);
}

static void
hol_manual_init (HolManual *self)
{
  self->history = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
