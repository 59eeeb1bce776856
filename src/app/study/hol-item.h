/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/experiment/hol-envelope.h>
#include <engine/run/hol-downsampler.h>
#include <engine/run/hol-run.h>
#include <engine/study/hol-stored-study.h>
#include <render/figures/hol-run-charts.h>

typedef struct _HolStudy HolStudy;

/* What the charts draw for an item. It is good until the main loop next runs. */
typedef struct
{
  HolRun *run;             /* NULL for a table */
  const HolSchema *schema; /* the same */
  const HolSeries *series; /* a table, or a run's overview */
  HolTraceStyle style;
  double recent_from; /* the times to show, unless the whole is asked for */
  double recent_to;
  const char *pair[2]; /* the columns of the phase plane, or NULL for the usual ones */

  const HolSeries *curve; /* an overlay or a fit, or NULL */
  const char *curve_label;
  double fitted_from; /* NaN if no window is to be shaded */
  double fitted_to;
  HolEnvelope *envelope; /* of a run's replicates, or NULL */
  GHashTable *palette;   /* the colours of a run's species, or NULL; it never changes */
} HolPlotData;

typedef enum
{
  /* More steps, or another way to show them: worth asking about only in a study that has a file. */
  HOL_CHANGE_MINOR,

  /* Something that the user put in. */
  HOL_CHANGE_WORK,
} HolChange;

/* One thing in a study, such as a run or a table. It works only while it is open in its study, and
 * may be made on any thread before that.
 *
 * Signals:
 *   changed   there is something new to show
 *
 * Properties:
 *   name (char *)   unlike that of any other open item
 */
#define HOL_TYPE_ITEM (hol_item_get_type ())
G_DECLARE_DERIVABLE_TYPE (HolItem, hol_item, HOL, ITEM, GObject)

struct _HolItemClass
{
  GObjectClass parent_class;

  /* Adds the item to @stored, and brings its own settings up to date. It copies nothing large. */
  HolStoredItem *(*store) (HolItem *self, HolStoredStudy *stored);

  /* The rest are optional. The item has been opened, or closed. Closing lets go of threads and
   * processes, and keeps all that it takes to open it again. */
  void (*open) (HolItem *self);
  void (*close) (HolItem *self);

  /* For a kind that has rows, and so is charted and compared. @data comes filled with defaults. */
  void (*get_plot_data) (HolItem *self, HolPlotData *data);

  /* hol_study_set_setting(), or the undoing of that, has changed one of its settings. */
  void (*setting_changed) (HolItem *self, const char *key);

  /* For a kind that only shows another item: that one, while it is open. */
  HolItem *(*get_subject) (HolItem *self);

  /* These return whether there was anything to do. */
  gboolean (*undo) (HolItem *self);
  gboolean (*redo) (HolItem *self);
};

/* NULL until it is added to one. A closed item still has its study. */
HolStudy *hol_item_get_study (gpointer self);
gboolean hol_item_is_open (gpointer self);

const char *hol_item_get_name (gpointer self);

/* A number is added if the name is taken. */
void hol_item_set_name (gpointer self, const char *name);

/* A dict of how it is shown, which is saved with it, unknown keys and all. */
GHashTable *hol_item_get_settings (gpointer self);

gboolean hol_item_has_rows (HolItem *self);

/* The item that the panels show while this one is selected, which is most often itself. */
HolItem *hol_item_get_subject (HolItem *self);

/* The setting by which such an item knows its subject. A copy of the subject must not have it. */
#define HOL_VIEWED_KEY "viewed_as"

/* Its series is NULL for a kind that has no rows. */
HolPlotData hol_item_get_plot_data (HolItem *self);

/* The downsampler of the item's table, or of @branch, which is its run's. The item keeps it for as
 * long as it is of the same recording. */
HolDownsampler *hol_item_get_downsampler (HolItem *self, const HolBranch *branch);

void hol_item_emit_changed (gpointer self);

/* Tells the study that it has something new to save. */
void hol_item_note_change (gpointer self, HolChange change);

/* Puts on the study's undo stack something that one call of the item's undo function takes back.
 * Edits of several items in a row are undone together if they have the same @bond, and it is not 0.
 */
void hol_item_note_edit (gpointer self, GQuark bond);
