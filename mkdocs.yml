site_name: The R² book
site_description: Correlation, sums of squares, regression ANOVA and adjusted R², with every number computed.
site_url: !ENV SITE_URL
repo_url: !ENV REPO_URL

nav:
  - Start here: index.md
  - What R² measures:
      - 1. Correlation: correlation.md
      - 2. Sums of squares: sums-of-squares.md
      - 3. Curves: curves.md
      - 4. Through the origin: through-origin.md
      - 5. Nonlinear models: nonlinear.md
      - 6. More predictors: more-predictors.md
      - 7. Adjusted R²: adjusted-r2.md
      - 8. The range of x: range.md
  - Inference with several predictors:
      - 9. ANOVA and the F test: anova.md
      - 10. t tests: t-tests.md
      - 11. Comparing models: comparing-models.md
      - 12. Worked problems: worked-problems.md
  - R² in practice:
      - 13. Reading software output: reading-output.md
      - 14. Out of sample: out-of-sample.md
      - 15. Uncertainty: uncertainty.md
      - 16. What R² hides: what-r2-hides.md
  - Try it:
      - Practice drills: practice.md
      - Your own data: your-data.md
      - Lab notebook: lab.ipynb
      - For instructors: instructors.md
  - Reference:
      - Troubleshooting: troubleshooting.md
      - What each tool prints: tools.md
      - Formulas and notation: formulas.md
      - The rsquared command: command.md
  - For maintainers:
      - Writing a page: authoring.md
      - Testing and publishing: publishing.md
      - Benchmarks: benchmarks.md

theme:
  name: material
  custom_dir: snippets/rsquared_book/theme
  # The default fonts come from Google.
  font: false
  icon:
    logo: material/chart-scatter-plot
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

extra_css:
  - assets/book.css
  - assets/drills.css
  - assets/python.css
extra_javascript:
  - assets/book.js
  - assets/slider.js
  - assets/drills.js
  - assets/python.js

plugins:
  - checked-pages:
      # Reached through the figure modules, so not among the pages' own imports.
      preload: [matplotlib.pyplot, pygments.lexers.python, pygments.formatters.html]
  - rsquared-book
  - search
  - mkdocs-jupyter:
      # checked-pages runs the notebook, and hands over the executed copy to be rendered.
      include: ["*.ipynb"]
      ignore: ["*.md", "*.py"]
      execute: false
      cache: false

markdown_extensions:
  - abbr
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc:
      permalink: true
      toc_depth: 2
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
