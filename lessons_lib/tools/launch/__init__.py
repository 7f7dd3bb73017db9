"""Open the course: in JupyterLab, with our extension, or by a link."""
