<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/holling/Holling">
    <file>hol-plugins-dialog.ui</file>
    <file>hol-workbench.ui</file>
    <file>bifurcation/hol-axis-row.ui</file>
    <file>bifurcation/hol-diagram-form.ui</file>
    <file>bifurcation/hol-diagram-page.ui</file>
    <file>calibration/hol-calibration-form.ui</file>
    <file>calibration/hol-calibration-page.ui</file>
    <file>charts/hol-chart-panel.ui</file>
    <file>charts/hol-figure-dialog.ui</file>
    <file>charts/hol-portrait-view.ui</file>
    <file>charts/hol-statistics-panel.ui</file>
    <file>charts/hol-theory-panel.ui</file>
    <file>compare/hol-compare-panel.ui</file>
    <file>compare/hol-member-row.ui</file>
    <file>dock/hol-dock.ui</file>
    <file>dock/hol-panel.ui</file>
    <file>editor/hol-editor-panel.ui</file>
    <file>experiment/hol-experiment-form.ui</file>
    <file>experiment/hol-experiment-page.ui</file>
    <file>experiment/hol-factor-row.ui</file>
    <file>experiment/hol-outcome-chooser.ui</file>
    <file>export/hol-steps-dialog.ui</file>
    <file>help/hol-manual.ui</file>
    <file>run/hol-archived-page.ui</file>
    <file>run/hol-inspector-panel.ui</file>
    <file>run/hol-run-banner.ui</file>
    <file>run/hol-run-controls.ui</file>
    <file>run/hol-run-page.ui</file>
    <file>run/hol-timeline.ui</file>
    <file>table/hol-fit-controls.ui</file>
    <file>table/hol-import-dialog.ui</file>
    <file>table/hol-table-page.ui</file>
    <file>welcome/hol-gallery.ui</file>
    <file>welcome/hol-model-card.ui</file>
    <file>welcome/hol-new-model.ui</file>
    <file>welcome/hol-welcome.ui</file>
    <file>widgets/hol-param-row.ui</file>
    <file>window/hol-note-bar.ui</file>
    <file>window/hol-window.ui</file>
    <file>style.css</file>
    <file>examples/cascade.ini</file>
    <file>examples/enrichment.ini</file>
    <file>examples/first-window.ini</file>
    <file>examples/five-worlds.ini</file>
    <file>examples/habitat-loss.ini</file>
    <file>examples/invasion.ini</file>
    <file>examples/lynx-hare.csv</file>
    <file>examples/lynx-hare.ini</file>
    <file>examples/mixing-fails.ini</file>
    <file>examples/reserve.ini</file>
    <file>examples/three-kinds.ini</file>
    <file>languages/holling-ode.lang</file>
    <file>languages/holling-web.lang</file>
  </gresource>
  <gresource prefix="/org/holling/Holling/icons/scalable/actions">
    <file alias="hol-calibration-symbolic.svg">icons/hol-calibration-symbolic.svg</file>
    <file alias="hol-diagram-symbolic.svg">icons/hol-diagram-symbolic.svg</file>
    <file alias="hol-experiment-symbolic.svg">icons/hol-experiment-symbolic.svg</file>
    <file alias="hol-fork-symbolic.svg">icons/hol-fork-symbolic.svg</file>
    <file alias="hol-link-symbolic.svg">icons/hol-link-symbolic.svg</file>
    <file alias="hol-model-symbolic.svg">icons/hol-model-symbolic.svg</file>
    <file alias="hol-populations-symbolic.svg">icons/hol-populations-symbolic.svg</file>
    <file alias="hol-table-symbolic.svg">icons/hol-table-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/holling/Holling/icons/scalable/apps">
    <file alias="org.holling.Holling.svg">icons/org.holling.Holling.svg</file>
  </gresource>
</gresources>
