/* SPDX-License-Identifier: GPL-3.0-or-later */

/* store-sweep FOLDER STUDY saves a sweep in a study, which otherwise only the window does. */

#include <engine/study/hol-stored-study.h>

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HolStore) store = argc == 3 ? hol_store_open (argv[1], &error) : NULL;
  g_autoptr (HolStoredStudy) study = hol_stored_study_new ();
  g_autoptr (HolStoredSweep) sweep = NULL;

  g_assert_no_error (error);
  g_assert_nonnull (store);
  sweep = hol_stored_sweep_new_for_store (store, NULL, &error);
  g_assert_no_error (error);

  hol_stored_study_add_sweep (study, "Sweep", sweep);
  hol_stored_study_save (study, argv[2], NULL, &error);
  g_assert_no_error (error);
  return 0;
}
