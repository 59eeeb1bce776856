/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/catalog/hol-catalog.h>

/* What a study or a recipe says of a model. */
typedef struct
{
  char *id;
  char *revision;  /* NULL for any */
  char *file_name; /* NULL unless it came from a file */
  char *text;      /* of that file; a study holds it only if it is no code */
  char *path;      /* where that file was, which a study does not say */
} HolStoredModel;

void hol_stored_model_init (HolStoredModel *self, const HolModel *model);
void hol_stored_model_clear (HolStoredModel *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolStoredModel, hol_stored_model_clear)

/* Finds the model among those that are installed, or else reads it from the stored text. It never
 * loads code, whatever the study says. An installed model may be of another revision.
 *
 * A model that is read has the path of a file with the same text beside the study, or else a path
 * inside @study_path, where no file can be. */
HolModel *hol_stored_model_open (const HolStoredModel *self,
                                 HolCatalog *catalog,
                                 const char *study_path,
                                 GError **error);

/* The same, but any of the @given models that has its id comes first. */
HolModel *hol_stored_model_open_among (const HolStoredModel *self,
                                       GPtrArray *given,
                                       HolCatalog *catalog,
                                       const char *study_path,
                                       GError **error);

/* The installed model if it is the same, or else that of the stored text or path. This runs any
 * code that it holds. */
HolModel *hol_stored_model_load (const HolStoredModel *self, HolCatalog *catalog, GError **error);

/* Whether @model has its id and revision. */
gboolean hol_stored_model_is (const HolStoredModel *self, const HolModel *model);

/* Returns @base, which the user has chosen, in the form that was stored. */
HolModel *hol_stored_model_give_form (const HolStoredModel *self, HolModel *base, GError **error);

/* Whether it came from a file of code, which only the user may choose to run. */
gboolean hol_stored_model_is_code (const HolStoredModel *self);

/* Fails, naming both revisions, unless @model is the very one. */
gboolean
hol_stored_model_check_revision (const HolStoredModel *self, const HolModel *model, GError **error);
