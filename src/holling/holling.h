/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-cells.h"
#include "hol-inputs.h"
#include "hol-math.h"
#include "hol-neighbours.h"
#include "hol-observable.h"
#include "hol-param.h"
#include "hol-plugin.h"
#include "hol-random.h"
#include "hol-schema.h"
#include "hol-space.h"
#include "hol-table.h"
#include "hol-view.h"
#include "hol-walkers.h"
#include "hol-world.h"
