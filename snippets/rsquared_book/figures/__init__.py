"""One module of figures for each chapter. They import only public libraries and `style`."""
