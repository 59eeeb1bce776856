/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <dlfcn.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

/* As the dynamic linker's, when a program lacks a library. */
#define EXIT_NO_LIBRARY 127

/* Laid out by hol-stubs.S. */
typedef struct
{
  gpointer address;
  char names[]; /* the symbol's, and after its end the library's */
} HolStub;

G_GNUC_INTERNAL void hol_stub_resolve (HolStub *self);

/* Threads that come here at once all store the same address. */
void
hol_stub_resolve (HolStub *self)
{
  int saved_errno = errno;
  gpointer library = dlopen (self->names + strlen (self->names) + 1, RTLD_LAZY);
  gpointer address = library != NULL ? dlsym (library, self->names) : NULL;

  if (address == NULL)
    {
      fflush (NULL);
      g_printerr (_ ("holling: a library that this needs is not installed: %s\n"), dlerror ());
      _exit (EXIT_NO_LIBRARY);
    }

  g_atomic_pointer_set (&self->address, address);
  errno = saved_errno;
}
