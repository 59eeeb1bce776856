/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#define SWEEP                                                                                      \
  "holling sweep wolf-sheep --vary wolf_gain_from_food=10,20 --replicates 5 --steps 10 --series "

#define DRIVEN                                                                                     \
  "holling sweep logistic@lattice --input r=r.csv --input K=k.asc --replicates 2 --steps 9 "

#define CANNOT_START 77

/* One Slurm serves for all, since it takes seconds to start. The model's file and the inputs are
 * gone before the last jobs run. */
static const char script[] =
    "set -e\n"
    "mkdir \"it's 100%a\" && cd \"it's 100%a\"\n" //
    SWEEP "-o here\n"                             //
    SWEEP "-o 'a \"b\" $c' --plot \"d's.svg\" --slurm 3 --sbatch=--partition=other\n"
    "echo \"x'=-k*x\npar k=1\ninit x=1\" > 'my model.ode'\n"
    "holling sweep 'my model.ode' --vary k=1,2 -o ode-here\n"
    "holling sweep 'my model.ode' --vary k=1,2 -o ode --slurm 5 --jobs 2 --sbatch=--hold\n"
    "printf 'time,r\\n0,1\\n0.12,-1\\n1,0\\n' > r.csv\n"
    "printf 'ncols 2\\nnrows 1\\nxllcorner 0\\nyllcorner 0\\ncellsize 1\\n30 70\\n' > k.asc\n" //
    DRIVEN "-o driven-here\n"                                                                  //
    DRIVEN "-o driven --slurm 1 --sbatch=--hold\n"
    "rm 'my model.ode' r.csv k.asc\n"
    "squeue --noheader --partition main --format %F | sort -u | xargs -n 1 scontrol release\n"
    "holling sweep logistic -o refused --slurm 2 --sbatch=--partition=none || echo refused: $?\n"
    "holling sweep logistic --steps 1 --replicates 3 -o slow --slurm 3 --sbatch=--array=0-99%1\n"
    "while [ -n \"$(squeue --noheader)\" ]; do sleep 0.2; done\n"
    "squeue --noheader --states all --array --format '%j %P %C %T' | sort | uniq -c\n"
    "cmp here/runs.csv 'a \"b\" $c/runs.csv'\n"
    "diff -r here/series 'a \"b\" $c/series'\n"
    "cmp ode-here/runs.csv ode/runs.csv\n"
    "cmp driven-here/runs.csv driven/runs.csv\n"
    "grep -q '<svg' \"d's.svg\"\n"
    "cat 'a \"b\" $c/slurm/shard-2.log' 'a \"b\" $c/slurm/merge.log'\n"
    "holling sweep logistic --steps 1 --replicates 1003 -o many --slurm 1003 --sbatch=--hold\n"
    "scontrol release $(squeue --noheader --name holling-sweep --format %F | sort -n | tail -n 1)\n"
    "until grep -s done many/slurm/shard-1002.log; do sleep 0.2; done\n";

static void
test_same_bytes (void)
{
  g_autoptr (HolTestResult) result = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  hol_test_write_file ("script", script);
  result = hol_test_shell ("'" HOL_TEST_WITH_SLURM "' timeout 200 sh script");
  if (result->status == CANNOT_START)
    {
      g_test_skip (g_strchomp (result->err));
      return;
    }

  g_test_message ("%s%s", result->out, result->err);
  g_assert_cmpint (result->status, ==, 0);
  hol_assert_contains (result->out, "3 holling-sweep other 1 COMPLETED");
  hol_assert_contains (result->out, "1 holling-merge other 1 COMPLETED");
  hol_assert_contains (result->out, " 4 holling-sweep main 1 COMPLETED");
  hol_assert_contains (result->out, " 3 holling-merge main 1 COMPLETED");
  hol_assert_contains (result->out, "2 holling-sweep main 2 COMPLETED");
  hol_assert_contains (result->out, "shard 2/3 is done: 3 of its 3 runs succeeded");
  hol_assert_contains (result->out, "10 runs are in");
  hol_assert_contains (result->out, "shard 1002/1003 is done");
  hol_assert_contains (result->out, "refused: 1");
  hol_assert_contains (result->err, "sbatch did not take the job");
}

/* A real Slurm needs a database to name its cluster. */
static void
test_options (void)
{
  g_autoptr (HolTestResult) result = NULL;
  g_autofree char *calls = NULL;

  hol_test_write_file ("sbatch", "#!/bin/sh\ncat > /dev/null; shift 2; echo \"$*\" >> calls\n"
                                 "echo \"$(wc -l < calls);north\"\n");
  result =
      hol_test_shell ("chmod +x sbatch; PATH=$PWD:$PATH holling sweep logistic --replicates 2000 "
                      "-o far --slurm 1500 --sbatch=-a --sbatch=1-5%20 --sbatch=-Mall; rm sbatch");
  calls = hol_test_read_file ("calls");
  g_assert_cmpstr (calls, ==,
                   "-Mall --parsable --array=0-999%20\n"
                   "-Mall --parsable --array=0-499%20 --dependency=afterany:1 --clusters north\n"
                   "-Mall --parsable --dependency=afterany:1:2 --clusters north\n");
  hol_assert_contains (result->out, "on the cluster north");
}

static void
test_no_sbatch (void)
{
  g_autoptr (HolTestResult) result = hol_test_shell (
      "program=$(command -v holling); PATH=/nowhere \"$program\" sweep logistic -o none --slurm 2");

  g_assert_cmpint (result->status, ==, 1);
  hol_assert_contains (result->err, "--slurm needs Slurm's sbatch");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/slurm/gives-the-same-bytes-in-folders-with-awkward-names", test_same_bytes);
  g_test_add_func ("/slurm/without-sbatch-the-error-names-it", test_no_sbatch);
  g_test_add_func ("/slurm/keeps-the-throttle-and-the-cluster-and-merges-once", test_options);
  return g_test_run ();
}
