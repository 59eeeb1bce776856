/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-markdown-blocks.h"

#include <glib/gi18n.h>
#include <md4c.h>

/* A widget for each of more would hold up the window. */
#define MAX_ROWS 300
#define MAX_CODE_BYTES 50000

#define BLOCK_GAP 12
#define INDENT 18
#define MAX_DEPTH 8
#define LEAST_CELL_CHARS 5
#define MAX_NUMBER_CHARS 12

typedef struct
{
  GtkBox *box;
  const char *folder;
  GCallback on_link;
  gpointer data;

  GString *markup; /* of the block so far */
  GString *plain;
  gboolean is_in_image;

  guint depth;              /* of lists */
  guint numbers[MAX_DEPTH]; /* the next in each, or 0 for bullets */
  char *bullet;             /* of an item that has no text yet */

  GtkGrid *table;
  int row;
  int column;
} Builder;

static GtkLabel *
take_label (Builder *self)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", self->markup->str,
                                  "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                                  "yalign", 0.0, "selectable", TRUE, "focusable", FALSE, NULL);

  g_signal_connect_swapped (label, "activate-link", self->on_link, self->data);
  g_string_truncate (self->markup, 0);
  g_string_truncate (self->plain, 0);
  return label;
}

static void
end_paragraph (Builder *self)
{
  GtkWidget *line;
  GtkWidget *label;

  if (self->markup->len == 0)
    return;

  label = GTK_WIDGET (take_label (self));
  gtk_widget_set_hexpand (label, TRUE);
  line = g_object_new (GTK_TYPE_BOX, "margin-start", MAX ((int) self->depth - 1, 0) * INDENT, NULL);
  if (self->depth > 0)
    gtk_box_append (GTK_BOX (line), g_object_new (GTK_TYPE_LABEL, "label", self->bullet,
                                                  "width-chars", 3, "yalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (line), label);
  gtk_box_append (self->box, line);
  g_clear_pointer (&self->bullet, g_free);
}

/* As GitHub makes it. */
static char *
make_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);

  for (const char *at = heading; *at != '\0'; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)) || strchr (" -_", *at) != NULL)
      g_string_append_unichar (anchor, *at == ' ' ? '-' : g_unichar_tolower (g_utf8_get_char (at)));
  return g_string_free (anchor, FALSE);
}

static void
end_heading (Builder *self, guint level)
{
  g_autofree char *anchor = make_anchor (self->plain->str);
  GtkWidget *label = GTK_WIDGET (take_label (self));

  gtk_widget_set_name (label, anchor);
  gtk_widget_add_css_class (label, level == 1 ? "title-2" : level == 2 ? "title-4" : "heading");
  gtk_widget_set_margin_top (label, level > 1 ? BLOCK_GAP : 0);
  gtk_box_append (self->box, label);
}

static void
end_code (Builder *self)
{
  g_autofree char *start =
      g_utf8_make_valid (self->plain->str, MIN (self->plain->len, MAX_CODE_BYTES));
  g_autofree char *text =
      g_strconcat (g_strchomp (start), self->plain->len > MAX_CODE_BYTES ? "…" : NULL, NULL);
  GtkLabel *label = take_label (self);

  gtk_label_set_text (label, text);
  gtk_label_set_wrap (label, FALSE);
  gtk_box_append (self->box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy",
                                           GTK_POLICY_NEVER, "child", label, NULL));
}

/* A table must fit a narrow page, or the text round it would be cut off too. No number is broken.
 */
static void
end_cell (Builder *self, gboolean is_heading, MD_ALIGN align)
{
  gboolean is_number = strspn (self->plain->str, G_CSET_DIGITS "+-.,e") == self->plain->len;
  int n_chars = (int) MIN (self->plain->len, is_number ? MAX_NUMBER_CHARS : LEAST_CELL_CHARS);
  GtkLabel *label = take_label (self);

  gtk_label_set_width_chars (label, n_chars);
  gtk_label_set_xalign (label, align == MD_ALIGN_RIGHT ? 1 : 0);
  if (is_heading)
    gtk_widget_add_css_class (GTK_WIDGET (label), "heading");
  gtk_grid_attach (self->table, GTK_WIDGET (label), self->column++, self->row, 1, 1);
}

