/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/dock/hol-page.h>

G_BEGIN_DECLS

#define HOL_TYPE_DIAGRAM_PAGE (hol_diagram_page_get_type ())
G_DECLARE_FINAL_TYPE (HolDiagramPage, hol_diagram_page, HOL, DIAGRAM_PAGE, HolPage)

G_END_DECLS
