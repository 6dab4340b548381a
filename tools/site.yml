# Quarto's settings for the site. build_site.py adds the pages and sidebar.yml; nbs/_quarto.yml serves only README.md.
project:
  type: website
  output-dir: _docs

metadata-files: [sidebar.yml]
lang: en-GB

execute:
  enabled: false

website:
  title: mnist_gpu
  page-navigation: true
  search: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1

format:
  html:
    css: site.css
    toc: true
    # Browsers draw MathML themselves, so the site fetches nothing from elsewhere.
    html-math-method: mathml
    tbl-colwidths: false
    # Wide enough for 120 columns of code.
    grid:
      sidebar-width: 280px
      body-width: 1000px
      margin-width: 200px
