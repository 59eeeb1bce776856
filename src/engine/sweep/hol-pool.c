/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-pool.h"

#include <engine/hol-row.h>
#include <engine/worker/hol-worker.h>
#include <glib/gi18n-lib.h>
#include <holling/hol-machine-private.h>
#include <holling/host/hol-text.h>

#define MAX_DEATHS 2

/* In seconds. */
#define LOOK_INTERVAL 0.1
#define MAX_INTERVAL 1.0 /* more is time in which the whole sweep was suspended */
#define STUCK_TIME 5.0
#define SLOW_TIME 60.0
#define LEAST_TIME_TO_LOAD 60.0

/* Each notice waits so many times longer than the last. */
#define NOTICE_FACTOR 4

typedef struct
{
  HolWorker *process; /* or NULL */
  gboolean is_ready;
  guint run;
  guint n_deaths; /* on this run */
  gboolean is_told_of;

  /* Of the request that it is answering. */
  double seconds;
  guint64 step;
  double seconds_in_step;
  double stuck_time; /* after which it is told of */
  double slow_time;
} Worker;

typedef struct
{
  const HolPoolWork *work;
  Worker *workers;
  GPollFD *polls; /* one for each worker, and one for the cancellable */
  HolResult *result;

  /* These grow where runs that were told of end well, so that a heavy model is not told of again
   * for each. */
  double stuck_time;
  double slow_time;
} Pool;

guint
hol_pool_count_processors (void)
{
  return MIN (hol_count_processors (), HOL_MAX_JOBS);
}

char *
hol_format_duration (double seconds)
{
  long minutes = lround (fmin (seconds / 60, G_MAXINT));

  if (seconds < 0.0995)
    return g_strdup_printf (_ ("%s ms"), hol_format_rounded (1000 * seconds, 2).text);
  if (seconds < 99.5)
    return g_strdup_printf (_ ("%s s"), hol_format_rounded (seconds, 2).text);
  if (minutes < 60)
    return g_strdup_printf (_ ("%ld min"), minutes);
  if (minutes < 48 * 60)
    return g_strdup_printf (_ ("%ld h %ld min"), minutes / 60, minutes % 60);
  return g_strdup_printf (_ ("%s days"), hol_format_rounded (seconds / (24 * 3600), 2).text);
}

static void
send_request (Pool *self, Worker *worker, const char *request, GVariant *arguments)
{
  worker->seconds = worker->seconds_in_step = 0;
  worker->step = 0;
  worker->stuck_time = self->stuck_time;
  worker->slow_time = self->slow_time;
  hol_worker_send (worker->process, request, arguments);
}

static gboolean
start_worker (Pool *self, Worker *worker, GError **error)
{
  const HolPoolWork *work = self->work;
  const GArray *steps = work->steps;

  worker->is_ready = FALSE;
  worker->process = hol_worker_new (work->plan->base->model.path, steps != NULL, error);
  if (worker->process == NULL)
    return FALSE;

  send_request (
      self, worker, "plan",
      g_variant_new (
          "(^ay^ay@at)", work->plan->text, work->series_folder != NULL ? work->series_folder : "",
          g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, steps != NULL ? steps->data : NULL,
                                     steps != NULL ? steps->len : 0, sizeof (guint64))));
  return TRUE;
}

static void
end_worker (Worker *worker)
{
  g_clear_pointer (&worker->process, hol_worker_free);
}

static void
send_run (Pool *self, Worker *worker)
{
  send_request (self, worker, "sweep-run",
                g_variant_new (HOL_SWEEP_RUN_REQUEST, worker->run, self->work->n_threads,
                               self->work->trial_seconds));
}

static gboolean
give_next_run (Pool *self, Worker *worker, GError **error)
{
  worker->n_deaths = 0;
  if (!self->work->choose (self->work->user_data, &worker->run, error))
    return FALSE;

  if (worker->run == HOL_NO_RUN)
    end_worker (worker);
  else if (worker->process != NULL)
    send_run (self, worker);
  else
    return start_worker (self, worker, error);
  return TRUE;
}

