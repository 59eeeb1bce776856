/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-study-private.h"

typedef struct
{
  HolStudy *study; /* weak */
  gboolean is_open;
  char *name;
  GHashTable *settings;
  HolDownsampler *downsampler;
} HolItemPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HolItem, hol_item, G_TYPE_OBJECT)

static GParamSpec *name_property;
static guint changed_signal;

static HolItemPrivate *
get_private (gpointer self)
{
  return hol_item_get_instance_private (self);
}

HolStudy *
hol_item_get_study (gpointer self)
{
  return get_private (self)->study;
}

gboolean
hol_item_is_open (gpointer self)
{
  return get_private (self)->is_open;
}

void
hol_item_open (HolItem *self, HolStudy *study)
{
  g_set_weak_pointer (&get_private (self)->study, study);
  hol_item_set_name (self, hol_item_get_name (self));
  get_private (self)->is_open = TRUE;
  if (HOL_ITEM_GET_CLASS (self)->open != NULL)
    HOL_ITEM_GET_CLASS (self)->open (self);
}

void
hol_item_close (HolItem *self)
{
  get_private (self)->is_open = FALSE;
  g_clear_pointer (&get_private (self)->downsampler, hol_downsampler_unref);
  if (HOL_ITEM_GET_CLASS (self)->close != NULL)
    HOL_ITEM_GET_CLASS (self)->close (self);
}

const char *
hol_item_get_name (gpointer self)
{
  return get_private (self)->name;
}

static gboolean
is_name_taken (HolItem *self, const char *name)
{
  const HolStudy *study = hol_item_get_study (self);

  for (guint i = 0; study != NULL && i < study->items->len; i++)
    if (study->items->pdata[i] != self
        && g_str_equal (hol_item_get_name (study->items->pdata[i]), name))
      return TRUE;
  return FALSE;
}

void
hol_item_set_name (gpointer self, const char *name)
{
  HolItemPrivate *priv = get_private (self);
  g_autofree char *stem = g_strdup (name != NULL ? name : "");

  g_free (priv->name);
  priv->name = g_strdup (stem);
  for (guint number = 2; is_name_taken (self, priv->name); number++)
    {
      g_free (priv->name);
      priv->name = g_strdup_printf ("%s (%u)", stem, number);
    }

  g_object_notify_by_pspec (self, name_property);
  hol_item_note_change (self, HOL_CHANGE_WORK);
  if (priv->is_open)
    hol_comparison_update (priv->study->comparison);
}

GHashTable *
hol_item_get_settings (gpointer self)
{
  return get_private (self)->settings;
}

gboolean
hol_item_has_rows (HolItem *self)
{
  return HOL_ITEM_GET_CLASS (self)->get_plot_data != NULL;
}

HolItem *
hol_item_get_subject (HolItem *self)
{
  HolItem *(*get_subject) (HolItem *) = HOL_ITEM_GET_CLASS (self)->get_subject;

  return get_subject != NULL && get_subject (self) != NULL ? get_subject (self) : self;
}

HolPlotData
hol_item_get_plot_data (HolItem *self)
{
  HolPlotData data = {
    .style = HOL_TRACE_SOLID,
    .recent_from = -INFINITY,
    .recent_to = INFINITY,
    .fitted_from = NAN,
    .fitted_to = NAN,
  };

  if (hol_item_has_rows (self))
    HOL_ITEM_GET_CLASS (self)->get_plot_data (self, &data);
  return data;
}

HolDownsampler *
hol_item_get_downsampler (HolItem *self, const HolBranch *branch)
{
  HolItemPrivate *priv = get_private (self);

  if (priv->downsampler != NULL
      && (branch == NULL || hol_downsampler_get_recording (priv->downsampler) == branch->recording))
    return priv->downsampler;

  g_clear_pointer (&priv->downsampler, hol_downsampler_unref);
  priv->downsampler =
      branch != NULL
          ? hol_downsampler_new_for_recording (branch->recording, branch->recipe->model->schema)
          : hol_downsampler_new_for_table ((HolSeries *) hol_item_get_plot_data (self).series);
  return priv->downsampler;
}

void
hol_item_emit_changed (gpointer self)
{
  if (!hol_item_is_open (self))
    return;

  g_signal_emit (self, changed_signal, 0);
  g_signal_emit_by_name (hol_item_get_study (self), "item-changed", self);
}

void
hol_item_note_change (gpointer self, HolChange change)
{
  if (hol_item_is_open (self))
    hol_study_note_change (hol_item_get_study (self), change);
}

void
hol_item_note_edit (gpointer self, GQuark bond)
{
  hol_study_push_edit (hol_item_get_study (self), self, bond);
}

static void
hol_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, hol_item_get_name (object));
}

static void
hol_item_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  hol_item_set_name (object, g_value_get_string (value));
}

static void
hol_item_finalize (GObject *object)
{
  HolItemPrivate *priv = get_private (object);

  g_clear_weak_pointer (&priv->study);
  g_hash_table_unref (priv->settings);
  g_free (priv->name);

  G_OBJECT_CLASS (hol_item_parent_class)->finalize (object);
}

static void
hol_item_class_init (HolItemClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hol_item_get_property;
  object_class->set_property = hol_item_set_property;
  object_class->finalize = hol_item_finalize;

  name_property = g_param_spec_string (
      "name", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, name_property);
  changed_signal = g_signal_new ("changed", HOL_TYPE_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
hol_item_init (HolItem *self)
{
  get_private (self)->settings = hol_dict_new ();
}
