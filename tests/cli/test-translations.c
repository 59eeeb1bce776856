/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <json-glib/json-glib.h>

#define IN_GERMAN "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 "

static char *
run (const char *prefix, const char *command)
{
  g_autofree char *line = g_strconcat (prefix, command, NULL);
  g_autoptr (HolTestResult) result = hol_test_shell (line);

  if (result->status != 0)
    g_error ("%s: %s", line, result->err);
  return g_steal_pointer (&result->out);
}

static char *
run_in_german (const char *command)
{
  g_free (run ("", "test -d de_DE.UTF-8 || localedef -i de_DE -f UTF-8 ./de_DE.UTF-8"));
  return run (IN_GERMAN, command);
}

static void
test_every_text_is_gathered (void)
{
  g_free (run ("", "'" HOL_TEST_PO_DIR "/scan.py' --check"));
}

static void
test_each_kind_of_model_is_translated (void)
{
  static const char *const words[][3] = {
    { "holling --help", "List the models", "Modelle" },
    { "holling describe wolf-sheep", "Wolves", "Wölfe" },
    { "holling describe rosenzweig-macarthur", "Carrying capacity", "apazität" },
    { "holling describe yellowstone", "Wolves", "Wölfe" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    {
      g_autofree char *english = run ("", words[i][0]);
      g_autofree char *german = run_in_german (words[i][0]);

      hol_assert_contains (english, words[i][1]);
      hol_assert_contains (german, words[i][2]);
    }
}

static void
test_counts_take_their_plural (void)
{
  g_autofree char *notes = NULL;

  hol_test_write_file ("notes.csv", "# a\n# b\nyear,hares\n1,5\n\n2,7\n3,6\n");
  notes = run_in_german ("holling stats notes.csv 2>&1");
  hol_assert_contains (notes, "2 Kommentare ausgelassen (ab Zeile 1)");
  hol_assert_contains (notes, "1 leere Zeile ausgelassen (Zeile 5)");
}

static void
test_csv_is_the_same (void)
{
  GPtrArray *models = hol_catalog_get_models (hol_test_get_catalog ());

  for (guint i = 0; i < models->len; i++)
    {
      const HolModel *model = g_ptr_array_index (models, i);
      g_autofree char *command = g_strdup_printf ("holling run %s --steps 2", model->schema->id);
      g_autofree char *english = run ("", command);
      g_autofree char *german = run_in_german (command);

      g_assert_cmpstr (german, ==, english);
    }
}

/* Words for people are the only thing that may differ. */
static void
assert_same_json (JsonNode *a, JsonNode *b, const char *key)
{
  static const char *const prose[] = { "name",  "label",    "summary",   "description", "help",
                                       "unit",  "group",    "time_unit", "cause",       "citations",
                                       "rules", "warnings", "message",   "verdict",     NULL };

  g_assert_cmpint (JSON_NODE_TYPE (a), ==, JSON_NODE_TYPE (b));
  if (JSON_NODE_HOLDS_OBJECT (a))
    {
      g_autoptr (GList) keys = json_object_get_members (json_node_get_object (a));

      g_assert_cmpuint (json_object_get_size (json_node_get_object (b)), ==, g_list_length (keys));
      for (GList *item = keys; item != NULL; item = item->next)
        {
          JsonNode *other = json_object_get_member (json_node_get_object (b), item->data);

          g_assert_nonnull (other);
          assert_same_json (json_object_get_member (json_node_get_object (a), item->data), other,
                            item->data);
        }
    }
  else if (JSON_NODE_HOLDS_ARRAY (a))
    {
      guint length = json_array_get_length (json_node_get_array (a));

      g_assert_cmpuint (json_array_get_length (json_node_get_array (b)), ==, length);
      for (guint i = 0; i < length; i++)
        assert_same_json (json_array_get_element (json_node_get_array (a), i),
                          json_array_get_element (json_node_get_array (b), i), key);
    }
  else if (!json_node_equal (a, b) && !g_strv_contains (prose, key))
    g_error ("\"%s\" changes with the language", key);
}

static void
test_json_is_the_same (void)
{
  static const char *const commands[] = {
    "holling list --json",
    "holling describe boom-bust --json",
    "holling describe yellowstone --json",
    "holling describe predator-prey-waves --json",
    "holling equilibria rosenzweig-macarthur --json",
    "holling bifurcate rosenzweig-macarthur --vary K --json",
    "holling stats '" HOL_TEST_PELTS "' --json",
    "holling fit lotka-volterra '" HOL_TEST_PELTS "' --json",
  };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *english = run ("", commands[i]);
      g_autofree char *german = run_in_german (commands[i]);
      g_autoptr (JsonNode) a = json_from_string (english, NULL);
      g_autoptr (JsonNode) b = json_from_string (german, NULL);

      g_assert_true (a != NULL && b != NULL);
      assert_same_json (a, b, "");
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/translations/every-text-is-gathered", test_every_text_is_gathered);
  g_test_add_func ("/translations/each-kind-of-model-is-translated",
                   test_each_kind_of_model_is_translated);
  g_test_add_func ("/translations/counts-take-their-plural", test_counts_take_their_plural);
  g_test_add_func ("/translations/csv-is-the-same-in-german", test_csv_is_the_same);
  g_test_add_func ("/translations/json-keys-and-ids-are-the-same-in-german", test_json_is_the_same);
  return g_test_run ();
}
