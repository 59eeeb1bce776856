# Loading these takes several times as long as a short run, which calls none of them. So a program
# with on_demand_dep loads each at its first call. Code includes and calls them as usual.
#
# The window links them all, which is how a package comes to depend on them.
on_demand = [
  [cairo_dep, 'cairo', 'cairo_'],
  [epoxy_dep, 'epoxy', 'epoxy_'],
  [netcdf_dep, 'netcdf', 'nc_'],
  [pango_dep, 'pango-1.0', 'pango_'],
  [pango_dep, 'pangocairo-1.0', 'pango_'],
  [sqlite_dep, 'sqlite3', 'sqlite3_'],
]

# Without stubs, a library is simply linked.
on_demand_dep = declare_dependency()
objdump = find_program('objdump', required: false)
if host_machine.cpu_family() != 'x86_64' or not objdump.found()
  subdir_done()
endif

library_files = []
foreach library : on_demand
  folder = library[0].get_variable(pkgconfig: 'libdir', default_value: '')
  library_files += '@0@:@1@/lib@2@.so'.format(library[2], folder, library[1])
endforeach

stub_list = custom_target(
  output: 'hol-stub-list.h',
  command: [find_program('list-functions.py'), objdump, library_files],
  env: {'LC_ALL': 'C'},
  capture: true,
)
on_demand_dep = declare_dependency(
  link_whole: static_library('stubs', 'hol-stub.c', 'hol-stubs.S', stub_list, dependencies: gio_dep),
  link_args: '-Wl,--gc-sections',
)
