/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/window/hol-window.h>

G_BEGIN_DECLS

void hol_diagram_actions_set_up (HolWindow *window);

G_END_DECLS
