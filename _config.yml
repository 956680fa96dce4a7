title: Why Neural Networks?
author: the authors of Why Neural Networks?
copyright: "2027"
logo: tools/site/static/logo.svg
exclude_patterns: [".*", ".*/**", "**/.*", node_modules, _build, build, docs, helpers, tests]

repository:
  # The one setting behind the Binder buttons: the course's address on GitHub or GitLab.
  # Left empty, it is taken from GitHub's environment or from the git remote "origin".
  url: ""

execute:
  execute_notebooks: "off" # the site shows saved outputs; nbval proves that they are current

html:
  favicon: tools/site/static/logo.svg
  home_page_in_navbar: false
  extra_footer: Text under CC BY 4.0, code under the MIT licence, data under its own terms.

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  recursive_update: true
  extra_extensions:
    [sphinx-mathjax-offline, sphinxcontrib.bibtex, sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    tools.site: .
  config:
    language: en
    myst_heading_anchors: 2
    bibtex_cite_id: "{key}"
    bibtex_default_style: plain
    autodoc_typehints: none
    autodoc_mock_imports: [torch] # the site builds without it
    autodoc_preserve_defaults: true
    default_role: literal
    autodoc_member_order: bysource
    napoleon_use_ivar: true
    nb_ipywidgets_js: {} # it would come from another host
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code
    mathjax3_config:
      loader: { load: [input/tex, output/chtml, a11y/assistive-mml] }
    html_context: { default_mode: auto }
    html_theme_options:
      navbar_persistent: [] # otherwise the phone menu does not open
      use_download_button: false
      use_fullscreen_button: false
      logo:
        text: Why Neural Networks?
        alt_text: Front page
