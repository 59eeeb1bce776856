datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('../icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')

# The project has no web site, for which AppStream 1.0 has a warning.
appstream = find_program('appstreamcli', version: '>= 1.0', required: false)
no_site = appstream.found() ? ['--override=url-homepage-missing=info'] : []

validators = [
  ['desktop-file-validate', [desktop_file]],
  ['appstreamcli', ['validate', '--no-net', no_site, metainfo_file]],
]
foreach validator : validators
  program = find_program(validator[0], required: false)
  if program.found()
    test(validator[0], program, args: validator[1], suite: 'data')
  endif
endforeach
