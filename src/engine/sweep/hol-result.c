/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-result.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define END_TIME_ERROR 1e-9
#define REASON_SIZE 400
#define FAILED "failed: "
#define CRASHED "crashed: "

gsize
hol_result_get_size (const HolPlan *plan)
{
  return sizeof (HolResult) + MAX (hol_plan_count_values (plan) * sizeof (double), REASON_SIZE);
}

void
hol_result_start (HolResult *self, const HolPlan *plan, guint run)
{
  memset (self, 0, hol_result_get_size (plan));
  self->run = run;
}

static void
set_status (HolResult *self, const char *prefix, const char *text)
{
  char *reason = memset (self->values, 0, REASON_SIZE);
  const char *end;

  g_snprintf (reason, REASON_SIZE, "%s%s", prefix, text);
  while (!g_utf8_validate (reason, -1, &end))
    reason[end - reason] = '?';
  g_strchomp (g_strdelimit (reason, "\r\n", ' '));
  self->has_failed = TRUE;
}

void
hol_result_fail (HolResult *self, const char *reason)
{
  set_status (self, FAILED, reason);
}

void
hol_result_crash (HolResult *self, const char *reason)
{
  set_status (self, CRASHED, reason);
}

double
hol_result_get_value (const HolResult *self, guint outcome)
{
  return self->has_failed ? NAN : self->values[outcome];
}

double
hol_result_get_resolution (const HolResult *self, const HolPlan *plan, guint outcome)
{
  HolMeasure measure = hol_plan_get_outcome (plan, outcome)->measure;

  if (self->has_failed || outcome >= hol_plan_get_end_index (plan))
    return (measure == HOL_MEASURE_LAG ? HOL_PERIOD_ERROR : END_TIME_ERROR)
           * fabs (hol_result_get_value (self, outcome));
  return hol_measure_get_resolution (self->values, plan->n_observables, outcome / HOL_N_MEASURES,
                                     measure, plan->model_error);
}

const double *
hol_result_get_rows (const HolResult *self, const HolPlan *plan, guint observable)
{
  return self->values + plan->outcomes->len + (gsize) observable * plan->protocol.times->len;
}

const char *
hol_result_get_status (const HolResult *self)
{
  return self->has_failed ? (const char *) self->values : "ok";
}

char *
hol_result_describe_failure (const HolResult *self)
{
  g_autofree char *status = g_utf8_make_valid (hol_result_get_status (self), -1);
  const char *space = strchr (status, ' ');

  return g_strdup_printf (g_str_has_prefix (status, CRASHED) ? _ ("run %u crashed: %s")
                                                             : _ ("run %u failed: %s"),
                          self->run, space != NULL ? space + 1 : "");
}

gboolean
hol_result_check (const HolResult *self, const HolPlan *plan, GError **error)
{
  g_autofree char *name = self->has_failed ? hol_plan_name_run (plan, self->run) : NULL;
  const char *status = hol_result_get_status (self);

  if (self->has_failed)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 g_str_has_prefix (status, CRASHED) ? _ ("%s crashed: %s") : _ ("%s failed: %s"),
                 name, status + strcspn (status, " ") + (strchr (status, ' ') != NULL));
  return !self->has_failed;
}

/* FNV-1a, starting from the plan's key. */
static guint64
compute_signature (const HolResult *self, const HolPlan *plan)
{
  const guint8 *bytes = (const guint8 *) self;
  gsize size = hol_result_get_size (plan);
  guint64 hash = plan->key;

  for (gsize i = sizeof self->signature; i < size; i++)
    hash = (hash ^ bytes[i]) * 0x100000001b3;
  return hash;
}

void
hol_result_sign (HolResult *self, const HolPlan *plan)
{
  self->signature = compute_signature (self, plan);
}

gboolean
hol_result_is_whole (const HolResult *self, const HolPlan *plan, guint run)
{
  return self->run == run && self->signature != 0
         && self->signature == compute_signature (self, plan)
         && (!self->has_failed || memchr (self->values, '\0', REASON_SIZE) != NULL);
}
