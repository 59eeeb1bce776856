/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-service.h"

int
main (int argc, char **argv)
{
  return hol_service_run (argc, argv, NULL);
}
