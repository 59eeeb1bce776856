/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-world-view.h"
#include <render/world/hol-renderer.h>

typedef enum
{
  HOL_DRAG_NONE,
  HOL_DRAG_PAN,
  HOL_DRAG_ORBIT,
  HOL_DRAG_PAINT,
} HolDragKind;

/* Only the renderer lives in the GL context, which is lost whenever the view is moved. */
struct _HolWorldView
{
  GtkWidget parent_instance;

  GtkWidget *area;
  GtkWidget *status;
  HolRenderer *renderer; /* NULL while unrealized, or with no OpenGL */

  HolScene scene;       /* holds a reference to its snapshot, which is NULL at first */
  HolDisplay *display;  /* as given, or NULL */
  HolDisplay *defaults; /* for a snapshot of any other model */
  gboolean is_following;

  gboolean has_brush;
  gboolean is_continuous;
  gboolean has_dab;
  HolPoint last_dab;

  gboolean is_keyed; /* a key has been used since the pointer last moved */
  gboolean has_pointer;
  graphene_point_t pointer;
  HolDragKind drag;
  gboolean has_dragged;
  graphene_point_t drag_offset;
  graphene_point_t last_pick;
  double pinch_scale;
};

/* Brings the scene up to date with the widget. Fails if there is nothing to show yet. */
gboolean hol_world_view_update_scene (HolWorldView *self);

void hol_world_view_zoom_at (HolWorldView *self, double factor, double x, double y);
void hol_world_view_add_controllers (HolWorldView *self);
