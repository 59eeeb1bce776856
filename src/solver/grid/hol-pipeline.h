/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-c-source.h"
#include "hol-evaluator.h"

/* Takes a pass with compiled code, all its steps on one part of the grid at a time. */

/* Steps in a pass that is not blended. */
#define HOL_PIPELINE_MAX_STEPS 8

/* The length of line that the code of @evaluator must be generated for. */
gsize hol_pipeline_get_line_cells (const HolEvaluator *evaluator);

/* Returns a bit for each output that is not finite. */
guint hol_pipeline_run (const HolEvaluator *evaluator,
                        HolRowStepFunc func,
                        HolVectors vectors,
                        const HolPass *pass);
