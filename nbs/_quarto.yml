project:
  type: default
  output-dir: _docs

wrap: none
filters: [readme_links.lua]