static gboolean
finish_run (Pool *self, Worker *worker, HolPoolReply reply, GError **error)
{
  if (worker->is_told_of)
    self->work->patience.tell (NULL, self->work->patience.user_data);
  worker->is_told_of = FALSE;

  hol_result_sign (self->result, self->work->plan);
  reply.result = self->result;
  return self->work->take (self->work->user_data, &reply, error)
         && give_next_run (self, worker, error);
}

static gboolean
give_up_run (Pool *self,
             Worker *worker,
             void (*set_status) (HolResult *, const char *),
             const char *cause,
             GError **error)
{
  hol_result_start (self->result, self->work->plan, worker->run);
  set_status (self->result, cause);
  return finish_run (self, worker, (HolPoolReply){ .seconds = worker->seconds }, error);
}

static gboolean
handle_death (Pool *self, Worker *worker, GError **error)
{
  g_autofree char *cause = g_strdup (hol_worker_get_end (worker->process));

  end_worker (worker);
  if (++worker->n_deaths < MAX_DEATHS)
    return start_worker (self, worker, error);
  if (worker->is_ready)
    return give_up_run (self, worker, hol_result_crash, cause, error);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("a worker ended as it started, with %s"),
               cause);
  return FALSE;
}

static gboolean
take_reply (Pool *self, Worker *worker, GVariant *message, GError **error)
{
  const HolPlan *plan = self->work->plan;
  g_autoptr (GVariant) result = NULL;
  g_autoptr (GVariant) rows = NULL;
  HolPoolReply reply = { NULL };

  g_variant_get (message, "(@ayd@ad)", &result, &reply.seconds, &rows);
  if (g_variant_get_size (result) != hol_result_get_size (plan))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("a worker's reply is damaged"));
      return FALSE;
    }

  g_variant_store (result, self->result);
  reply.rows = g_variant_get_fixed_array (rows, &reply.n_rows, sizeof (double));
  reply.n_rows /= HOL_ROW_VALUES + plan->n_observables;
  self->stuck_time = MAX (self->stuck_time, worker->stuck_time);
  self->slow_time = MAX (self->slow_time, worker->slow_time);
  return finish_run (self, worker, reply, error);
}

static gboolean
listen_to (Pool *self, Worker *worker, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) message =
      hol_worker_receive (worker->process, worker->is_ready ? HOL_SWEEP_RUN_REPLY : "()", &failure);

  if (hol_worker_get_end (worker->process) != NULL)
    return handle_death (self, worker, error);
  if (message == NULL)
    {
      g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED, failure->message);
      return FALSE;
    }
  if (worker->is_ready)
    return take_reply (self, worker, message, error);

  worker->is_ready = TRUE;
  send_run (self, worker);
  return TRUE;
}

/* Runs that take long */

static void
tell (Pool *self, Worker *worker, gboolean is_stuck)
{
  const HolPlan *plan = self->work->plan;
  g_autofree char *name = hol_plan_name_run (plan, worker->run);
  g_autofree char *time =
      hol_format_duration (floor (is_stuck ? worker->seconds_in_step : worker->seconds));
  g_autofree char *notice = NULL;

  if (!worker->is_ready)
    notice = g_strdup_printf (_ ("%s has been loading for %s"), plan->base->model.id, time);
  else if (is_stuck)
    notice = g_strdup_printf (_ ("%s may be stuck: it has not got past step %lu in %s"), name,
                              (gulong) worker->step, time);
  else
    notice = g_strdup_printf (_ ("%s is slow: it has reached step %lu after %s, and is going on"),
                              name, (gulong) worker->step, time);

  if (is_stuck)
    worker->stuck_time *= NOTICE_FACTOR;
  worker->slow_time = MAX (worker->slow_time, NOTICE_FACTOR * worker->seconds);
  worker->is_told_of = self->work->patience.tell != NULL;
  if (worker->is_told_of)
    self->work->patience.tell (notice, self->work->patience.user_data);
}