static void
end_table (Builder *self)
{
  guint n_left = MAX (self->row - MAX_ROWS, 0);

  gtk_box_append (self->box, GTK_WIDGET (self->table));
  self->table = NULL;
  if (n_left > 0)
    g_string_printf (
        self->markup,
        g_dngettext (NULL, "%u more row is left out.", "%u more rows are left out.", n_left),
        n_left);
  end_paragraph (self);
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Builder *self = data;
  guint *number = &self->numbers[self->depth % MAX_DEPTH];

  /* An item of a tight list is in no paragraph. */
  end_paragraph (self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    self->numbers[++self->depth % MAX_DEPTH] = type == MD_BLOCK_OL;
  else if (type == MD_BLOCK_LI)
    {
      g_free (self->bullet);
      self->bullet = *number > 0 ? g_strdup_printf ("%u.", (*number)++) : g_strdup ("•");
    }
  else if (type == MD_BLOCK_TABLE)
    {
      self->table = GTK_GRID (gtk_grid_new ());
      self->row = self->column = 0;
    }
  return 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Builder *self = data;

  if (type == MD_BLOCK_H)
    end_heading (self, ((MD_BLOCK_H_DETAIL *) detail)->level);
  else if (type == MD_BLOCK_CODE)
    end_code (self);
  else if ((type == MD_BLOCK_TH || type == MD_BLOCK_TD) && self->row < MAX_ROWS)
    end_cell (self, type == MD_BLOCK_TH, ((MD_BLOCK_TD_DETAIL *) detail)->align);
  else if (type == MD_BLOCK_TR)
    {
      self->row++;
      self->column = 0;
    }
  else if (type == MD_BLOCK_TABLE)
    end_table (self);
  else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    self->depth--;
  else if (self->table == NULL)
    end_paragraph (self);

  g_string_truncate (self->markup, 0);
  g_string_truncate (self->plain, 0);
  return 0;
}

static void
on_picture_read (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkPicture) picture = data;
  g_autoptr (GBytes) bytes = g_file_load_bytes_finish (G_FILE (file), result, NULL, NULL);
  g_autoptr (GdkTexture) texture = bytes != NULL ? gdk_texture_new_from_bytes (bytes, NULL) : NULL;

  gtk_picture_set_paintable (picture, GDK_PAINTABLE (texture));
}

static void
add_picture (Builder *self, const MD_ATTRIBUTE *source)
{
  g_autofree char *name = g_strndup (source->text, source->size);
  g_autoptr (GFile) file = g_file_new_build_filename (self->folder, name, NULL);
  GtkWidget *picture = g_object_new (GTK_TYPE_PICTURE, "height-request", 240, "content-fit",
                                     GTK_CONTENT_FIT_SCALE_DOWN, NULL);

  gtk_box_append (self->box, picture);
  g_file_load_bytes_async (file, NULL, on_picture_read, g_object_ref (picture));
}

static const char *
get_tag (MD_SPANTYPE type)
{
  return type == MD_SPAN_A ? "a" : type == MD_SPAN_STRONG ? "b" : type == MD_SPAN_CODE ? "tt" : "i";
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Builder *self = data;

  if (type == MD_SPAN_IMG)
    {
      self->is_in_image = TRUE;
      if (self->folder != NULL)
        add_picture (self, &((MD_SPAN_IMG_DETAIL *) detail)->src);
    }
  else if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *target = &((MD_SPAN_A_DETAIL *) detail)->href;
      g_autofree char *escaped =
          g_markup_escape_text (target->size > 0 ? target->text : "", target->size);

      g_string_append_printf (self->markup, "<a href=\"%s\">", escaped);
    }
  else
    g_string_append_printf (self->markup, "<%s>", get_tag (type));
  return 0;
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  Builder *self = data;

  if (type == MD_SPAN_IMG)
    self->is_in_image = FALSE;
  else
    g_string_append_printf (self->markup, "</%s>", get_tag (type));
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Builder *self = data;
  g_autofree char *words = type == MD_TEXT_SOFTBR ? g_strdup (" ") : g_strndup (text, size);
  g_autofree char *escaped = g_markup_escape_text (words, -1);

  if (type != MD_TEXT_HTML && !self->is_in_image)
    {
      g_string_append (self->plain, words);
      g_string_append (self->markup, escaped);
    }
  return 0;
}

GtkWidget *
hol_markdown_build (const char *text, const char *folder, GCallback on_link, gpointer data)
{
  static const MD_PARSER parser = { 0,           MD_FLAG_TABLES | MD_FLAG_NOHTMLSPANS,
                                    enter_block, leave_block,
                                    enter_span,  leave_span,
                                    add_text };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, BLOCK_GAP);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) markup = g_string_new (NULL);
  g_autoptr (GString) plain = g_string_new (NULL);
  Builder self = { GTK_BOX (box), folder, on_link, data, markup, plain };

  md_parse (valid, strlen (valid), &parser, &self);
  g_free (self.bullet);
  return box;
}
