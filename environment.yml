# binder/environment.yml is an exact copy: Binder ignores this one, and a link breaks on Windows.
name: metrics-lessons
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.13
  - chardet>=7.4.3
  - filelock>=3.13
  - ipython>=7.34
  - ipywidgets>=7.7
  - jinja2>=3.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - markupsafe>=2.0
  - matplotlib-base>=3.8
  - mistune>=3.0
  - nbformat>=5.9
  - numpy>=1.26
  - openpyxl>=3.1
  - pandas>=2.1
  - psutil>=5.9
  - scikit-learn>=1.5
  - pip
  - pip:
      - fsrs>=6.3,<7
