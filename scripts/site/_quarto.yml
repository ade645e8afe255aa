project:
  type: website

website:
  title: sbm_nb
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1

# Written by build.py from the folders under nbs/.
metadata-files: [sidebar.yml]

format:
  html:
    theme: [cosmo, styles.scss]
    toc: true
    code-copy: hover
    # MathML needs no script from the network, and a formula that fails is caught by check.py.
    html-math-method: mathml
    filters: [book.lua]
    grid:
      body-width: 900px
      sidebar-width: 280px
      margin-width: 220px
