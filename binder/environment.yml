# binder/environment.yml is an exact copy: Binder ignores this one, and a link breaks on Windows.
# These versions were tested together. docs/install.md says how to test others.
name: metrics-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget==0.11.0
  - chardet==7.4.3
  - filelock==4.2.0
  - ipykernel==7.4.0
  - ipython==9.17.1
  - ipywidgets==8.1.9
  - jinja2==3.1.6
  - jupyter_client==8.10.0
  - jupyter_server==2.21.1
  - jupyterlab==4.6.4
  - jupyterlab_widgets==3.0.17
  - latex2mathml==3.77.0
  - markupsafe==3.0.4
  - matplotlib-base==3.11.2
  - mistune==3.3.4
  - nbconvert-core==7.17.2
  - nbformat==5.11.1
  - numpy==2.5.4
  - openpyxl==3.1.5
  - pandas==3.0.6
  - psutil==7.2.2
  - scikit-learn==1.9.1
  - scipy==1.18.1
  - traitlets==5.16.1
  - pip
  - pip:
      - fsrs==6.3.4
