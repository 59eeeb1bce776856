/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-channel.h"

#include <engine/hol-simulation.h>
#include <engine/recipe/hol-stored-model.h>

typedef struct _HolSweepService HolSweepService;

/* The inside of a worker: what it holds from one request to the next. */
typedef struct
{
  HolChannel *channel; /* its beacon is for hol_simulation_set_beacon() */
  HolCatalog *catalog; /* these are NULL until a request needs them */
  HolModel *model;
  HolSimulation *simulation;
  HolSweepService *sweep;
} HolService;

/* The whole life of a worker, which returns its exit status. If the process is a user's Python,
 * @read_python reads its models; otherwise that is NULL. */
int hol_service_run (int argc, char **argv, HolReadFunc read_python);

/* Answers a request with a floating value, or fails. */
typedef GVariant *HolServeFunc (HolService *self, GVariant *arguments, GError **error);

/* Makes that model the worker's. It loads no plugin that the model does not need. */
gboolean hol_service_load_model (HolService *self, const HolStoredModel *stored, GError **error);

/* For hol-remote-model.c. */
HolServeFunc hol_serve_plugin;
HolServeFunc hol_serve_file;
HolServeFunc hol_serve_open;
HolServeFunc hol_serve_validate;

/* For hol-remote-simulation.c. */
HolServeFunc hol_serve_start;
HolServeFunc hol_serve_follow;
HolServeFunc hol_serve_apply;
HolServeFunc hol_serve_rest;

/* For hol-pool.c. */
HolServeFunc hol_serve_plan;
HolServeFunc hol_serve_sweep_run;
void hol_sweep_service_free (HolSweepService *self);
