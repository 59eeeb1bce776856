/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ask.h"

/* Wider than any one letter. */
#define LEAST_HEADING_WIDTH 100

/* There are two labels, and each is measured at any width that the other fits. */
void
hol_wrap_heading (AdwMessageDialog *dialog)
{
  static const char *const ids[] = { "heading_label", "heading_label_small" };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      GObject *label =
          gtk_widget_get_template_child (GTK_WIDGET (dialog), ADW_TYPE_MESSAGE_DIALOG, ids[i]);

      if (GTK_IS_LABEL (label))
        g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-request",
                      LEAST_HEADING_WIDTH, NULL);
    }
}

AdwMessageDialog *
hol_ask (gpointer parent, const char *heading, const char *body, ...)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));
  const char *first = NULL;
  const char *last = NULL;
  va_list rest;

  va_start (rest, body);
  for (const char *id; (id = va_arg (rest, const char *)) != NULL; last = id)
    {
      first = first != NULL ? first : id;
      adw_message_dialog_add_response (dialog, id, va_arg (rest, const char *));
      if (g_str_equal (id, "discard") || g_str_equal (id, "replace"))
        adw_message_dialog_set_response_appearance (dialog, id, ADW_RESPONSE_DESTRUCTIVE);
    }
  va_end (rest);

  adw_message_dialog_set_close_response (dialog, first);
  adw_message_dialog_set_default_response (dialog, last);
  if (last != first)
    adw_message_dialog_set_response_appearance (dialog, last, ADW_RESPONSE_SUGGESTED);
  hol_wrap_heading (dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}