/* The status is stored, so it is not translated. */
static gboolean
time_out (Pool *self, Worker *worker, GError **error)
{
  g_autofree char *cause = g_strdup_printf ("timed out after %s s at step %lu",
                                            hol_format_number (self->work->patience.timeout).text,
                                            (gulong) worker->step);

  hol_worker_kill (worker->process);
  end_worker (worker);
  if (worker->is_ready)
    return give_up_run (self, worker, hol_result_fail, cause, error);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("%s did not load in time"),
               self->work->plan->base->model.id);
  return FALSE;
}

static gboolean
look_at (Pool *self, Worker *worker, double interval, GError **error)
{
  guint64 step = hol_worker_get_step (worker->process);
  double timeout = self->work->patience.timeout;

  if (step == HOL_STEP_AFTER_RUN)
    return TRUE;

  worker->seconds += interval;
  worker->seconds_in_step = step == worker->step ? worker->seconds_in_step + interval : 0;
  worker->step = step;
  if (timeout > 0
      && worker->seconds > (worker->is_ready ? timeout : MAX (timeout, LEAST_TIME_TO_LOAD)))
    return time_out (self, worker, error);

  if (worker->seconds_in_step > worker->stuck_time)
    tell (self, worker, TRUE);
  else if (worker->seconds > worker->slow_time && worker->seconds_in_step < STUCK_TIME)
    tell (self, worker, FALSE);
  return TRUE;
}

/* FALSE if no worker is busy. */
static gboolean
wait_a_moment (Pool *self)
{
  guint n_workers = self->work->n_workers;
  gboolean is_busy = FALSE;

  for (guint i = 0; i < n_workers; i++)
    {
      HolWorker *process = self->workers[i].process;

      is_busy |= process != NULL;
      self->polls[i] = (GPollFD){ process != NULL ? hol_worker_get_fd (process) : -1, G_IO_IN };
    }
  if (is_busy)
    g_poll (self->polls, n_workers + 1, (int) (1000 * LOOK_INTERVAL));
  return is_busy;
}

static gboolean
serve (Pool *self, GCancellable *cancellable, GError **error)
{
  guint n_workers = self->work->n_workers;
  g_autoptr (GTimer) timer = g_timer_new ();

  for (guint i = 0; i < n_workers; i++)
    if (!give_next_run (self, &self->workers[i], error))
      return FALSE;

  while (wait_a_moment (self))
    {
      double interval = fmin (g_timer_elapsed (timer, NULL), MAX_INTERVAL);

      g_timer_start (timer);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      for (guint i = 0; i < n_workers; i++)
        {
          Worker *worker = &self->workers[i];

          if (self->polls[i].revents != 0
                  ? !listen_to (self, worker, error)
                  : worker->process != NULL && !look_at (self, worker, interval, error))
            return FALSE;
        }
    }
  return TRUE;
}

gboolean
hol_pool_run (const HolPoolWork *work, GCancellable *cancellable, GError **error)
{
  g_autofree Worker *workers = g_new0 (Worker, work->n_workers);
  g_autofree GPollFD *polls = g_new (GPollFD, work->n_workers + 1);
  g_autofree HolResult *result = g_malloc (hol_result_get_size (work->plan));
  Pool pool = { work, workers, polls, result, STUCK_TIME, SLOW_TIME };
  gboolean succeeded;

  polls[work->n_workers] = (GPollFD){ g_cancellable_get_fd (cancellable), G_IO_IN };
  succeeded = serve (&pool, cancellable, error);
  g_cancellable_release_fd (cancellable);

  for (guint i = 0; i < work->n_workers; i++)
    if (workers[i].process != NULL)
      {
        hol_worker_kill (workers[i].process);
        end_worker (&workers[i]);
      }
  return succeeded;
}
